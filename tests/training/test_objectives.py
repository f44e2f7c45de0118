"""Each loss and its gradient, against the papers' formulas written out with loops."""

import pytest
import torch
from random_pairs import phrases_of, random_pairs

from causalvec.training import objectives
from causalvec.training.batches import batches
from causalvec.training.pairs import PADDING
from causalvec.training.stage import objective
from causalvec.training.tables import FreeTable, TableLearner

ALPHA, GAMMA, NEGATIVES = 0.8, 2.0, 3


def focal(p, t):
    """Eq. 6."""
    return -ALPHA * (1 - p) ** GAMMA * p.log() if t else -(1 - ALPHA) * p**GAMMA * (1 - p).log()


def cross_entropy(p, t):
    return -p.log() if t else -(1 - p).log()


def pairwise(causes, effects):
    """Eq. 1-3."""
    return sum(cross_entropy((c @ e).sigmoid(), 1) for c in causes for e in effects)


def maximum(causes, effects):
    """Eq. 4-5."""
    return max(c @ e for c in causes for e in effects).sigmoid()


def attentive(causes, effects):
    """Eq. 8-16."""
    total = sum((c @ e).exp() for c in causes for e in effects)
    cause = sum(sum((c @ e).exp() for e in effects) / total * c for c in causes)
    effect = sum(sum((c @ e).exp() for c in causes) / total * e for e in effects)
    return focal(max(c @ effect for c in causes).sigmoid(), 1) + focal(max(e @ cause for e in effects).sigmoid(), 1)


FORMULAS = {
    "pairwise_matching": (pairwise, cross_entropy),
    "max_matching": (lambda c, e: focal(maximum(c, e), 1), focal),
    "attentive_matching": (attentive, focal),
    "boosted_max_matching": (lambda c, e: cross_entropy(maximum(c, e), 1), cross_entropy),
    "cembed": (pairwise, cross_entropy),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("model", FORMULAS)
def test_loss_and_gradient_follow_the_formula(model, seed):
    positive, negative = FORMULAS[model]
    pairs = random_pairs(count=10, words=12, seed=seed)  # the last group is not full
    tables = torch.randn(2, 12, 5, requires_grad=True)
    (batch,) = batches(pairs, batch_size=12, negatives=NEGATIVES)

    expected = 0
    for group in phrases_of(batch, NEGATIVES + 1):
        for pair in group:
            expected += pair.weight * positive(tables[0, pair.causes], tables[1, pair.effects])
            for other in group:
                if other is not pair:
                    scores = tables[0, pair.causes] @ tables[1, other.effects].T
                    expected += sum(negative(score.sigmoid(), 0) for score in scores.flatten())
    matching, loss = objective(model, {"focal_alpha": ALPHA, "focal_gamma": GAMMA})
    found = objectives.matching_loss(tables[0, batch.causes.ids], tables[1, batch.effects.ids], batch, matching, loss)

    torch.testing.assert_close(found, expected, rtol=1e-3, atol=1e-4)
    gradients = [torch.autograd.grad(value, tables)[0] for value in (found, expected)]
    torch.testing.assert_close(*gradients, rtol=1e-2, atol=2e-3)


@pytest.mark.parametrize("seed", range(5))
def test_an_epoch_holds_each_pair_once_with_its_words_packed(seed):
    pairs = random_pairs(count=50 + 37 * seed, words=30, seed=seed)
    seen = []
    for batch in batches(pairs, batch_size=16, negatives=NEGATIVES):
        for index, group in enumerate(phrases_of(batch, NEGATIVES + 1)):
            packed = batch.causes.ids[index]
            assert packed[packed != PADDING].tolist() == [word for pair in group for word in pair.causes]
            seen += [pair.weight for pair in group]
    assert sorted(seen) == sorted(pairs.weights.tolist())


def test_scores_far_from_zero_keep_the_loss_finite():
    scores = torch.tensor([-200.0, 200.0], requires_grad=True)
    loss = objectives.Focal(ALPHA, 1 - ALPHA, GAMMA)
    total = loss.positive(scores).sum() + loss.negative_sum(scores, torch.ones(2))
    assert total.item() == pytest.approx(200)
    assert torch.autograd.grad(total, scores)[0].tolist() == pytest.approx([-ALPHA, 1 - ALPHA])


def test_adagrad_scales_a_row_by_its_own_history_and_leaves_other_rows():
    table = FreeTable(torch.zeros(3, 2), learning_rate=0.1, adagrad=True)
    gradient = torch.tensor([3.0, 4.0])
    for _ in range(2):
        (table(torch.tensor([1])) @ gradient).sum().backward()
        table.step()
    mean_square = 12.5
    expected = -0.1 * gradient * (mean_square**-0.5 + (2 * mean_square) ** -0.5)
    torch.testing.assert_close(table.vectors, torch.stack([torch.zeros(2), expected, torch.zeros(2)]))


def test_a_step_of_gradient_descent_is_the_gradient_times_the_rate():
    options = {"dimensions": 4, "optimiser": "sgd", "learning_rate": 0.5}
    learner = TableLearner((9, 9), options, objectives.max_matching, objectives.CROSS_ENTROPY)
    learner.causes.vectors.normal_(), learner.effects.vectors.normal_()
    before = torch.stack([learner.causes.vectors, learner.effects.vectors]).requires_grad_()
    (batch,) = batches(random_pairs(count=8, words=9, seed=0), 8, NEGATIVES)
    sides = before[0, batch.causes.ids], before[1, batch.effects.ids]
    objectives.matching_loss(*sides, batch, objectives.max_matching, objectives.CROSS_ENTROPY).backward()

    learner(batch).backward()
    learner.step(0)

    after = torch.stack([learner.causes.vectors, learner.effects.vectors])
    torch.testing.assert_close(after, (before - 0.5 * before.grad).detach())
