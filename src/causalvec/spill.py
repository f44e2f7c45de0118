"""Working on more rows than memory holds, in a scratch folder beside the job's output."""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from causalvec.files import remove
from causalvec.ragged import bounds_of

_DUCKDB_MEMORY = "1GB"


@contextmanager
def scratch_folder(output: Path) -> Iterator[Path]:
    """Its name is fixed, so that a retry clears what a killed job left."""
    folder = output.with_name(f".{output.name}.scratch")
    remove(folder)
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        remove(folder)


@contextmanager
def database(output: Path) -> Iterator[Any]:
    """A DuckDB connection that spills to disk."""
    import duckdb

    with scratch_folder(output) as folder:
        options: dict[str, Any] = {"memory_limit": _DUCKDB_MEMORY, "temp_directory": str(folder)}
        with duckdb.connect(config={**options, "threads": pa.cpu_count()}) as connection:
            yield connection


def partitions(
    keyed_tables: Iterable[tuple[np.ndarray, pa.Table]], rows: int, rows_per_partition: int, folder: Path
) -> Iterator[pa.Table]:
    """Regroup about `rows` rows by their 64-bit hashes. Partitions come in the order of their hashes."""
    count = max(1, math.ceil(rows / rows_per_partition))
    paths = [folder / f"{partition}.arrow" for partition in range(count)]
    writers: list[Any] = []
    with ExitStack() as stack:
        for hashes, table in keyed_tables:
            writers = writers or [stack.enter_context(pa.ipc.new_stream(str(path), table.schema)) for path in paths]
            places = ((hashes >> np.uint64(32)) * np.uint64(count) >> np.uint64(32)).astype(np.uint16)
            table = table.take(np.argsort(places, kind="stable"))
            bounds = bounds_of(np.bincount(places, minlength=count))
            for partition, writer in enumerate(writers):
                writer.write_table(table[bounds[partition] : bounds[partition + 1]])
    for path in paths[: len(writers)]:
        with pa.OSFile(str(path)) as file:
            table = pa.ipc.open_stream(file).read_all().combine_chunks()
        path.unlink()
        if len(table):
            yield table
