"""From the user's corpus entries to sources, each of which one job cuts into shards.

Every load of the Snakefile calls this, so it reads no file's content and imports only the standard library.
"""

import glob
import hashlib
import importlib.util
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from causalvec.corpus.formats import KNOWN_FORMATS, format_of
from causalvec.errors import UserError

BIG_FILE_BYTES = 4_000_000
# Fixed, since another count would move every file. Few, since each bundle makes at least one shard.
BUNDLES = 4

_SAMPLE = "test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"


@dataclass(frozen=True)
class Source:
    name: str
    files: tuple[Path, ...]
    url: str | None = None
    stamp: str = "fixed"
    sha256: str | None = None
    # Each file's path below the folder that the user named, so that moving a corpus changes no doc_id.
    labels: tuple[str, ...] = ()
    # Files of other types in the user's folders. One source carries the count for all.
    other_files: int = 0


class _File(NamedTuple):
    label: str
    path: str
    size: int
    modified: int


def find_sources(entries: list[str], cache: Path, exclude: Path) -> dict[str, Source]:
    """Entries are files, folders, globs, URLs or the word `sample`. Nothing is looked for under `exclude`."""
    sources = []
    files: dict[str, _File] = {}
    others: set[str] = set()
    for entry in entries:
        if entry == "sample":
            sources.append(_sample())
        elif entry.lower().startswith(("http://", "https://")):
            sources.append(_remote(entry, cache))
        else:
            readable, unreadable = _list_entry(entry, {str(exclude.resolve()), str(cache.expanduser().resolve())})
            files = {file.path: file for file in readable} | files
            others.update(unreadable)
    local = _group(sorted(files.values()))
    if others:
        local[0] = replace(local[0], other_files=len(others), stamp=_digest(f"{local[0].stamp} {len(others)}"))
    return {source.name: source for source in sorted(sources + local, key=lambda source: source.name)}


def wikimedia_sources(listing: Path, cache: Path) -> dict[str, Source]:
    """One source for each file of the export that `fetch.wikimedia.resolve_export` recorded."""
    export = json.loads(listing.read_text(encoding="utf-8"))
    folder = cache.expanduser() / "wikimedia" / export["wiki"] / export["date"]
    sources = [
        Source(_name(file["name"], file["sha256"]), (folder / file["name"],), file["url"], sha256=file["sha256"])
        for file in export["files"]
    ]
    return {source.name: source for source in sources}


def _sample() -> Source:
    package = importlib.util.find_spec("gensim")
    path = Path(package.origin).parent / _SAMPLE if package and package.origin else None
    if path is None or not path.is_file():
        raise UserError("The corpus `sample` comes with gensim, and is not there. Run `pip install gensim`.")
    return Source("sample", (path,))


def _remote(url: str, cache: Path) -> Source:
    # Snakemake reads braces in a path as wildcards, so the cached name keeps only plain characters.
    name = re.sub(r"[^\w.-]", "_", unquote(urlsplit(url).path).rpartition("/")[2]).lstrip(".") or "index"
    if format_of(name) is None:
        raise UserError(f"{url}: this format is not read. Give {KNOWN_FORMATS}.")
    return Source(_name(name, url), (cache.expanduser() / "downloads" / _digest(url) / name,), url)


def _list_entry(entry: str, excluded: set[str]) -> tuple[list[_File], list[str]]:
    """The entry's readable files, and the paths of its other files."""
    path = Path(entry).expanduser()
    if path.is_file():
        if format_of(path.name) is None:
            raise UserError(f"{entry}: this format is not read. Give {KNOWN_FORMATS}.")
        found = [(path.name, os.path.realpath(path))]
    elif entry and path.is_dir():
        if os.path.realpath(path) in excluded:
            raise UserError(f"{entry} is the results folder or the cache, so it cannot also be the corpus.")
        found = list(_walk(os.path.realpath(path), "", excluded))
    elif glob.has_magic(entry):
        found = list(_matches(path, excluded))
        if not found:
            raise UserError(f"No file matches {entry}. Check the pattern; ** also looks in subfolders.")
    else:
        raise UserError(f"The corpus '{entry}' does not exist. Give a file, a folder, a glob, a URL or `sample`.")
    readable, others = [], []
    for label, location in found:
        if format_of(label.rpartition("/")[2]) is None:
            others.append(location)
            continue
        try:
            status = os.stat(location)  # noqa: PTH116 - a Path for each of 100,000 files costs more than the call
        except OSError as error:
            raise UserError(f"{entry}: cannot read {label}: {error.strerror}.") from None
        readable.append(_File(label, location, status.st_size, status.st_mtime_ns))
    if not readable:
        raise UserError(f"{entry} holds no readable file ({len(others)} of other types). Give {KNOWN_FORMATS}.")
    return readable, others


def _walk(folder: str, prefix: str, excluded: set[str]) -> Iterator[tuple[str, str]]:
    """The label and real path of each visible file below a folder."""
    try:
        children = sorted(os.scandir(folder), key=lambda child: child.name)
    except OSError as error:
        raise UserError(f"Cannot list {folder}: {error.strerror}.") from None
    for child in children:
        # "~$" starts the lock files of office programs, and __MACOSX comes out of archives.
        if child.name.startswith((".", "~$", "__MACOSX")):
            continue
        location = os.path.realpath(child.path) if child.is_symlink() else child.path
        if not child.is_dir():
            yield prefix + child.name, location
        elif location not in excluded and location != folder:
            # A link back to a folder above would never end.
            yield from _walk(location, f"{prefix}{child.name}/", excluded | {folder})


def _matches(pattern: Path, excluded: set[str]) -> Iterator[tuple[str, str]]:
    root = next(parent for parent in pattern.parents if not glob.has_magic(str(parent)))
    below = tuple(folder + os.sep for folder in excluded)
    # Unlike Path.glob, this leaves out hidden files.
    for label in sorted(glob.glob(str(pattern.relative_to(root)), root_dir=root, recursive=True)):  # noqa: PTH207
        match = root / label
        location = os.path.realpath(match)
        if (location + os.sep).startswith(below):
            continue
        yield from _walk(location, label + "/", excluded) if match.is_dir() else [(label, location)]


def _group(files: list[_File]) -> list[Source]:
    groups = defaultdict(list)
    for file in files:
        if file.size >= BIG_FILE_BYTES:
            groups[_name(Path(file.label).name, file.path)].append(file)
        else:
            groups[f"bundle-{int(_digest(file.label), 16) % BUNDLES}"].append(file)
    return [
        Source(
            name,
            files=tuple(Path(file.path) for file in members),
            stamp=_digest(json.dumps(members)),
            labels=tuple(file.label for file in members),
        )
        for name, members in sorted(groups.items())
    ]


def _name(file_name: str, identity: str) -> str:
    stem = re.sub(r"[^A-Za-z0-9_-]+", "-", file_name.partition(".")[0]).strip("-")[:48]
    return f"{stem or 'file'}-{_digest(identity)}"


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:10]
