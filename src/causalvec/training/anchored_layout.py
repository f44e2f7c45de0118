"""How the anchored model's score becomes the inner product of two tables.

A score is the words' interaction, plus the weighted log probability of each one's tendency, plus an offset:
[cause vector, its term + offset, 1] · [effect vector, 1, its term].
"""

from typing import NamedTuple

import numpy as np

from causalvec.model.folder import Stored

_SUREST = -1e-3  # the log probability nearest 0 that can be turned back into a logit


class Layout(NamedTuple):
    dimensions: int
    tendency_weight: float
    offset: float

    def tables(self, encoded: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The cause and effect tables of an encoder's output."""
        causes, effects, tendencies = np.split(encoded, [self.dimensions, 2 * self.dimensions], axis=1)
        terms, ones = -self.tendency_weight * np.logaddexp(0, -tendencies), np.ones((len(encoded), 1), np.float32)
        return np.hstack([causes, terms[:, :1] + self.offset, ones]), np.hstack([effects, ones, terms[:, 1:]])

    def encoded(self, model: Stored) -> np.ndarray:
        """The opposite of `tables`."""
        terms = np.stack([model.causes[:, -2] - self.offset, model.effects[:, -1]], axis=1)
        logs = np.minimum(terms / self.tendency_weight, _SUREST)
        return np.hstack([model.causes[:, :-2], model.effects[:, :-2], logs - np.log(-np.expm1(logs))])
