"""The papers' encoder: a free vector for each cause word and each effect word."""

import math

import torch
from torch import Tensor, nn

from causalvec.training.batches import Batch
from causalvec.training.objectives import Focal, Matching, matching_loss
from causalvec.training.trainer import Learner


class FreeTable(nn.Module):
    """Updates only the rows that a step looked up, by gradient descent or row-wise Adagrad."""

    vectors: Tensor
    squares: Tensor
    rates: Tensor

    def __init__(self, vectors: Tensor, learning_rate: float, adagrad: bool) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors)
        self.register_buffer("squares", torch.full((len(vectors),), 1e-10))
        self.register_buffer("rates", torch.full((len(vectors),), float(learning_rate)), persistent=False)
        self.adagrad = adagrad
        self.looked_up: list[tuple[Tensor, Tensor]] = []

    def forward(self, ids: Tensor) -> Tensor:
        # Padding reads row 0; the losses mask it, so its gradient is zero.
        rows = ids.flatten().clamp(min=0).long()
        found = self.vectors.index_select(0, rows)
        if torch.is_grad_enabled():
            self.looked_up.append((rows, found.requires_grad_()))
        return found.view(*ids.shape, -1)

    def step(self) -> None:
        for rows, found in self.looked_up:
            gradient = found.grad
            assert gradient is not None
            steps = -self.rates[rows]
            if self.adagrad:
                self.squares.index_add_(0, rows, torch.linalg.vector_norm(gradient, dim=1) ** 2 / gradient.shape[1])
                steps *= self.squares[rows].rsqrt_()
            self.vectors.index_add_(0, rows, gradient.mul_(steps[:, None]))
        self.looked_up.clear()


class TableLearner(Learner):
    def __init__(self, sizes: tuple[int, int], options: dict, matching: Matching, loss: Focal) -> None:
        super().__init__()
        spread, adagrad = 0.01 / math.sqrt(options["dimensions"]), options["optimiser"] == "adagrad"
        self.causes, self.effects = (
            FreeTable(torch.randn(size, options["dimensions"]) * spread, options["learning_rate"], adagrad)
            for size in sizes
        )
        self.matching, self.focal = matching, loss

    def forward(self, batch: Batch) -> Tensor:
        causes, effects = self.causes(batch.causes.ids), self.effects(batch.effects.ids)
        return matching_loss(causes, effects, batch, self.matching, self.focal)

    def step(self, progress: float) -> None:
        self.causes.step()
        self.effects.step()
