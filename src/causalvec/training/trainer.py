"""The training loop, the same on CPU and GPU. It repeats exactly on a CPU, and resumes from its last epoch."""

import logging
import math
import os
import time
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import nn

from causalvec.errors import UserError
from causalvec.files import atomic
from causalvec.progress import duration
from causalvec.settings import Settings
from causalvec.training.batches import batch_count, batches
from causalvec.training.pairs import Pairs

# A scheduler sets one of these for a job that it gave a GPU.
_GPU_GRANTS = ("SLURM_JOB_GPUS", "SLURM_STEP_GPUS", "SLURM_GPUS_ON_NODE")

_PAPER_BATCH_SIZE, GPU_BATCH_SIZE, _LEAST_STEPS = 256, 4096, 100


class Learner(nn.Module):
    """An encoder, an objective and its negatives. Called on a batch, it gives the summed loss."""

    def begin_epoch(self) -> None:
        """Drop whatever was drawn at random, so that a resumed run draws the same."""

    def step(self, progress: float) -> None:
        """Apply the gradients, at this share of the way through training."""
        raise NotImplementedError

    def state(self) -> dict[str, Any]:
        return {"weights": self.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self.load_state_dict(state["weights"])


class Schedule(NamedTuple):
    epochs: int
    batch_size: int
    negatives: int
    seed: int


def prepare_device(settings: Settings) -> torch.device:
    torch.set_num_threads(settings["training_threads"])
    torch.set_flush_denormal(True)  # tiny gradients would slow a CPU many times over
    torch.manual_seed(settings["seed"])
    wanted, granted = settings["device"], any(os.environ.get(name) for name in _GPU_GRANTS)
    if wanted != "cpu" and torch.cuda.is_available():
        return torch.device("cuda")
    if wanted == "cuda" or (wanted == "auto" and granted):
        raise UserError(
            f"This job is meant to train on a GPU, but torch {torch.__version__} cannot use one. "
            "Install a CUDA build of torch (envs/cuda.yaml), or set device=cpu."
        )
    return torch.device("cpu")


def default_batch_size(pairs: int, device: torch.device) -> int:
    """A GPU spends a small step waiting for its kernels to be launched, so it takes larger ones if there are enough."""
    largest = GPU_BATCH_SIZE if device.type == "cuda" else _PAPER_BATCH_SIZE
    return max(_PAPER_BATCH_SIZE, min(largest, pairs // _LEAST_STEPS))


def train(
    learner: Learner, pairs: Pairs, schedule: Schedule, device: torch.device, checkpoint: Path | None = None
) -> list[float]:
    """Each epoch's mean loss."""
    learner.to(device).train()
    pairs, losses = pairs.to(device), []
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        learner.restore(saved["learner"])
        losses = saved["losses"]
        logging.info("Resuming after epoch %d.", len(losses))
    steps = batch_count(len(pairs.ids), schedule.batch_size, schedule.negatives)
    for epoch in range(len(losses), schedule.epochs):
        started, total = time.monotonic(), torch.zeros((), device=device)
        torch.manual_seed(hash((schedule.seed, epoch)) % 2**32)
        learner.begin_epoch()
        for step, batch in enumerate(batches(pairs, schedule.batch_size, schedule.negatives)):
            loss = learner(batch)
            loss.backward()
            learner.step((epoch + step / steps) / schedule.epochs)
            total += loss.detach()
        losses.append(total.item() / len(pairs.ids))
        if not math.isfinite(losses[-1]):
            raise UserError(f"Training diverged in epoch {epoch + 1}, so no model was saved. Lower the learning_rate.")
        if checkpoint:
            with atomic(checkpoint) as partial:
                torch.save({"learner": learner.state(), "losses": losses}, partial)
        left = (time.monotonic() - started) * (schedule.epochs - epoch - 1)
        logging.info("Epoch %d of %d: loss %.4f, %s left.", epoch + 1, schedule.epochs, losses[-1], duration(left))
    learner.eval()
    return losses
