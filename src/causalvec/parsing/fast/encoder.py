"""spaCy's tok2vec: a hashed embedding of each form, then residual layers over a window of three tokens."""

import numpy as np
from numba import njit
from thinc.api import Model

from causalvec.parsing.fast.tokens import FORM_ATTRIBUTES, Tokens
from causalvec.ragged import owners

PIECES = 3
_FORMS_AT_ONCE = 1024


def nodes(model: Model, name: str) -> list[Model]:
    return [node for node in model.walk(order="dfs_pre") if node.name == name]


class _Layer:
    """A product, a maxout and a layer norm. Columns go piece by piece, so that the maxout vectorises."""

    def __init__(self, maxout: Model, norm: Model) -> None:
        weights = np.asarray(maxout.get_param("W"))
        self.weights = np.ascontiguousarray(weights.transpose(2, 1, 0)).reshape(weights.shape[2], -1)
        bias = np.asarray(maxout.get_param("b")).T
        gain, shift = np.asarray(norm.get_param("G")), np.asarray(norm.get_param("b"))
        self.constants = np.ascontiguousarray(np.vstack([bias, gain, shift]))


class Encoder:
    def __init__(self, tok2vec: Model) -> None:
        self.attributes = nodes(tok2vec, "extract_features")[0].attrs["columns"]
        self.tables = nodes(tok2vec, "hashembed")
        self.mixer, *self.layers = map(_Layer, nodes(tok2vec, "maxout"), nodes(tok2vec, "layernorm"))
        self.width = self.mixer.constants.shape[1]

    def embed(self, tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
        """A vector for each distinct form and trailing space, and each token's row among them."""
        keys = tokens.form_ids * 2 + (tokens.spaces & ("SPACY" in self.attributes))
        seen = np.bincount(keys) > 0
        distinct = np.flatnonzero(seen)
        columns = dict(zip(FORM_ATTRIBUTES, tokens.forms[distinct // 2].T, strict=True))
        columns["SPACY"] = (distinct % 2).astype(np.uint64)
        vectors = np.zeros((len(distinct), self.width), np.float32)
        for start in range(0, len(distinct), _FORMS_AT_ONCE):
            rows = slice(start, start + _FORMS_AT_ONCE)
            parts = [
                table.predict(np.ascontiguousarray(columns[name][rows]))
                for name, table in zip(self.attributes, self.tables, strict=True)
            ]
            _add_normalised_maxout(np.hstack(parts) @ self.mixer.weights, self.mixer.constants, vectors[rows])
        return vectors, (np.cumsum(seen) - 1)[keys]

    def encode(self, embedded: np.ndarray, bounds: np.ndarray) -> np.ndarray:
        """Vectors in context. As in spaCy, texts lie apart by as many zero rows as there are layers."""
        gap = len(self.layers)
        places = np.arange(len(embedded)) + gap * (owners(bounds) + 1)
        thirds = (places[-1] + gap) // 3 + 1
        states = np.zeros((3 * thirds + 2, self.width), np.float32)
        states[places] = embedded
        # Every third window is a plain matrix over the same memory, so no window is ever copied.
        windows = [states[phase : phase + 3 * thirds].reshape(thirds, -1) for phase in range(3)]
        products = np.empty((3 * thirds, PIECES * self.width), np.float32)
        for layer in self.layers:
            for phase, window in enumerate(windows):
                np.matmul(window, layer.weights, out=products[phase::3])
            _add_normalised_maxout(products, layer.constants, states[1:-1])
        return states[places]


@njit(cache=True, fastmath=True, error_model="numpy")
def _add_normalised_maxout(products: np.ndarray, constants: np.ndarray, out: np.ndarray) -> None:
    width = out.shape[1]
    best = np.empty(width, np.float32)
    for row in range(len(out)):
        first, second, third = products[row, :width], products[row, width:], products[row, 2 * width :]
        total = np.float32(0)
        for i in range(width):
            best[i] = max(first[i] + constants[0, i], second[i] + constants[1, i], third[i] + constants[2, i])
            total += best[i]
        mean = total / np.float32(width)
        spread = np.float32(0)
        for i in range(width):
            spread += (best[i] - mean) * (best[i] - mean)
        scale = np.float32(1) / np.sqrt(spread / np.float32(width) + np.float32(1e-8))
        for i in range(width):
            out[row, i] += (best[i] - mean) * scale * constants[3, i] + constants[4, i]
