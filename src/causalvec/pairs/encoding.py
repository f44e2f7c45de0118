"""The encode and invert rules: statements as word ids, each counted once, in an order that only their text decides."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from causalvec.errors import UserError
from causalvec.files import read_json
from causalvec.pairs.table import INVERTED, PAIRS, flat, lists, read_words
from causalvec.ragged import owners
from causalvec.settings import Settings
from causalvec.shard_list import shard_files
from causalvec.spill import partitions, scratch_folder
from causalvec.tables import count_rows, read_tables, table_writer

STRONG_COLUMNS, TRIPLE_COLUMNS = ("cause", "rule", "effect"), ("subject", "pattern", "object")
_ROWS_PER_PARTITION = 1_000_000
_TERM_HOPS = 1


def _statement_keys(statements: pa.Table, first: str, name: str, second: str) -> np.ndarray:
    columns = statements.select(["sentence", f"{first}_start", name, f"{second}_start"]).to_pandas()
    return pd.util.hash_pandas_object(columns, index=False).to_numpy()


def encode_strong_pairs(settings: Settings, shards: Path, strong_pairs: Path, vocabulary: Path, encoded: Path) -> None:
    files = shard_files(shards, strong_pairs)
    if not count_rows(*files):
        raise UserError(
            f"No strong pairs: none of the {read_json(shards)['documents']:,} documents states a cause in a form that "
            "the rules know (such as 'X causes Y' or 'X导致Y'), so there is nothing to learn from. Add more text."
        )
    with table_writer(encoded, PAIRS) as write:
        for pairs in _encoded(files, STRONG_COLUMNS, vocabulary, encoded):
            write(pairs)


def invert_triples(settings: Settings, shards: Path, triples: Path, vocabulary: Path, inverted: Path) -> None:
    """Each triple ⟨S, p, O⟩ with S as the cause, and ⟨O, p_inv, S⟩."""
    swapped = {"cause_ids": "effect_ids", "cause_hops": "effect_hops"}
    swapped |= {effect: cause for cause, effect in swapped.items()}
    with table_writer(inverted, PAIRS) as write:
        for pairs in _encoded(shard_files(shards, triples), TRIPLE_COLUMNS, vocabulary, inverted):
            names = pc.binary_join_element_wise(pairs["pattern"], INVERTED, "")
            inverse = pairs.rename_columns(swapped).drop_columns("pattern").append_column("pattern", names)
            both = pa.concat_tables([table.select(PAIRS.names) for table in (pairs, inverse)])
            write(both.take(np.arange(len(both)).reshape(2, -1).T.ravel()))


def _encoded(files: list[Path], columns: tuple[str, str, str], vocabulary: Path, output: Path) -> Iterator[pa.Table]:
    words = read_words(vocabulary)
    tables = (encode_statements(table, columns, words) for table in read_tables(*files) if len(table))
    return distinct(tables, count_rows(*files), output)


def distinct(tables: Iterable[pa.Table], rows: int, output: Path) -> Iterator[pa.Table]:
    """The first of about `rows` rows with each key, in the order of the keys."""
    keyed = ((table["key"].to_numpy(), table) for table in tables)
    with scratch_folder(output) as folder:
        for table in partitions(keyed, rows, _ROWS_PER_PARTITION, folder):
            yield table.take(np.unique(table["key"].to_numpy(), return_index=True)[1])


def encode_statements(statements: pa.Table, columns: tuple[str, str, str], words: pd.Index) -> pa.Table:
    first, name, second = columns
    encoded = {
        "key": _statement_keys(statements, *columns),
        "document": pd.util.hash_pandas_object(statements["doc_id"].to_pandas(), index=False).to_numpy(),
        "pattern": statements[name],
        "strong": statements["strong"] if name == "pattern" else np.ones(len(statements), bool),
        "weight": np.ones(len(statements), np.float32),
    }
    for side, source in (("cause", first), ("effect", second)):
        word_ids, word_rows = _look_up(statements[f"{source}_words"], words)
        term_ids, term_rows = _look_up(statements[f"{source}_terms"], words)
        ids, rows = np.concatenate([word_ids, term_ids]), np.concatenate([word_rows, term_rows])
        hops = np.concatenate([flat(statements[f"{source}_hops"])[0], np.full(len(term_ids), _TERM_HOPS, np.int8)])
        # A listed term of one word is among the words already.
        known = np.flatnonzero((ids >= 0) & ~pd.Index(rows << 32 | ids).duplicated())
        known = known[np.argsort(rows[known] * 8 + hops[known], kind="stable")]
        encoded[f"{side}_ids"] = lists(ids[known].astype(np.int32), rows[known], len(statements))
        encoded[f"{side}_hops"] = lists(hops[known], rows[known], len(statements))
    return pa.table(encoded, schema=PAIRS)


def _look_up(column: pa.ChunkedArray, words: pd.Index) -> tuple[np.ndarray, np.ndarray]:
    """The id of each string in a column of lists (-1 if it has none), and its row."""
    strings = column.combine_chunks()
    encoded = strings.flatten().dictionary_encode()
    ids = words.get_indexer(pd.Index(encoded.dictionary.to_pylist(), dtype=object))
    return ids[encoded.indices.to_numpy()], owners(strings.offsets.to_numpy())
