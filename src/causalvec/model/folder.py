"""A model as it lies on disk. docs/files.md describes the format."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from causalvec.errors import UserError
from causalvec.files import atomic, read_json, write_json

FORMAT_VERSION = 1
# Bits of a word's flags.
AS_CAUSE, AS_EFFECT, LISTED, LISTED_IF_ATTESTED = 1, 2, 4, 8


@dataclass
class Stored:
    info: dict[str, Any]
    words: list[str]
    flags: np.ndarray
    causes: np.ndarray
    effects: np.ndarray
    counts: np.ndarray  # in the corpus
    links: np.ndarray  # rows of (cause, effect, statements, documents), sorted
    forms: dict[str, str]
    patterns: list[dict[str, Any]] = field(default_factory=list)


def save(model: Stored, folder: Path, compressed: bool = False) -> None:
    """Compressed, each number of a vector takes a byte: a multiple of its row's and its column's scale."""
    if not (np.isfinite(model.causes).all() and np.isfinite(model.effects).all()):
        raise UserError("Training diverged, so no model was saved. Lower the learning_rate.")
    arrays = {"flags": model.flags, "counts": model.counts, "links": model.links}
    for name, vectors in (("causes", model.causes), ("effects", model.effects)):
        arrays |= _quantised(name, vectors) if compressed else {name: vectors.astype(np.float32, copy=False)}
    with atomic(folder) as partial:
        partial.mkdir()
        for name, array in arrays.items():
            np.save(partial / f"{name}.npy", array)
        forms = (f"{form}\t{lemma}" for form, lemma in model.forms.items())
        for name, lines in (("words.txt", model.words), ("forms.tsv", forms)):
            (partial / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
        write_json(partial / "patterns.json", model.patterns)
        write_json(partial / "model.json", {**model.info, "format_version": FORMAT_VERSION})


def _quantised(name: str, vectors: np.ndarray) -> dict[str, np.ndarray]:
    columns = np.sqrt((vectors**2).mean(axis=0)) + 1e-12
    rows = np.abs(vectors / columns).max(axis=1) / 127 + 1e-12
    return {
        name: np.round(vectors / columns / rows[:, None]).astype(np.int8),
        f"{name}_row_scales": rows.astype(np.float32),
        f"{name}_column_scales": columns.astype(np.float32),
    }


def read(folder: Path) -> Stored:
    def array(name: str) -> np.ndarray:
        return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

    def vectors(name: str) -> np.ndarray:
        if (stored := array(name)).dtype != np.int8:
            return stored
        restored = stored * array(f"{name}_column_scales")
        restored *= array(f"{name}_row_scales")[:, None]
        return restored

    def lines(name: str) -> list[str]:
        return (folder / name).read_text(encoding="utf-8").replace("\t", "\n").split("\n")[:-1]

    try:
        info = read_json(folder / "model.json")
        if info["format_version"] > FORMAT_VERSION:
            raise UserError(
                f"{folder} has format version {info['format_version']}, and this release reads up to "
                f"{FORMAT_VERSION}. Upgrade causalvec."
            )
        forms = lines("forms.tsv")
        model = Stored(
            info,
            lines("words.txt"),
            array("flags"),
            vectors("causes"),
            vectors("effects"),
            array("counts"),
            array("links"),
            dict(zip(forms[::2], forms[1::2], strict=True)),
            read_json(folder / "patterns.json"),
        )
        if not len(model.words) == len(model.flags) == len(model.causes) == len(model.effects):
            raise ValueError("its words and vectors differ in number")
    except (OSError, ValueError, KeyError, EOFError) as error:
        raise UserError(f"The model in {folder} is damaged ({error}). Copy or train it again.") from None
    return model
