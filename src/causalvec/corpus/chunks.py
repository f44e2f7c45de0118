"""Cutting a stream at places that its content chooses, so that an edit moves no distant boundary."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import Any, TypeVar

Item = TypeVar("Item")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:12]


def content_defined_chunks(
    items: Iterable[Item], cap: int, size: Callable[[Item], int], rank: Callable[[Item], Any]
) -> Iterator[list[Item]]:
    """Runs of at most `cap` in size, but for a single larger item.

    Each ends at the lowest-ranked item of those that leave it at least half full. An edit shifts
    that window a little, and the lowest item in it nearly always stays the same.
    """
    waiting: list[Item] = []
    sizes: list[int] = []
    total = 0
    for item in items:
        waiting.append(item)
        sizes.append(size(item))
        total += sizes[-1]
        while total > cap:
            filled = [so_far for so_far in accumulate(sizes) if so_far <= cap]
            window = [index for index, so_far in enumerate(filled) if so_far * 2 >= cap]
            end = 1 + min(window, key=lambda index: rank(waiting[index]), default=max(len(filled) - 1, 0))
            yield waiting[:end]
            total -= sum(sizes[:end])
            del waiting[:end], sizes[:end]
    if waiting:
        yield waiting
