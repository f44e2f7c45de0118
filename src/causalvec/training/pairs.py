"""Phrase pairs as padded arrays of word ids, memory-mapped so that their number is not limited by memory."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import torch

from causalvec.pairs.table import WordFilter, phrase_words

PADDING = -1


class Pairs(NamedTuple):
    ids: torch.Tensor  # pair × (cause, effect) × word; words come first, then PADDING
    hops: torch.Tensor
    weights: torch.Tensor

    def take(self, rows: torch.Tensor | slice) -> "Pairs":
        return Pairs(*(column[rows] for column in self))

    def to(self, device: torch.device) -> "Pairs":
        return Pairs(*(column.to(device) for column in self))

    def reversed(self) -> "Pairs":
        return Pairs(self.ids.flip(1), self.hops.flip(1), self.weights)


def padded(table: pa.Table, keep: WordFilter) -> Pairs:
    """The pairs that keep a word on both sides."""
    shape = (len(table), 2, keep.max_words)
    ids, hops = np.full(shape, PADDING, np.int32), np.zeros(shape, np.int8)
    for index, side in enumerate(("cause", "effect")):
        words = phrase_words(table, side, keep)
        ids[words.rows, index, words.places], hops[words.rows, index, words.places] = words.ids, words.hops
    whole = (ids[:, :, 0] != PADDING).all(axis=1) & (table["weight"].to_numpy() > 0)
    return Pairs(*(torch.from_numpy(column[whole]) for column in (ids, hops, table["weight"].to_numpy())))


def mapped(parts: Iterable[Pairs], folder: Path) -> Pairs | None:
    """All the parts as one, backed by files in a new folder. None if there are no pairs."""
    folder.mkdir(parents=True)
    count = 0
    for part in parts:
        count += len(part.ids)
        for name, column in part._asdict().items():
            with (folder / name).open("ab") as file:
                file.write(column.numpy().tobytes())
    if not count:
        return None
    columns = (
        np.memmap(folder / name, column.numpy().dtype, "c", shape=(count, *column.shape[1:]))
        for name, column in part._asdict().items()
    )
    return Pairs(*map(torch.from_numpy, columns))
