"""Finding the model that a user means."""

import zlib
from os import PathLike
from pathlib import Path

from causalvec.errors import UserError
from causalvec.files import read_json
from causalvec.languages import LEXICONS
from causalvec.locations import BUNDLED
from causalvec.model.folder import read
from causalvec.model.queries import Model


def load_model(where: str | PathLike[str]) -> Model:
    """A language's code always means its bundled model; a folder of that name is written ./en."""
    folder = BUNDLED / where if isinstance(where, str) and where in LEXICONS else Path(where).expanduser()
    if (folder / "model.json").exists():
        return Model(read(folder), folder)
    if (folder / "results.json").exists():
        index = read_json(folder / "results.json")
        model = folder / index["model"]
        # A run that stopped part of the way leaves a new model beside old sentences, or no model.
        if (model / "model.json").exists() and model_checksum(model) == index["checksum"]:
            return Model(read(model), model, results=folder)
    if is_results_folder(folder):
        raise UserError(f"The run in {where} has not finished. Run it again, or name a folder under {where}/models.")
    raise UserError(f"{where} is neither a results folder, a model folder, en nor zh.")


def is_results_folder(folder: Path) -> bool:
    return any((folder / name).exists() for name in ("results.json", "shards.json"))


def nearest_results() -> Path | None:
    return next((folder for folder in (Path(), Path("results")) if is_results_folder(folder)), None)


def model_checksum(model: Path) -> int:
    return zlib.crc32((model / "model.json").read_bytes())
