"""A model as it lies on disk. docs/files.md describes the format."""

import zipfile
import zlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from causalvec.errors import UserError
from causalvec.files import atomic, read_json, write_json

FORMAT_VERSION = 1
# Bits of a word's flags.
AS_CAUSE, AS_EFFECT, LISTED_AS_CAUSE, LISTED_AS_EFFECT, LISTED_IF_ATTESTED = 1, 2, 4, 8, 16
LISTED = LISTED_AS_CAUSE | LISTED_AS_EFFECT
UNKNOWN = -1
STATEMENTS_TO_OFFER = 2  # a ranking offers a rare word only where the corpus repeats the link
_TABLES = ("causes", "effects")
_PAIRS_AT_ONCE = 2048  # their vectors stay in the processor's cache


@dataclass
class Stored:
    info: dict[str, Any]
    words: list[str]
    flags: np.ndarray
    counts: np.ndarray  # in the corpus
    causes: np.ndarray
    effects: np.ndarray
    topics: np.ndarray  # directions for scoring phrases; only the anchored model's have columns
    links: np.ndarray  # four rows: cause, effect, statements and documents, sorted by the first two
    forms: dict[str, str]
    patterns: list[dict[str, Any]] = field(default_factory=list)
    seeds: list[dict[str, Any]] = field(default_factory=list)

    @cached_property
    def total_count(self) -> int:
        return int(self.counts.sum(dtype=np.int64))

    def scores(self, causes: np.ndarray, effects: np.ndarray) -> np.ndarray:
        """Eq. 1 for pairs of rows, and nan where a word is UNKNOWN or has no vector on its side."""
        known = (causes != UNKNOWN) & (effects != UNKNOWN)
        known &= (self.flags[causes] & AS_CAUSE > 0) & (self.flags[effects] & AS_EFFECT > 0)
        scores = np.empty(len(causes), np.float32)
        if self.info["model"] == "lookup":
            scores[:] = self.stated(causes, effects)[0]
        else:
            for start in range(0, len(causes), _PAIRS_AT_ONCE):
                part = slice(start, start + _PAIRS_AT_ONCE)
                scores[part] = np.vecdot(self.causes.take(causes[part], 0), self.effects.take(effects[part], 0))
        return np.where(known, scores, np.nan)

    def stated(self, causes: np.ndarray, effects: np.ndarray) -> np.ndarray:
        """Two rows: in how many statements, and in how many documents, the corpus links each pair."""
        counts = np.zeros((2, len(causes)), np.int64)
        if self.links.size:
            causes = causes.astype(self.links.dtype)
            low, end = (np.searchsorted(self.links[0], causes, side) for side in ("left", "right"))
            high, last = end, self.links.shape[1] - 1
            while (low < high).any():  # a binary search within each cause's links
                middle = (low + high) // 2
                beyond = (self.links[1, np.minimum(middle, last)] < effects) & (low < high)
                low, high = np.where(beyond, middle + 1, low), np.where(beyond, high, middle)
            found = (low < end) & (self.links[1, np.minimum(low, last)] == effects)
            counts[:, found] = self.links[2:, low[found]]
        return counts

    def links_of(self, rows: np.ndarray, side: int) -> np.ndarray:
        """The links that have one of these words on this side."""
        if side == AS_EFFECT:
            return self.links[:, np.concatenate([np.flatnonzero(self.links[1] == row) for row in rows.tolist()])]
        bounds = np.searchsorted(self.links[0], np.add.outer(rows, [0, 1]).astype(self.links.dtype))
        return np.hstack([self.links[:, start:end] for start, end in bounds])


def save(model: Stored, folder: Path, compressed: bool = False) -> None:
    """Compressed, each number of a vector takes a byte: a multiple of its row's and its column's scale.

    Each number of a topic takes a byte, or compressed, half of one.
    """
    tables = {name: getattr(model, name).astype(np.float32, copy=False) for name in _TABLES}
    if not all(np.isfinite(table).all() for table in (*tables.values(), model.topics)):
        raise UserError("Training diverged, so no model was saved. Lower the learning_rate.")
    arrays = {"flags": model.flags, "counts": model.counts, "topics": _directions(model.topics, compressed)}
    for name, table in tables.items():
        arrays |= _quantised(name, table) if compressed else {name: table}
    with atomic(folder) as partial:
        partial.mkdir()
        for name, array in arrays.items():
            np.save(partial / f"{name}.npy", array)
        if compressed:
            np.savez_compressed(partial / "links.npz", links=_byte_planes(model.links))
        else:
            np.save(partial / "links.npy", model.links)
        forms = (f"{form}\t{lemma}" for form, lemma in model.forms.items())
        for name, lines in (("words.txt", model.words), ("forms.tsv", forms)):
            (partial / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
        write_json(partial / "patterns.json", model.patterns)
        write_json(partial / "seeds.json", model.seeds)
        write_json(partial / "model.json", {**model.info, "format_version": FORMAT_VERSION, "compressed": compressed})


def _quantised(name: str, vectors: np.ndarray) -> dict[str, np.ndarray]:
    columns = np.sqrt((vectors**2).mean(axis=0)) + 1e-12
    rows = np.abs(vectors / columns).max(axis=1, initial=0) / 127 + 1e-12
    return {
        name: np.round(vectors / columns / rows[:, None]).astype(np.int8),
        f"{name}_row_scales": rows.astype(np.float32),
        f"{name}_column_scales": columns.astype(np.float32),
    }


def _directions(vectors: np.ndarray, packed: bool) -> np.ndarray:
    peaks = np.abs(vectors, dtype=np.float32).max(axis=1, initial=1e-12, keepdims=True)
    steps = np.round(vectors / peaks * (7 if packed else 127)).astype(np.int8)
    if not packed:
        return steps
    first, second = np.hsplit(steps, 2)
    return first << 4 | second & 15


def _unpacked(directions: np.ndarray) -> np.ndarray:
    return np.hstack([directions >> 4, directions << 4 >> 4])


def _byte_planes(links: np.ndarray) -> np.ndarray:
    """Words as steps from the last link's, and like bytes together: both help them deflate."""
    steps = np.vstack([np.diff(links[:2], prepend=0), links[2:]]).astype("<i4")
    return np.ascontiguousarray(steps[..., None].view(np.uint8).transpose(2, 0, 1))


def _from_byte_planes(planes: np.ndarray) -> np.ndarray:
    links = np.stack(list(planes), axis=-1).view("<i4")[..., 0]
    np.cumsum(links[:2], axis=1, dtype=np.int32, out=links[:2])
    return links


def read(folder: Path) -> Stored:
    def array(name: str) -> np.ndarray:
        return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

    def table(name: str) -> np.ndarray:
        if not info["compressed"]:
            return array(name)
        restored = array(name) * array(f"{name}_column_scales")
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
            info=info,
            words=lines("words.txt"),
            flags=array("flags"),
            counts=array("counts"),
            causes=table("causes"),
            effects=table("effects"),
            topics=_unpacked(array("topics")) if info["compressed"] else array("topics"),
            links=_from_byte_planes(np.load(folder / "links.npz")["links"]) if info["compressed"] else array("links"),
            forms=dict(zip(forms[::2], forms[1::2], strict=True)),
            patterns=read_json(folder / "patterns.json"),
            seeds=read_json(folder / "seeds.json"),
        )
        if not len(model.words) == len(model.flags) == len(model.causes) == len(model.effects):
            raise ValueError("its words and vectors differ in number")
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise UserError(f"The model in {folder} is damaged ({error}). Copy or train it again.") from None
    return model
