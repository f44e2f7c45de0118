"""Scoring a pair of phrases from the pairs of their words."""

import numpy as np

from causalvec.model.folder import Stored
from causalvec.vectors import unit

_TOPIC_WEIGHT = 4
_RARE_SHARE, _COMMON_SURPRISE = 1e-5, 4


def word_weights(counts: np.ndarray, total: int) -> np.ndarray:
    """From 1 for the commonest words to 7.5 for rare ones."""
    return np.maximum(1, -np.log(counts / max(total, 1) + _RARE_SHARE) - _COMMON_SURPRISE)


def phrase_score(model: Stored, causes: np.ndarray, effects: np.ndarray) -> float:
    """The papers' models take the best word pair (Eq. 4 of the spaces paper).

    The anchored model adds agreement in topic, gives each word its best partner, and averages with rare words first.
    """
    grid = np.meshgrid(causes, effects, indexing="ij")
    scores = model.scores(grid[0].ravel(), grid[1].ravel()).reshape(grid[0].shape)
    if not model.topics.shape[1]:
        return float(scores.max())
    scores += _TOPIC_WEIGHT * unit(model.topics[causes]) @ unit(model.topics[effects]).T
    sides = ((scores.max(axis=1), causes), (scores.max(axis=0), effects))
    means = (np.average(best, weights=word_weights(model.counts[rows], model.total_count)) for best, rows in sides)
    return float(sum(means) / 2)
