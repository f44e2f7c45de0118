"""The anchored model: each word's vectors are a learned map of its anchor, so evidence reaches its neighbours."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from causalvec.settings import Settings
from causalvec.training.batches import Batch, Side, batches
from causalvec.training.pairs import PADDING, Pairs
from causalvec.training.tables import FreeTable
from causalvec.training.trainer import Learner

BATCH_SIZE, NEGATIVES = 256, 15
_WEIGHT_DECAY, _REVERSED_TENDENCY_WEIGHT = 0.05, 2
_LARGEST_SCORE = 30.0  # keeps exp finite


class Parts(NamedTuple):
    """What an encoder gives for each word."""

    cause: Tensor
    effect: Tensor
    tendencies: Tensor  # logits of its being a cause, and an effect, of anything

    @classmethod
    def of(cls, vectors: Tensor) -> "Parts":
        dimensions = vectors.shape[-1] // 2 - 1
        return cls(*vectors.split([dimensions, dimensions, 2], dim=-1))


class AnchorMap(nn.Module):
    anchors: Tensor

    def __init__(self, anchors: Tensor, hidden: int, width: int, dropout: float) -> None:
        super().__init__()
        self.register_buffer("anchors", anchors, persistent=False)
        self.direct, self.dropout = nn.Linear(anchors.shape[1], width), dropout
        self.deep = nn.Sequential(nn.Linear(anchors.shape[1], hidden), nn.ReLU(), nn.Linear(hidden, width, bias=False))
        self.scale = anchors.shape[1] ** 0.5 / 4

    def forward(self, ids: Tensor) -> Tensor:
        anchors = self.anchors[ids]
        if self.training:
            # One mask serves a place in every group: drawing random numbers would cost as much as the map.
            anchors *= (torch.rand_like(anchors[:1]) >= self.dropout) * (self.scale / (1 - self.dropout))
        else:
            anchors *= self.scale
        rows = anchors.flatten(0, -2)
        if (
            rows.is_cpu and torch.backends.mkldnn.is_available()
        ):  # on AMD processors, torch's default runs at half speed
            rows = rows.to_mkldnn()
        return (self.direct(rows).to_dense() + self.deep(rows).to_dense()).view(*ids.shape, -1)


class Frozen(nn.Module):
    """The vectors of a model that was trained before."""

    vectors: Tensor

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors, persistent=False)

    def forward(self, ids: Tensor) -> Tensor:
        return self.vectors[ids]


class Encoder(nn.Module):
    """A base that words share, plus a free residual for some of them."""

    residual_rows: Tensor

    def __init__(self, base: nn.Module, width: int, caution: Tensor, rates: Tensor) -> None:
        """`caution` is the squared gradient that each word counts as having seen. Infinity means no residual."""
        super().__init__()
        free = caution.isfinite()
        self.base, self.residuals = base, FreeTable(torch.zeros(int(free.sum()) + 1, width), 1, True)
        self.residuals.squares[0], self.residuals.squares[1:] = torch.inf, caution[free]
        self.residuals.rates[1:] = rates[free]
        self.register_buffer("residual_rows", free.cumsum(0) * free, persistent=False)

    def forward(self, ids: Tensor) -> Tensor:
        return self.base(ids) + self.residuals(self.residual_rows[ids])


class Phrases(NamedTuple):
    """One side of a batch."""

    words: Parts  # group × packed word
    shares: Tensor  # group × pair × packed word: each phrase's shares sum to 1, and fall with hops from its head


def word_shares(batch: Batch, index: int, side: Side) -> Tensor:
    ids, hops = batch.pairs.ids[:, index], batch.pairs.hops[:, index]
    weights = torch.exp(-hops.float()) * (ids != PADDING)
    weights = (weights / weights.sum(dim=1, keepdim=True).clamp(min=1e-9)).view(side.places.shape)
    return weights.new_zeros((*weights.shape[:2], side.ids.shape[1])).scatter_add_(2, side.places, weights)


def soft_maximum(causes: Phrases, effects: Phrases) -> Tensor:
    """Group × cause phrase × effect phrase: the log of the mean exponential score of their word pairs."""
    scores = (causes.words.cause @ effects.words.effect.mT).clamp(-_LARGEST_SCORE, _LARGEST_SCORE)
    return (causes.shares @ scores.exp() @ effects.shares.mT + 1e-20).log()


def own(scores: Tensor) -> Tensor:
    return scores.diagonal(dim1=1, dim2=2).flatten()


def tendency(causes: Phrases, effects: Phrases) -> Tensor:
    """For each pair, the logit that its phrases are a cause and an effect at all, whether or not of each other."""
    return (
        causes.shares @ causes.words.tendencies[..., :1] + effects.shares @ effects.words.tendencies[..., 1:]
    ).flatten()


class AnchoredLearner(Learner):
    """Shuffled pairs teach what goes with what, non-causal triples what can be a cause, and reversed pairs the way."""

    def __init__(self, encoder: Encoder, options: Settings, non_causal: Pairs | None) -> None:
        super().__init__()
        self.encoder, self.options, self.non_causal = encoder, options, non_causal
        learned = list(self.parameters())  # none after a warm start
        self.optimisers = [torch.optim.AdamW(learned, weight_decay=_WEIGHT_DECAY, fused=True)] if learned else []
        self.begin_epoch()

    def begin_epoch(self) -> None:
        self.non_causal_batches = self._endless()

    def _endless(self) -> Iterator[Batch]:
        while self.non_causal:
            self.non_causal = self.non_causal.to(self.encoder.residual_rows.device)
            yield from batches(self.non_causal, BATCH_SIZE, NEGATIVES)

    def phrases(self, batch: Batch) -> tuple[Phrases, Phrases]:
        sides = (batch.causes, batch.effects)
        vectors = self.encoder(torch.cat([side.ids for side in sides], dim=1).clamp(min=0))
        causes, effects = (
            Phrases(Parts.of(own_vectors), word_shares(batch, index, sides[index]))
            for index, own_vectors in enumerate(vectors.split([side.ids.shape[1] for side in sides], dim=1))
        )
        return causes, effects

    def forward(self, batch: Batch) -> Tensor:
        options, weights = self.options, batch.pairs.weights
        causes, effects = self.phrases(batch)
        scores = soft_maximum(causes, effects)
        stated, backward = own(scores), own(soft_maximum(effects, causes))
        shuffled = (softplus(scores).sum(dim=2).flatten() - softplus(stated)) / NEGATIVES
        loss = weights @ (softplus(-stated) + shuffled + options["reversed_weight"] * softplus(backward - stated))

        sureness = weights**2  # doubtful pairs would blur which words are causes at all
        forward, backward = tendency(causes, effects), tendency(effects, causes)
        loss += sureness @ (softplus(-forward) + _REVERSED_TENDENCY_WEIGHT * softplus(backward - forward))

        if other := next(self.non_causal_batches, None):
            phrases, shares = self.phrases(other), other.pairs.weights / other.pairs.weights.sum()
            loss += options["non_causal_weight"] * weights.sum() * (shares @ softplus(own(soft_maximum(*phrases))))
            loss += sureness.sum() * (shares @ softplus(tendency(*phrases)))
        return loss

    def step(self, progress: float) -> None:
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = self.options["learning_rate"] * (1 - progress)
            optimiser.step()
            optimiser.zero_grad()
        self.encoder.residuals.step()

    def state(self) -> dict[str, Any]:
        return {**super().state(), "optimisers": [optimiser.state_dict() for optimiser in self.optimisers]}

    def restore(self, state: dict[str, Any]) -> None:
        super().restore(state)
        for optimiser, saved in zip(self.optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
