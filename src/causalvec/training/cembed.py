"""The cEmbed family's examples (Sharp et al., 2016): every word pair of every phrase pair is a positive."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import torch

from causalvec.tables import ROWS_AT_ONCE
from causalvec.training.pairs import Pairs

_WEIGHT_STEPS = 5


def noise_weights(causes: np.ndarray, effects: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """From 0.2 to 1, by the fifth in which a word pair's PMI falls. PMI is damped for rare pairs, which inflate it."""
    expected = np.bincount(causes, counts)[causes] * np.bincount(effects, counts)[effects] / counts.sum()
    evidence = np.log(counts / expected) * np.log1p(counts)
    steps = np.quantile(evidence, np.arange(1, _WEIGHT_STEPS) / _WEIGHT_STEPS)
    return (np.searchsorted(steps, evidence, "right") + 1) / _WEIGHT_STEPS


def word_pair_examples(links: Path, rows: np.ndarray, noise_aware: bool) -> Iterator[Pairs]:
    """`rows` gives each vocabulary word's row as a cause and as an effect, or -1."""
    causes, effects, counts = (column.to_numpy() for column in pq.read_table(links).columns[:3])
    weights = noise_weights(causes, effects, counts) if noise_aware and len(counts) else np.ones(len(counts))
    ids = np.stack([rows[0][causes], rows[1][effects]], axis=1).astype(np.int32)
    counts = counts * (ids >= 0).all(axis=1)
    for start in range(0, len(ids), ROWS_AT_ONCE):
        chosen = start + np.repeat(np.arange(len(counts[start : start + ROWS_AT_ONCE])), counts[start:][:ROWS_AT_ONCE])
        part = torch.from_numpy(ids[chosen, :, None])
        yield Pairs(part, torch.zeros_like(part, dtype=torch.int8), torch.from_numpy(weights[chosen]).float())
