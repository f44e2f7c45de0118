"""Where the anchored model starts: cold, from anchors, or warm, from the bundled model."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import torch

from causalvec.languages import LEXICONS, fold
from causalvec.locations import BUNDLED
from causalvec.model.folder import LISTED, LISTED_IF_ATTESTED, STATEMENTS_TO_OFFER, UNKNOWN, Stored, read
from causalvec.pairs.table import TERM, WordFilter, phrase_words
from causalvec.settings import Settings
from causalvec.tables import read_tables
from causalvec.training.anchored import AnchorMap, Encoder, Frozen
from causalvec.training.anchored_layout import Layout
from causalvec.vectors import unit

# Residuals learn by Adagrad. A word's caution is the squared gradient that it counts as having seen already.
_RATE, _NEW_WORD_RATE = 0.05, 0.3
_NEW_WORD_CAUTION, _ANCHORED_WORD_CAUTION, _BUNDLED_WORD_CAUTION = 0.01, 1.0, 10.0
_NEW_WORD_SPREAD = 0.3  # new words that began alike would learn alike
_PHRASES_FOR_RESIDUAL = 10  # a word that is stated less often is better known by its anchor alone


@dataclass
class Beginning:
    words: pd.Index  # sorted
    encoder: Encoder
    own_words: np.ndarray  # which have neither an anchor nor a bundled vector
    layout: Layout
    anchors: np.ndarray | None = None  # a cold start has these, and a warm one the next two
    topics: np.ndarray | None = None
    bundled: Stored | None = None

    def finished(self, model: Stored) -> Stored:
        """A warm-started model keeps what the bundled one knows of words, and hands on its seeds and patterns."""
        if not self.bundled:
            return model
        flags, counts = model.flags.copy(), model.counts.copy()
        rows = self.words.get_indexer(pd.Index(self.bundled.words, dtype=object))
        flags[rows] = self.bundled.flags | flags[rows] & (LISTED | LISTED_IF_ATTESTED)
        counts[rows] += self.bundled.counts
        repeated = self.bundled.links[:, self.bundled.links[2] >= STATEMENTS_TO_OFFER]
        # With no statements, these links attest nothing, and only let rankings offer the same rare words.
        links = np.hstack([model.links, np.vstack([rows[repeated[:2]], 0 * repeated[2:]]).astype(np.int32)])
        firsts = np.unique(links[0].astype(np.int64) << 32 | links[1], return_index=True)[1]
        own = set(self.words[self.own_words])
        return replace(
            model,
            info={**model.info, "warm_start": self.bundled.info["corpus"]},
            flags=flags,
            counts=counts,
            links=np.ascontiguousarray(links[:, firsts]),
            forms={form: word for form, word in self.bundled.forms.items() if form not in own} | model.forms,
            patterns=model.patterns or self.bundled.patterns,
            seeds=model.seeds or self.bundled.seeds,
        )


def stated_words(files: list[Path], keep: WordFilter, vocabulary: Path) -> pd.Series:
    """In how many phrases each word of the vocabulary is a cause or an effect; a term counts once at least."""
    table = pq.read_table(vocabulary, columns=["word", "pos"])
    counts = np.zeros(len(table), np.int64)
    for pairs in read_tables(*files):
        for side in ("cause", "effect"):
            counts += np.bincount(phrase_words(pairs, side, keep).ids, minlength=len(counts))
    counts = np.maximum(counts, table["pos"].to_numpy() == TERM)
    return pd.Series(counts, pd.Index(table["word"].to_pylist(), dtype=object))


def read_anchors(anchors: Path) -> tuple[list[str], np.ndarray]:
    table = pq.read_table(anchors)
    vectors = table["vector"].combine_chunks().flatten().to_numpy().reshape(len(table), -1)
    return table["word"].to_pylist(), vectors


def _all_words(settings: Settings, known: list[str], stated: pd.Series) -> tuple[pd.Index, np.ndarray]:
    """The model's words, and each one's row among the known or UNKNOWN."""
    listed = {fold(term, LEXICONS[settings["language"]]) for term in settings["extraction"]["terms"]}
    words = pd.Index(sorted({*known, *stated.index[stated > 0], *listed}), dtype=object)
    return words, pd.Index(known, dtype=object).get_indexer(words)


def _encoder(base: torch.nn.Module, width: int, own: np.ndarray, caution: np.ndarray) -> Encoder:
    caution, rates = np.where(own, _NEW_WORD_CAUTION, caution), np.where(own, _NEW_WORD_RATE, _RATE)
    encoder = Encoder(base, width, torch.from_numpy(caution).float(), torch.from_numpy(rates).float())
    encoder.residuals.vectors[encoder.residual_rows[own]] = _NEW_WORD_SPREAD * torch.randn(int(own.sum()), width)
    return encoder


def cold_beginning(settings: Settings, stated: pd.Series, anchors: Path) -> Beginning:
    options = settings["anchored"]
    known, vectors = read_anchors(anchors)
    words, rows = _all_words(settings, known, stated)
    own, width = rows == UNKNOWN, 2 * options["dimensions"] + 2
    vectors = vectors[rows]
    vectors[own] = 0
    base = AnchorMap(torch.from_numpy(vectors), options["hidden"], width, options["dropout"])
    frequent = stated.reindex(words).to_numpy() >= _PHRASES_FOR_RESIDUAL
    encoder = _encoder(base, width, own, np.where(frequent, _ANCHORED_WORD_CAUTION, np.inf))
    return Beginning(words, encoder, own, Layout(options["dimensions"], options["tendency_weight"], 0), anchors=vectors)


def warm_beginning(settings: Settings, stated: pd.Series) -> Beginning:
    bundled = read(BUNDLED / settings["language"])
    layout = Layout(**bundled.info["layout"])
    words, rows = _all_words(settings, bundled.words, stated)
    own, known = rows == UNKNOWN, np.hstack([layout.encoded(bundled), unit(bundled.topics.astype(np.float32))])
    vectors = known[rows]
    vectors[own] = known[bundled.flags & LISTED > 0].mean(axis=0)
    width = 2 * layout.dimensions + 2
    vectors[own, width:] = 0
    for row in np.flatnonzero(own):
        parts = words.get_indexer(words[row].split(" "))
        if len(parts) > 1 and (parts != UNKNOWN).all() and not own[parts].any():
            vectors[row] = vectors[[*parts, parts[-1]]].mean(axis=0)  # the head counts double
    caution = np.where(stated.reindex(words) > 0, _BUNDLED_WORD_CAUTION, np.inf)
    encoder = _encoder(Frozen(torch.from_numpy(vectors[:, :width])), width, own, caution)
    return Beginning(words, encoder, own, layout, topics=vectors[:, width:], bundled=bundled)
