"""Gathering the labelled sets that the user asked for."""

import tarfile
from pathlib import Path

from causalvec.errors import UserError
from causalvec.evaluation.catalogue import PUBLIC_FILES, PublicFile, local_sets
from causalvec.evaluation.sets import own_pairs
from causalvec.fetch.http import download
from causalvec.files import atomic, write_json
from causalvec.settings import Settings


def fetch_sets(settings: Settings, cache: Path, labelled_sets: Path) -> None:
    """A public set that cannot be had is skipped with a note: it must not cost a run its model."""
    options, notes = settings["evaluation"], []
    for path in options["pairs"]:  # a mistake in one shows now, and not after hours of training
        own_pairs(Path(path), settings["documents"]["encoding"])
    found = local_sets(Path(options["folder"]), settings["language"]) if options["folder"] else {}
    if options["folder"] and not found:
        notes.append(f"{options['folder']} holds no labelled set for {settings['language']}.")
    for name in options["sets"]:
        if name == "cec" and name not in found:
            notes.append("Skipped cec, which states no licence: clone it, and name its folder in evaluation.folder.")
        elif name not in found:
            try:
                found[name] = [_fetched(file, options["mirror"], cache / "evaluation") for file in PUBLIC_FILES[name]]
            except UserError as error:
                notes.append(f"Skipped {name}. {error}")
    listing = {
        "public": {name: list(map(str, files)) for name, files in found.items()},
        "own": options["pairs"],
        "stamp": settings["files"],
        "notes": notes,
        "incomplete": any(name != "cec" and name not in found for name in options["sets"]),
    }
    write_json(labelled_sets, listing)


def _fetched(file: PublicFile, mirror: str, folder: Path) -> Path:
    path = folder / file.name
    downloaded = folder / Path(file.address).name if file.member else path
    download(f"{mirror.rstrip('/')}/{file.address}", downloaded, file.sha256)
    if file.member:
        with tarfile.open(downloaded) as archive, atomic(path) as partial:
            member = archive.extractfile(file.member)
            assert member, "the checksum vouches for the archive"
            partial.write_bytes(member.read())
    return path
