"""Reading the word ids out of a table of encoded pairs."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from causalvec.languages import LEXICONS
from causalvec.ragged import bounds_of, owners, ranges
from causalvec.settings import Settings
from causalvec.tables import HOPS, INTEGERS

# Words are row numbers of the vocabulary, nearest the head first. The key is a hash of the statement, and
# the document a hash of its doc_id.
PAIRS = pa.schema(
    {
        "key": pa.uint64(),
        "document": pa.uint64(),
        "cause_ids": INTEGERS,
        "cause_hops": HOPS,
        "effect_ids": INTEGERS,
        "effect_hops": HOPS,
        "pattern": pa.string(),
        "strong": pa.bool_(),
        "weight": pa.float32(),
    }
)

INVERTED = "_inv"
TERM = "TERM"  # the part of speech of a compound or a listed term
MERGED_FILES = ("strong_pairs.parquet", "triples.parquet")


def pair_files(pairs: Path) -> list[Path]:
    """The strong pairs are one file, and the weighted pairs a folder."""
    return [pairs / name for name in MERGED_FILES] if pairs.is_dir() else [pairs]


def read_words(vocabulary: Path) -> pd.Index:
    return pd.Index(pq.read_table(vocabulary, columns=["word"])["word"].to_pylist(), dtype=object)


def pattern_ids(pairs: pa.Table, patterns: pa.ChunkedArray) -> np.ndarray:
    """Each row's place among the patterns, or -1."""
    return pc.index_in(pairs["pattern"], patterns.combine_chunks()).fill_null(-1).to_numpy()


def flat(column: pa.ChunkedArray) -> tuple[np.ndarray, np.ndarray]:
    """The values in a column of lists, and the row of each."""
    values = column.combine_chunks()
    return values.flatten().to_numpy(), owners(values.offsets.to_numpy())


def lists(values: np.ndarray | pa.Array, rows: np.ndarray, count: int) -> pa.Array:
    """The opposite of `flat`."""
    return pa.ListArray.from_arrays(bounds_of(np.bincount(rows, minlength=count)).astype(np.int32), values)


class WordFilter(NamedTuple):
    """Which words of a phrase count, and the ids that they take."""

    max_hops: int
    max_words: int
    cause_ids: np.ndarray  # by vocabulary id; -1 leaves the word out
    effect_ids: np.ndarray

    def mapped(self, cause_ids: np.ndarray, effect_ids: np.ndarray) -> "WordFilter":
        """The same filter, with ids passed through these tables."""
        causes, effects = (np.append(new, -1)[old] for old, new in ((self[2], cause_ids), (self[3], effect_ids)))
        return self._replace(cause_ids=causes, effect_ids=effects)


class Words(NamedTuple):
    ids: np.ndarray
    rows: np.ndarray
    places: np.ndarray  # within the phrase
    hops: np.ndarray  # beyond the nearest word that counts


def phrase_words(pairs: pa.Table, side: str, keep: WordFilter) -> Words:
    ids, rows = flat(pairs[f"{side}_ids"])
    hops = flat(pairs[f"{side}_hops"])[0]
    ids = (keep.cause_ids if side == "cause" else keep.effect_ids)[ids]
    ids, rows, hops = ids[ids >= 0], rows[ids >= 0], hops[ids >= 0]
    firsts = bounds_of(np.bincount(rows, minlength=len(pairs)))[rows]
    places, beyond = np.arange(len(ids)) - firsts, hops - hops[firsts]
    kept = (hops <= keep.max_hops) & (places < keep.max_words)
    return Words(ids[kept], rows[kept], places[kept], beyond[kept])


def word_pairs(pairs: pa.Table, keep: WordFilter) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(cause id, effect id, row) for every pair of words between the two phrases of each row."""
    causes, effects = phrase_words(pairs, "cause", keep), phrase_words(pairs, "effect", keep)
    lengths = np.bincount(effects.rows, minlength=len(pairs))
    repeats = lengths[causes.rows]
    partners = ranges(bounds_of(lengths)[causes.rows], repeats)
    return np.repeat(causes.ids, repeats), effects.ids[partners], np.repeat(causes.rows, repeats)


def phrase_filter(settings: Settings, vocabulary: Path) -> WordFilter:
    """The filter that the `phrases` settings describe. Words keep their vocabulary ids."""
    options, words = settings["phrases"], pq.read_table(vocabulary)
    ids = np.arange(len(words))
    if options["drop_empty_words"]:
        empty = pa.array(sorted(LEXICONS[settings["language"]].empty_words))
        ids[pc.is_in(words["word"], empty).to_numpy()] = -1
    return WordFilter(options["max_hops"], options["max_words"], ids, ids)
