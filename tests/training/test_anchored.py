import math
import subprocess
import sys

import numpy as np
import pytest
import torch
from encoded import stored_model
from random_pairs import phrases_of, random_pairs
from torch.nn.functional import softplus

from causalvec.locations import PIPELINE
from causalvec.training.anchored import NEGATIVES, AnchoredLearner, Encoder, Frozen
from causalvec.training.anchored_layout import Layout
from causalvec.training.anchored_stage import default_epochs
from causalvec.training.batches import batches
from causalvec.training.cembed import noise_weights
from causalvec.training.pairs import Pairs
from causalvec.training.topics import find_topics
from causalvec.vectors import unit

WORDS, DIMENSIONS = 15, 3
OPTIONS = {"reversed_weight": 0.5, "non_causal_weight": 0.8}


def test_the_loss_and_its_gradient_follow_the_formula_in_the_docs():
    pairs, others = random_pairs(16, WORDS, seed=0), random_pairs(7, WORDS, seed=1)
    table = torch.randn(WORDS, 2 * DIMENSIONS + 2, requires_grad=True)
    learner = AnchoredLearner(
        Encoder(Frozen(table), table.shape[1], torch.full((WORDS,), torch.inf), torch.zeros(WORDS)), OPTIONS, others
    )
    (batch,), (other_batch,) = batches(pairs, 256, NEGATIVES), batches(others, 256, NEGATIVES)
    (stated,), (non_causal,) = phrases_of(batch, 16), phrases_of(other_batch, 16)

    def shares(words, hops):
        return [(word, math.exp(-hop) / sum(math.exp(-h) for h in hops)) for word, hop in zip(words, hops, strict=True)]

    def sides(pair):
        return shares(pair.causes, pair.cause_hops), shares(pair.effects, pair.effect_hops)

    def interaction(causes, effects):
        vectors = table.split(DIMENSIONS, dim=1)
        return sum(a * b * (vectors[0][c] @ vectors[1][e]).exp() for c, a in causes for e, b in effects).log()

    def tendency(causes, effects):
        return sum(a * table[c, -2] for c, a in causes) + sum(b * table[e, -1] for e, b in effects)

    def mean_over_non_causal(score):
        return sum(p.weight * softplus(score(*sides(p))) for p in non_causal) / sum(p.weight for p in non_causal)

    expected = 0
    for pair in stated:
        cause, effect = sides(pair)
        score, leaning = interaction(cause, effect), tendency(cause, effect)
        shuffled = sum(softplus(interaction(cause, sides(p)[1])) for p in stated if p is not pair) / NEGATIVES
        backward = 0.5 * softplus(interaction(effect, cause) - score)
        expected += pair.weight * (softplus(-score) + shuffled + backward + 0.8 * mean_over_non_causal(interaction))
        backward = 2 * softplus(tendency(effect, cause) - leaning)
        expected += pair.weight**2 * (softplus(-leaning) + backward + mean_over_non_causal(tendency))

    found = learner(batch)
    torch.testing.assert_close(found, expected, rtol=1e-4, atol=1e-4)
    torch.testing.assert_close(
        *(torch.autograd.grad(loss, table)[0] for loss in (found, expected)), rtol=1e-3, atol=1e-4
    )


def test_the_score_is_an_inner_product_of_two_tables_from_which_a_warm_start_recovers_the_parts():
    encoded, layout = np.random.default_rng(0).normal(size=(2, 2 * DIMENSIONS + 2)), Layout(DIMENSIONS, 0.7, 1.5)
    causes, effects = layout.tables(encoded)
    chances = 1 / (1 + np.exp(-encoded[[0, 1], [-2, -1]]))
    assert causes[0] @ effects[1] == pytest.approx(encoded[0, :3] @ encoded[1, 3:6] + 0.7 * np.log(chances).sum() + 1.5)
    np.testing.assert_allclose(layout.encoded(stored_model([], [], causes=causes, effects=effects)), encoded)


def test_topics_keep_what_the_two_sides_share_and_drop_the_rest():
    rng = np.random.default_rng(0)
    subjects = np.arange(400) % 4
    anchors = np.hstack([np.eye(4)[subjects], 2 * rng.normal(size=(400, 4))]).astype(np.float32)
    causes = rng.integers(400, size=20_000)
    ids = torch.from_numpy(np.stack([causes, rng.integers(100, size=20_000) * 4 + subjects[causes]], axis=1)[..., None])
    topics = unit(find_topics(anchors, np.ones(400), [Pairs(ids, ids, ids)]))
    cosines, same = topics @ topics.T, subjects[:, None] == subjects
    assert cosines[same].mean() > 0.7 and cosines[~same].mean() < 0


def test_noise_weights_rise_with_pmi():
    causes, effects, counts = np.array([(0, 0, 50), (0, 1, 50), (1, 0, 40), (1, 1, 2), (2, 2, 20)]).T
    weights = noise_weights(causes, effects, counts)
    assert sorted(weights) == [0.2, 0.4, 0.6, 0.8, 1] and weights[4] == 1 and weights[3] == 0.2


def test_epochs_follow_the_number_of_pairs():
    assert [default_epochs(pairs) for pairs in (10, 5000, 200_000, 10**7)] == [40, 10, 4, 1]


def test_the_gpu_check_runs_with_no_other_library_than_training_s():
    others = "spacy snakemake scipy sklearn duckdb gensim numba yaml opencc"
    code = f"""import runpy, sys
sys.modules.update(dict.fromkeys("{others}".split()))
import causalvec.training.stage, causalvec.training.anchored_stage
runpy.run_path("benchmarks/gpu_check.py", run_name="__main__")"""
    said = subprocess.check_output(
        [sys.executable, "-c", code, "--device=cpu", "--pairs=20000"], cwd=PIPELINE, text=True
    )
    assert said.count(": ok") == 3
