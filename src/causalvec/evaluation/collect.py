"""Gathering the evaluations of several models into one table."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from causalvec.settings import Settings
from causalvec.tables import write_table

_NAMES = {"model": pa.string(), "task": pa.string()}
METRICS = pa.schema({**_NAMES, "metric": pa.string(), "value": pa.float64(), "low": pa.float64(), "high": pa.float64()})
CURVES = pa.schema({**_NAMES, "recall": pa.float64(), "precision": pa.float64()})


def gathered(evaluations: list[tuple[str, str]], name: str) -> pa.Table:
    """The file of this name in each (label, folder), with the label as its model."""
    tables = [(label, pq.read_table(Path(folder) / name)) for label, folder in evaluations]
    return pa.concat_tables(t.set_column(0, "model", pa.array([label] * len(t), pa.string())) for label, t in tables)


def collect_metrics(settings: Settings, metrics: Path, curves: Path) -> None:
    write_table(gathered(settings["evaluations"], "metrics.parquet"), metrics, METRICS)
    write_table(gathered(settings["evaluations"], "curves.parquet"), curves, CURVES)
