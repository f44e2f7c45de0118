"""Eq. 2-7 of the boosting paper and the merge, stage by stage against the formulas written out with loops."""

import math
import random
from collections import Counter, defaultdict
from itertools import product
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
import torch
from encoded import stored_model, write_pairs, write_vocabulary

from causalvec.boosting import counts
from causalvec.boosting.merge import merge_pairs
from causalvec.boosting.scores import score_patterns
from causalvec.boosting.seeds import default_min_count, find_seeds
from causalvec.boosting.weights import weigh_patterns
from causalvec.model.folder import save
from causalvec.pairs.links import count_links
from causalvec.workflow.config import resolve

WORDS = [f"w{number:02}" for number in range(14)]
VERBS = ["cause", "prevent", "spur", "hold", "follow"]
PENALTY = 1e-3


def sigmoid(value):
    return 1 / (1 + math.exp(-value))


def boost(folder, seed=0, **overrides):
    rng = random.Random(seed)

    def phrase():
        return rng.sample(range(len(WORDS)), rng.randint(1, 3))

    scores = [[rng.gauss(0, 1) for _ in WORDS] for _ in WORDS]
    strong = [(phrase(), "causes", phrase()) for _ in range(150)]
    triples = [(phrase(), rng.choice(VERBS), phrase()) for _ in range(300)]
    triples += [(effects, f"{verb}_inv", causes) for causes, verb, effects in triples]
    given = {"pattern_counts.min_count": 1, "pattern_weights.penalty": PENALTY, "pattern_weights.min_pair_count": 1}
    settings = resolve(given | overrides)[0]
    names = ["model", "seeds", "list", "counts", "weights", "patterns", "merged"]
    at = SimpleNamespace(**{name: folder / name for name in names})
    save(stored_model(WORDS, scores), at.model)
    words = at.words = write_vocabulary(folder / "vocabulary", WORDS)
    encoded, inverted = (
        write_pairs(folder / "encoded", strong),
        write_pairs(folder / "inverted", triples, {"cause", "cause_inv"}),
    )
    find_seeds(settings, encoded, words, at.model, at.seeds)
    counts.count_patterns(settings, inverted, words, at.list, at.counts)
    weigh_patterns(settings, at.list, at.counts, at.seeds, words, at.weights)
    score_patterns(settings, at.weights, at.counts, at.seeds, inverted, words, at.model, at.patterns)
    merge_pairs(settings, encoded, inverted, at.patterns, at.merged)
    matrix = defaultdict(Counter)
    for causes, pattern, effects in triples:
        for pair in product(causes, effects):
            matrix[pair][pattern] += 1  # Eq. 3
    seeds = pd.read_parquet(at.seeds)
    return SimpleNamespace(
        at=at,
        settings=settings,
        scores=scores,
        strong=strong,
        triples=triples,
        matrix=matrix,
        seeds={(WORDS.index(row.cause), WORDS.index(row.effect)): row for row in seeds.itertuples(name="Seed")},
        weights=pd.read_parquet(at.weights).set_index("pattern")["weight"].to_dict(),
        patterns=pd.read_parquet(at.patterns).set_index("pattern"),
    )


def affinity(row, weights):
    """Eq. 4, before σ."""
    return sum(weights[pattern] * count for pattern, count in row.items()) / row.total()


@pytest.mark.parametrize("seed", range(3))
def test_seeds_are_frequent_dominant_pairs_that_are_not_their_own_reverse(tmp_path, seed):
    run = boost(tmp_path, seed)
    dominant = Counter(max(product(c, e), key=lambda pair: run.scores[pair[0]][pair[1]]) for c, _, e in run.strong)
    candidates = {
        pair for pair, count in dominant.items() if count >= 2 and sigmoid(run.scores[pair[0]][pair[1]]) >= 0.55
    }
    expected = {(cause, effect) for cause, effect in candidates if (effect, cause) not in candidates}
    assert expected and expected != candidates
    assert {pair: row[3] for pair, row in run.seeds.items()} == {pair: dominant[pair] for pair in expected}


def test_the_matrix_counts_each_word_pair_s_patterns_whatever_the_partitions(tmp_path, monkeypatch):
    monkeypatch.setattr(counts, "_ENTRIES_PER_PARTITION", 300)
    run = boost(tmp_path)
    names = pq.read_table(run.at.list)["pattern"].to_pylist()
    rows = pq.read_table(run.at.counts).to_pylist()
    assert pq.read_metadata(run.at.counts).num_row_groups > 3 and len(rows) == len(run.matrix)
    assert {(row["cause"], row["effect"]): Counter(names[p] for p in row["patterns"]) for row in rows} == run.matrix


@pytest.mark.parametrize("balanced", [False, True])
def test_the_weights_minimise_equation_5(tmp_path, balanced):
    run = boost(tmp_path, **{"pattern_weights.balance_classes": balanced})
    weights = torch.tensor(list(run.weights.values()), requires_grad=True)
    by_name, loss = dict(zip(run.weights, weights, strict=True)), PENALTY * weights @ weights
    for pair, row in run.matrix.items():
        chance, is_seed = affinity(row, by_name).sigmoid(), pair in run.seeds
        class_size = len(run.seeds) if is_seed else len(run.matrix) - len(run.seeds)
        loss = loss - (chance if is_seed else 1 - chance).log() / (2 * class_size if balanced else len(run.matrix))
    assert weights.abs().max() > 0.1
    assert torch.autograd.grad(loss, weights)[0].abs().max() < 1e-4


def test_a_pattern_scores_the_mean_of_its_triples_best_affinities_in_its_better_direction(tmp_path):
    run = boost(tmp_path)
    values = defaultdict(list)
    for causes, pattern, effects in run.triples:
        values[pattern].append(
            max(sigmoid(affinity(run.matrix[pair], run.weights)) for pair in product(causes, effects))
        )
    best = [max((verb, f"{verb}_inv"), key=lambda pattern: np.mean(values[pattern])) for verb in VERBS]
    assert run.patterns["score"].to_dict() == pytest.approx({pattern: np.mean(values[pattern]) for pattern in best})
    assert run.patterns["score"].is_monotonic_decreasing


@pytest.mark.parametrize("inhibitory", [False, True])
def test_the_merge_weighs_triples_by_their_pattern_and_adds_no_sentence_twice(tmp_path, inhibitory):
    run = boost(tmp_path, **{"patterns.min_score": 0, "patterns.include_inhibitory": inhibitory})
    left_out = ("cause",) if inhibitory else ("cause", "prevent")
    added = {name: score for name, score in run.patterns["score"].items() if not name.startswith(left_out)}
    expected = [("causes", 1)] * len(run.strong) + [(p, added[p]) for _, p, _ in run.triples if p in added]
    merged = pd.read_parquet(run.at.merged)
    assert merged["pattern"].tolist() == [pattern for pattern, _ in expected]
    assert merged["weight"].tolist() == pytest.approx([weight for _, weight in expected])
    assert [name[:7] for name in run.patterns.index[run.patterns["polarity"] == "inhibitory"]] == ["prevent"]


def test_without_seeds_no_pattern_passes(tmp_path):
    run = boost(tmp_path, **{"seeds.min_count": 1000, "patterns.min_score": 0})
    assert not run.seeds and len(pd.read_parquet(run.at.merged)) == len(run.strong)


def test_links_count_statements_and_documents(tmp_path):
    run = boost(tmp_path)
    count_links(run.settings, tmp_path / "encoded", run.at.words, tmp_path / "links")
    documents = defaultdict(list)
    for key, (causes, _, effects) in enumerate(run.strong):
        for pair in product(causes, effects):
            documents[pair].append(key // 2)
    expected = sorted((*pair, len(found), len(set(found))) for pair, found in documents.items() if pair[0] != pair[1])
    assert list(pd.read_parquet(tmp_path / "links").itertuples(index=False, name=None)) == expected


def test_default_thresholds_follow_the_corpus():
    assert [default_min_count(pairs) for pairs in (100, 815_233)] == [2, 30]
    assert [counts.default_min_count(triples) for triples in (100, 3_000_000)] == [3, 50]
