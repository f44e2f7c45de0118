"""The statements table: each strong pair and each triple of a causal pattern, once, with its sentence."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from causalvec.extraction.oriented import oriented_triples
from causalvec.pairs.encoding import STRONG_COLUMNS, distinct, encode_statements
from causalvec.pairs.table import lists, phrase_filter, phrase_words, read_words
from causalvec.settings import Settings
from causalvec.shard_list import shard_files
from causalvec.tables import STRINGS, count_rows, read_tables, table_writer

_SPANS = {f"{side}_{edge}": pa.int32() for side in ("cause", "effect") for edge in ("start", "end")}
# The words are those that training saw. Only rows that are `counted` went into it.
STATEMENTS = pa.schema(
    {
        "doc_id": pa.string(),
        "sentence": pa.string(),
        **_SPANS,
        "cause_words": STRINGS,
        "effect_words": STRINGS,
        "rule": pa.string(),
        "strong": pa.bool_(),
        "weight": pa.float32(),
        "hedged": pa.bool_(),
        "counted": pa.bool_(),
    }
)
SHOWN_PATTERNS = 50  # these have examples whether or not they pass
_ROWS_PER_TRIPLE = 0.25  # a generous guess, which only sizes partitions
_SENTENCE_WEIGHT = 5  # a row with its sentence takes the memory of this many without


def collect_statements(
    settings: Settings,
    shards: Path,
    triples: Path,
    strong_pairs: Path,
    vocabulary: Path,
    patterns: Path,
    statements: Path,
) -> None:
    words, keep = read_words(vocabulary), phrase_filter(settings, vocabulary)
    strings = pa.array(words, pa.string())
    ranked = pq.read_table(patterns).to_pylist()
    wanted = [row for place, row in enumerate(ranked) if row["passes"] or place < SHOWN_PATTERNS]
    passing = pa.array([row["pattern"] for row in ranked if row["passes"]], pa.string())
    strong_files, triple_files = shard_files(shards, strong_pairs), shard_files(shards, triples)

    def rows(table: pa.Table, **columns: object) -> pa.Table:
        encoded = encode_statements(table, STRONG_COLUMNS, words)
        for side in ("cause", "effect"):
            found = phrase_words(encoded, side, keep)
            columns[f"{side}_words"] = lists(strings.take(found.ids), found.rows, len(table))
        copied = {name: table[name] for name in STATEMENTS.names if name not in columns}
        return pa.table({**copied, **columns, "key": encoded["key"]}).select([*STATEMENTS.names, "key"])

    def tables() -> Iterator[pa.Table]:
        for table in filter(len, read_tables(*strong_files)):
            ones = np.ones(len(table), bool)
            yield rows(table, strong=ones, counted=ones, weight=ones.astype(np.float32))
        for table in filter(len, (oriented_triples(table, wanted) for table in read_tables(*triple_files))):
            counted = pc.and_(pc.is_in(table["rule"], passing), pc.invert(table["strong"]))
            yield rows(table, strong=np.zeros(len(table), bool), counted=counted)

    size = _SENTENCE_WEIGHT * (count_rows(*strong_files) + int(_ROWS_PER_TRIPLE * count_rows(*triple_files)))
    with table_writer(statements, STATEMENTS) as write:
        for table in distinct(tables(), size, statements):
            write(table)
