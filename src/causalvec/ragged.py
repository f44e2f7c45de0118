"""Lists of lists, held as flat values and their bounds: list i is values[bounds[i]:bounds[i + 1]]."""

import numpy as np


def bounds_of(lengths: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """range(start, start + length) for each start and length, end to end."""
    bounds = bounds_of(lengths)
    return np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], lengths)


def owners(bounds: np.ndarray) -> np.ndarray:
    """The list that each value belongs to."""
    return np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
