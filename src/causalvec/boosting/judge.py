"""The initial model's scores for the word pairs of encoded phrase pairs."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from causalvec.model.folder import AS_CAUSE, AS_EFFECT, UNKNOWN, read
from causalvec.pairs.table import phrase_filter, read_words, word_pairs
from causalvec.settings import Settings


class Scored(NamedTuple):
    causes: np.ndarray  # the model's rows
    effects: np.ndarray
    rows: np.ndarray  # the phrase pair of each, in order
    scores: np.ndarray


class Judge:
    def __init__(self, settings: Settings, model: Path, vocabulary: Path) -> None:
        self.model = read(model)
        rows = pd.Index(self.model.words, dtype=object).get_indexer(read_words(vocabulary))
        sides = (np.where(self.model.flags[rows] & side, rows, UNKNOWN) for side in (AS_CAUSE, AS_EFFECT))
        self.keep = phrase_filter(settings, vocabulary).mapped(*sides)

    def word_pairs(self, pairs: pa.Table) -> Scored:
        causes, effects, rows = word_pairs(pairs, self.keep)
        return Scored(causes, effects, rows, self.model.scores(causes, effects))
