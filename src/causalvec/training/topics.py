"""Topics: the directions of the anchors in which a cause phrase and its effect phrase agree most.

Word pairs say little about whole sentences, most of whose words are neither cause nor effect. Agreement in topic adds
what they miss. It is a canonical correlation analysis with one map for both sides, and so needs no training.
"""

from collections.abc import Iterable

import numpy as np
import torch
from torch.nn.functional import embedding_bag, normalize

from causalvec.training.pairs import PADDING, Pairs

_DIRECTIONS, _RIDGE = 64, 0.1


def find_topics(anchors: np.ndarray, word_weights: np.ndarray, parts: Iterable[Pairs]) -> np.ndarray:
    table, weights, width = torch.from_numpy(anchors), torch.from_numpy(word_weights).float(), anchors.shape[1]
    count, sums, moments = 0, np.zeros(2 * width), np.zeros((2 * width, 2 * width))
    for pairs in parts:
        ids = pairs.ids.flatten(0, 1).long()
        phrases = embedding_bag(ids.clamp(min=0), table, per_sample_weights=weights[ids] * (ids != PADDING), mode="sum")
        both = normalize(phrases).view(-1, 2 * width)
        count, sums, moments = count + len(both), sums + both.sum(dim=0).numpy(), moments + (both.T @ both).numpy()
    mean, blocks = sums.reshape(2, width).mean(axis=0) / count, moments.reshape(2, width, 2, width) / count
    within = (blocks[0, :, 0] + blocks[1, :, 1]) / 2 - np.outer(mean, mean)
    between = (blocks[0, :, 1] + blocks[1, :, 0]) / 2 - np.outer(mean, mean)
    whiten = np.linalg.inv(np.linalg.cholesky(within + (_RIDGE * within.trace() / width + 1e-9) * np.eye(width)))
    correlations, directions = (found[..., -_DIRECTIONS:] for found in np.linalg.eigh(whiten @ between @ whiten.T))
    projection = (whiten.T @ directions * np.sqrt(correlations.clip(min=0))).astype(np.float32)
    return anchors @ projection - mean.astype(np.float32) @ projection
