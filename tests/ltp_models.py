"""The tiny LTP models of the reference material. Their licence keeps them out of the project."""

import tarfile
from pathlib import Path


def unpack(shared: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(shared / "ltp" / "test-models.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder
