"""The list of a run's shards, which every later stage reads in place of a folder's contents."""

from pathlib import Path

from causalvec.files import read_json

GIVEN_PAIRS = "given"  # the name under which ready-made strong pairs stand among the shards


def shard_files(shards: Path, folder: Path) -> list[Path]:
    return [folder / f"{name}.parquet" for name in read_json(shards)["tables"]]
