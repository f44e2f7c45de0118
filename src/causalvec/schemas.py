"""The declared schema of every table that rules exchange. docs/files.md describes the columns."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from causalvec.files import atomic

_STRINGS = pa.list_(pa.string())
_INTEGERS = pa.list_(pa.int32())

DOCUMENTS = pa.schema({"doc_id": pa.string(), "title": pa.string(), "text": pa.string()})

PARSES = pa.schema(
    {
        "doc_id": pa.string(),
        "sentence_id": pa.int32(),
        "text": pa.string(),
        "words": _STRINGS,
        "starts": _INTEGERS,
        "lemmas": _STRINGS,
        "pos": _STRINGS,
        "tags": _STRINGS,
        "heads": _INTEGERS,
        "labels": _STRINGS,
    }
)


def write_table(table: pa.Table, path: Path, schema: pa.Schema, row_group_size: int | None = None) -> None:
    with atomic(path) as partial:
        pq.write_table(table.select(schema.names).cast(schema), partial, row_group_size, compression="zstd")
