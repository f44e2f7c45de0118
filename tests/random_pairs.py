"""Phrase pairs for the trainer's tests."""

from typing import NamedTuple

import torch

from causalvec.training.pairs import PADDING, Pairs


class Pair(NamedTuple):
    causes: list
    effects: list
    cause_hops: list
    effect_hops: list
    weight: float


def random_pairs(count, words, seed, longest=4):
    torch.manual_seed(seed)
    lengths = torch.randint(1, longest + 1, (count, 2, 1))
    ids = torch.randint(words, (count, 2, longest)).masked_fill(torch.arange(longest) >= lengths, PADDING)
    hops = torch.randint(2, ids.shape).sort().values
    return Pairs(ids.int(), hops.to(torch.int8), 0.5 + torch.rand(count) / 2)


def phrases_of(batch, group_size):
    """The batch as groups of plain pairs, without padding."""
    pairs = []
    for ids, hops, weight in zip(*batch.pairs, strict=True):
        real = ids != PADDING
        pairs.append(
            Pair(*(column[side][real[side]].tolist() for column in (ids, hops) for side in (0, 1)), weight.item())
        )
    groups = [pairs[start : start + group_size] for start in range(0, len(pairs), group_size)]
    return [[pair for pair in group if pair.causes] for group in groups]
