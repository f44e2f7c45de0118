"""Small operations on tables of vectors."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1; a row of zeros stays so."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32(1e-12))
