"""The papers' losses. Equation numbers are the spaces paper's, unless they say otherwise."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import softplus

from causalvec.training.batches import Batch
from causalvec.training.pairs import PADDING, Pairs

EXCLUDED = -1e4  # a score that never wins a maximum


@dataclass(frozen=True)
class Focal:
    """Eq. 6, as functions of the score."""

    positive_weight: float
    negative_weight: float
    gamma: float

    def positive(self, scores: Tensor) -> Tensor:
        return self.positive_weight * torch.sigmoid(-scores) ** self.gamma * softplus(-scores)

    def negative_sum(self, scores: Tensor, weights: Tensor) -> Tensor:
        return _NegativeSum.apply(scores, weights * self.negative_weight, self.gamma)


CROSS_ENTROPY = Focal(1, 1, 0)


class _NegativeSum(torch.autograd.Function):
    """Nine scores in ten are negatives, and their gradient in closed form costs a third of autograd's."""

    @staticmethod
    def forward(context: Any, scores: Tensor, weights: Tensor, gamma: float) -> Tensor:
        chances = torch.sigmoid(scores)
        surprises = scores.clamp(min=0) - torch.maximum(chances, 1 - chances).log_()
        weights = weights * chances**gamma
        context.save_for_backward(torch.addcmul(chances, 1 - chances, surprises, value=gamma).mul_(weights))
        return surprises.mul_(weights).sum()

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:  # type: ignore[override]
        return gradient * context.saved_tensors[0], None, None


def _product(left: Tensor, right: Tensor) -> Tensor:
    """numpy's BLAS is the quicker on small matrices."""
    return torch.from_numpy(left.detach().numpy() @ right.detach().numpy()) if left.is_cpu else left @ right


class _Scores(torch.autograd.Function):
    """Eq. 1 for each group. Autograd would give the effects' gradient transposed, and then copy it."""

    @staticmethod
    def forward(context: Any, causes: Tensor, effects: Tensor) -> Tensor:
        context.save_for_backward(causes, effects)
        return _product(causes, effects.mT)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor]:  # type: ignore[override]
        causes, effects = context.saved_tensors
        return _product(gradient, effects), _product(gradient.mT, causes)


def word_pair_mask(pairs: Pairs) -> Tensor:
    """0 where both words are real, and EXCLUDED or less elsewhere."""
    missing = (pairs.ids == PADDING) * EXCLUDED
    return missing[:, 0, :, None] + missing[:, 1, None, :]


# Each takes pair × cause word × effect word scores and their mask, and gives each positive pair's loss.
Matching = Callable[[Tensor, Tensor, Focal], Tensor]


def pairwise_matching(scores: Tensor, mask: Tensor, loss: Focal) -> Tensor:
    """Eq. 3."""
    return (loss.positive(scores) * (mask == 0)).sum(dim=(1, 2))


def max_matching(scores: Tensor, mask: Tensor, loss: Focal) -> Tensor:
    """Eq. 4-7; with cross-entropy, Eq. 9-10 of the boosting paper."""
    return loss.positive((scores + mask).flatten(1).max(dim=1).values)


def attentive_matching(scores: Tensor, mask: Tensor, loss: Focal) -> Tensor:
    """Eq. 8-16. A word's product with the other phrase's attentive vector is a weighted sum of its scores."""
    attention = (scores + mask).flatten(1).softmax(dim=1).view_as(scores)
    cause_scores = (scores * attention.sum(dim=1, keepdim=True)).sum(dim=2) + mask.amax(dim=2)
    effect_scores = (scores * attention.sum(dim=2, keepdim=True)).sum(dim=1) + mask.amax(dim=1)
    return loss.positive(cause_scores.max(dim=1).values) + loss.positive(effect_scores.max(dim=1).values)


def matching_loss(causes: Tensor, effects: Tensor, batch: Batch, matching: Matching, loss: Focal) -> Tensor:
    """Summed over the batch, given the vectors of its packed words. Every word pair of a negative is negative."""
    scores = _Scores.apply(causes, effects)
    positives = matching(batch.own_scores(scores), word_pair_mask(batch.pairs), loss)
    return positives @ batch.pairs.weights + loss.negative_sum(scores, batch.crossed())
