"""Scoring a pair of phrases from the pairs of their words."""

import numpy as np

from causalvec.model.folder import Stored


def phrase_score(model: Stored, causes: np.ndarray, effects: np.ndarray) -> float:
    grid = np.meshgrid(causes, effects, indexing="ij")
    return float(model.scores(grid[0].ravel(), grid[1].ravel()).max())
