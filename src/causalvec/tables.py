"""Reading and writing the Parquet that rules exchange. Each table's schema stands beside the code that writes it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from causalvec.files import atomic

ROWS_AT_ONCE = 1 << 17
STRINGS, INTEGERS, HOPS = pa.list_(pa.string()), pa.list_(pa.int32()), pa.list_(pa.int8())


@contextmanager
def table_writer(path: Path, schema: pa.Schema) -> Iterator[Callable[[pa.Table], None]]:
    """Yield a function that appends a table to the file."""
    with atomic(path) as partial, pq.ParquetWriter(partial, schema, compression="zstd") as writer:
        yield lambda table: writer.write_table(table.select(schema.names).cast(schema), ROWS_AT_ONCE)


def read_tables(*paths: Path, columns: list[str] | None = None) -> Iterator[pa.Table]:
    """The rows of the files, a bounded number at a time."""
    for path in paths:
        with pq.ParquetFile(path, pre_buffer=False) as file:
            for group in range(file.num_row_groups):
                yield file.read_row_group(group, columns).combine_chunks()


def count_rows(*paths: Path) -> int:
    return sum(pq.read_metadata(path).num_rows for path in paths)


def write_table(table: pa.Table, path: Path, schema: pa.Schema) -> None:
    with table_writer(path, schema) as write:
        write(table)
