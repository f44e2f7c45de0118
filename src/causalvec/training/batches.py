"""Batches with shared negatives.

Pairs are shuffled into groups, and each group's words are packed end to end. One score matrix then serves a whole
group: its diagonal blocks are the positives, and the other blocks pair each cause phrase with random effect phrases,
which is the papers' negative sample.
"""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor

from causalvec.training.pairs import PADDING, Pairs

_PAIRS_AT_ONCE = 1 << 16  # the device waits for the host once for this many


class Side(NamedTuple):
    ids: Tensor  # group × packed word
    owners: Tensor  # group × packed word: the pair within the group, or PADDING
    places: Tensor  # group × pair × word: where the word lies in its group

    def cut(self, groups: slice, width: int) -> "Side":
        return Side(self.ids[groups, :width], self.owners[groups, :width], self.places[groups])


class Batch(NamedTuple):
    pairs: Pairs  # group by group; a pair of no words and no weight fills the last
    causes: Side
    effects: Side

    def own_scores(self, scores: Tensor) -> Tensor:
        """The diagonal blocks of the groups' score matrices, as pair × cause word × effect word."""
        places = self.causes.places[..., None] * scores.shape[2] + self.effects.places[..., None, :]
        return scores.flatten(1).gather(1, places.flatten(1)).view(-1, *places.shape[2:])

    def crossed(self) -> Tensor:
        """Which scores are between words of different pairs."""
        causes, effects = self.causes.owners[:, :, None], self.effects.owners[:, None, :]
        return (causes != effects) & (causes != PADDING) & (effects != PADDING)


def batch_count(pairs: int, batch_size: int, negatives: int) -> int:
    return -(-pairs // _rounded_size(batch_size, negatives + 1))


def _rounded_size(batch_size: int, group_size: int) -> int:
    return max(1, batch_size // group_size) * group_size


def batches(pairs: Pairs, batch_size: int, negatives: int) -> Iterator[Batch]:
    """Every pair once, in an order drawn from torch's generator."""
    group_size = negatives + 1
    batch_size = _rounded_size(batch_size, group_size)
    order = torch.randperm(len(pairs.ids), device=pairs.ids.device)
    for rows in order.split(_rounded_size(_PAIRS_AT_ONCE, batch_size)):
        yield from _chunk_batches(pairs.take(rows), batch_size // group_size, group_size)


def _chunk_batches(pairs: Pairs, groups_per_batch: int, group_size: int) -> Iterator[Batch]:
    missing = -len(pairs.ids) % group_size
    filled = (
        torch.cat([column, column.new_full((missing, *column.shape[1:]), filler)]).unflatten(0, (-1, group_size))
        for column, filler in zip(pairs, (PADDING, 0, 0), strict=True)
    )
    groups = Pairs(*filled)
    sizes = (groups.ids != PADDING).sum(dim=(1, 3))
    # Groups of like size share a batch, so that little of it is padding.
    order = torch.argsort(sizes[:, 0] // 6 * 4096 + sizes[:, 1], stable=True)
    groups, widths = groups.take(order), sizes[order].tolist()
    causes, effects = (_pack(groups.ids[:, :, side], max(width[side] for width in widths)) for side in (0, 1))
    for batch in torch.randperm(-(-len(widths) // groups_per_batch)).tolist():
        chosen = slice(batch * groups_per_batch, (batch + 1) * groups_per_batch)
        cause_width, effect_width = map(max, zip(*widths[chosen], strict=True))
        own = Pairs(*(column[chosen].flatten(0, 1) for column in groups))
        yield Batch(own, causes.cut(chosen, cause_width), effects.cut(chosen, effect_width))


def _pack(ids: Tensor, width: int) -> Side:
    real = ids != PADDING
    places = real.flatten(1).cumsum(1) - 1
    targets = places.masked_fill(~real.flatten(1), width)  # padding goes to a spare column
    owners = torch.arange(ids.shape[1], device=ids.device)[:, None].expand(ids.shape)

    def packed(values: Tensor) -> Tensor:
        return values.new_full((len(ids), width + 1), PADDING).scatter_(1, targets, values.flatten(1))

    return Side(packed(ids.long()), packed(owners.to(torch.int16)), places.view(ids.shape))
