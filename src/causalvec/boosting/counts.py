"""The pattern by word-pair matrix (Eq. 3), built a partition of word pairs at a time."""

import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from causalvec.pairs.table import WordFilter, pattern_ids, phrase_filter, word_pairs
from causalvec.settings import Settings
from causalvec.spill import partitions, scratch_folder
from causalvec.tables import INTEGERS, read_tables, table_writer, write_table

PATTERN_LIST = pa.schema({"pattern": pa.string(), "count": pa.int64()})
# A row of the matrix in Eq. 3, with an entry for each triple that links the word pair.
PATTERN_COUNTS = pa.schema(
    {"cause": pa.int32(), "effect": pa.int32(), "patterns": INTEGERS, "triples": pa.list_(pa.int64())}
)

_ENTRIES_PER_PARTITION = 4_000_000
_REFERENCE_TRIPLES, _REFERENCE_COUNT, _LEAST_COUNT = 3_000_000, 50, 3


def default_min_count(triples: int) -> int:
    """How often a pattern must occur to be weighted."""
    return max(_LEAST_COUNT, round(_REFERENCE_COUNT * math.sqrt(triples / _REFERENCE_TRIPLES)))


def count_patterns(
    settings: Settings, inverted: Path, vocabulary: Path, pattern_list: Path, pattern_counts: Path
) -> None:
    counts: Counter[str] = Counter()
    for pairs in read_tables(inverted, columns=["pattern"]):
        counts.update({row["values"]: row["counts"] for row in pairs["pattern"].value_counts().to_pylist()})
    least = settings["pattern_counts"]["min_count"]
    least = default_min_count(counts.total() // 2) if least == "auto" else least
    names = sorted(pattern for pattern, count in counts.items() if count >= least)
    patterns = pa.table([names, [counts[name] for name in names]], schema=PATTERN_LIST)

    keep = phrase_filter(settings, vocabulary)
    size = sum(len(entries) for _, entries in _entries(inverted, patterns, keep))
    with scratch_folder(pattern_counts) as folder, table_writer(pattern_counts, PATTERN_COUNTS) as write:
        for entries in partitions(_entries(inverted, patterns, keep), size, _ENTRIES_PER_PARTITION, folder):
            write(_matrix_rows(entries))
    write_table(patterns, pattern_list, PATTERN_LIST)


def _entries(inverted: Path, patterns: pa.Table, keep: WordFilter) -> Iterator[tuple[np.ndarray, pa.Table]]:
    first_triple = 0
    for pairs in read_tables(inverted):
        ids = pattern_ids(pairs, patterns["pattern"])
        causes, effects, rows = word_pairs(pairs, keep)
        listed = ids[rows] >= 0
        keys, rows = (causes.astype(np.int64) << 32 | effects)[listed], rows[listed]
        yield pd.util.hash_array(keys), pa.table({"pair": keys, "pattern": ids[rows], "triple": rows + first_triple})
        first_triple += len(pairs)


def _matrix_rows(entries: pa.Table) -> pa.Table:
    entries = entries.take(np.argsort(entries["pair"].to_numpy()))
    keys = entries["pair"].to_numpy()
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    bounds = np.append(firsts, len(keys)).astype(np.int32)
    columns = {
        "cause": keys[firsts] >> 32,
        "effect": keys[firsts] & 0xFFFFFFFF,
        "patterns": pa.ListArray.from_arrays(bounds, entries["pattern"].combine_chunks()),
        "triples": pa.ListArray.from_arrays(bounds, entries["triple"].combine_chunks()),
    }
    return pa.table(columns)
