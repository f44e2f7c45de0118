"""A hash of the code that a stage runs, so that changing it reruns the stage and reinstalling it does not."""

import hashlib
import re
from functools import cache
from pathlib import Path

from causalvec.locations import PACKAGE

# Code that moves bytes about and decides no result. Mending a download must not parse Wikipedia again.
_PLUMBING = ("errors", "fetch", "files", "locations", "settings")
_IMPORT = re.compile(r"^\s*from causalvec\b([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def code_hash(module: str) -> str:
    """Over the module, all of the package that it imports, and their pages. Names start inside the package."""
    files = sorted(code_files(module))
    files += [
        asset for file in files for kind in ("html", "css", "js") if (asset := file.with_suffix(f".{kind}")).exists()
    ]
    return hashlib.sha256("".join(map(_source, files)).encode()).hexdigest()[:12]


def code_files(module: str) -> set[Path]:
    found: set[Path] = set()
    waiting = [module]
    while waiting:
        name = waiting.pop().lstrip(".")
        path = _path(name)
        if path and path not in found and (name == module or name.partition(".")[0] not in ("", *_PLUMBING)):
            found.add(path)
            for package, names in _IMPORT.findall(_source(path)):
                waiting += [package, *(f"{package}.{item}" for item in re.findall(r"\w+", names) if item.islower())]
    return found


@cache
def _path(module: str) -> Path | None:
    base = PACKAGE.joinpath(*module.split("."))
    return next((path for path in (base.with_suffix(".py"), base / "__init__.py") if path.is_file()), None)


@cache
def _source(path: Path) -> str:
    return path.read_text(encoding="utf-8")
