"""Finding spaCy's models, and fetching them from conda-forge, since PyPI does not carry them."""

import hashlib
import importlib.util
import json
import re
import sys
import tempfile
from pathlib import Path

from causalvec.errors import UserError

VERSION = "3.8.0"

_MODEL_NAME = re.compile(r"[a-z]{2,3}_[a-z0-9_]+")


def locate_model(name: str, cache: Path) -> Path:
    """The folder that `spacy.load` takes: the one named, else an installed package's, else its place in the cache."""
    return _named_folder(name) or _installed(name) or cache.expanduser() / "models" / f"{name}-{VERSION}"


def model_version(name: str, cache: Path) -> str:
    """A string that changes when the model does, and not when it is fetched or installed again."""
    if folder := _named_folder(name):
        files = sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        listing = [(str(path.relative_to(folder)), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        return "folder-" + hashlib.sha256(json.dumps(listing).encode()).hexdigest()[:12]
    if folder := _installed(name):
        return f"{name}-{json.loads((folder / 'meta.json').read_text(encoding='utf-8'))['version']}"
    return locate_model(name, cache).name


def fetch_model(name: str, cache: Path) -> Path:
    folder = locate_model(name, cache)
    if _is_model(folder):
        return folder
    # Imported here because every load of the Snakefile imports this module.
    from causalvec.fetch.conda import unpack_package
    from causalvec.fetch.locks import lock_for
    from causalvec.files import remove

    with lock_for(folder):
        if _is_model(folder):
            return folder
        for abandoned in folder.parent.glob(f".{folder.name}.unpacking-*"):
            remove(abandoned)
        print(f"Fetching {name} {VERSION} from conda-forge into {folder}", file=sys.stderr)
        with tempfile.TemporaryDirectory(prefix=f".{folder.name}.unpacking-", dir=folder.parent) as unpacked:
            try:
                unpack_package(f"spacy-model-{name}", VERSION, Path(unpacked))
            except UserError as error:
                raise UserError(f"{error} Install the model {name} yourself, or name its folder.") from None
            model = next(Path(unpacked).glob(f"**/{name}/*/config.cfg")).parent
            remove(folder)
            model.rename(folder)
    return folder


def _is_model(folder: Path) -> bool:
    return (folder / "config.cfg").is_file() and (folder / "meta.json").is_file()


def _model_in(folder: Path) -> Path | None:
    """A package keeps its model one level down."""
    candidates = [folder, *sorted(config.parent for config in folder.glob("*/config.cfg"))]
    models = [candidate for candidate in candidates if _is_model(candidate)]
    return models[0] if _is_model(folder) or len(models) == 1 else None


def _named_folder(name: str) -> Path | None:
    if model := _model_in(Path(name).expanduser()):
        return model.resolve()
    if not _MODEL_NAME.fullmatch(name):
        raise UserError(
            f"'{name}' is neither the name of a spaCy model, such as en_core_web_sm, "
            "nor a folder with a model's config.cfg and meta.json."
        )
    return None


def _installed(name: str) -> Path | None:
    package = importlib.util.find_spec(name)
    return _model_in(Path(package.origin).parent) if package and package.origin else None
