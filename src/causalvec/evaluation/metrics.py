"""Ranking measures and their bootstrap intervals. A score of nan is an unknown word, and ranks last."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

_RESAMPLES = 1000


class Measure(NamedTuple):
    value: float
    low: float
    high: float


def last_if_unknown(scores: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(scores), -np.inf, scores)


def precision_recall(labels: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A point for each distinct score, from the highest down."""
    _, ranks = np.unique(-last_if_unknown(scores), return_inverse=True)
    hits = np.cumsum(np.bincount(ranks, labels))
    return hits / np.cumsum(np.bincount(ranks)), hits / max(hits[-1], 1)


def average_precision(labels: np.ndarray, scores: np.ndarray) -> float:
    precision, recall = precision_recall(labels, scores)
    return float(precision @ np.diff(recall, prepend=0))


def pr_auc(labels: np.ndarray, scores: np.ndarray) -> float:
    """The papers' measure: trapezoids under the curve, which flatter a long tie at the end."""
    precision, recall = precision_recall(labels, scores)
    return float(np.trapezoid(np.r_[1, precision], np.r_[0, recall]))


def wins(scores: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    """1 where a score beats its rival, and a half for a tie."""
    scores, rivals = last_if_unknown(scores), last_if_unknown(rivals)
    return (scores > rivals) + (scores == rivals) / 2


def shares_beaten(scores: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    """The share of all rivals that each score beats. Its mean is the ROC-AUC."""
    scores, rivals = last_if_unknown(scores), np.sort(last_if_unknown(rivals))
    return (np.searchsorted(rivals, scores, "left") + np.searchsorted(rivals, scores, "right")) / (2 * len(rivals))


def expected_ranking(scores: np.ndarray, right: np.ndarray) -> tuple[float, float]:
    """The chance that a right item is first, and the best right item's expected reciprocal rank, over tie orders."""
    scores = last_if_unknown(scores)
    if not right.any():
        return 0.0, 0.0
    best = scores[right].max()
    above, tied, tied_right = int((scores > best).sum()), int((scores == best).sum()), (right & (scores == best)).sum()
    places = np.arange(tied - tied_right + 1)
    next_is_right = tied_right / (tied - places)
    chances = next_is_right * np.cumprod(np.r_[1, 1 - next_is_right[:-1]])
    return float(chances[0] if above == 0 else 0), float((chances / (above + places + 1)).sum())


def bootstrap(statistic: Callable[..., float], *columns: np.ndarray) -> Measure:
    """The statistic of the columns, with the 95% interval from resampling their rows."""
    rng, count = np.random.default_rng(0), len(columns[0])
    samples = (rng.integers(count, size=count) for _ in range(_RESAMPLES))
    low, high = np.percentile([statistic(*(column[rows] for column in columns)) for rows in samples], [2.5, 97.5])
    return Measure(float(statistic(*columns)), float(low), float(high))
