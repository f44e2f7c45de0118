"""Checks and times the trainer on a GPU. It needs only torch, numpy, pandas and pyarrow, and nothing installed.

python benchmarks/gpu_check.py [--baseline plain_torch.py] [--pairs N] [--device cpu]
"""

import subprocess
import sys
import time
import warnings
from argparse import ArgumentParser
from pathlib import Path

import torch

sys.path.insert(0, str(Path(__file__).parents[1] / "src"))
sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.training import SHIPPED, pairs_per_second
from causalvec.training import objectives
from causalvec.training.anchored import BATCH_SIZE, NEGATIVES, AnchoredLearner, AnchorMap, Encoder
from causalvec.training.pairs import PADDING, Pairs
from causalvec.training.tables import TableLearner
from causalvec.training.trainer import GPU_BATCH_SIZE, Schedule, default_batch_size, prepare_device, train

WORDS, CAUSES, EPOCHS, TOLERANCE = 4000, 1000, 2, 0.02


def planted_pairs(count: int) -> Pairs:
    """Word i causes word CAUSES + i, among up to three random words on each side."""
    ids = torch.randint(WORDS, (count, 2, 4), dtype=torch.int32)
    ids[:, :, 0] = torch.randint(CAUSES, (count, 1)) + torch.tensor([0, CAUSES])
    ids.masked_fill_(torch.arange(4) >= torch.randint(1, 5, (count, 2, 1)), PADDING)
    return Pairs(ids, torch.zeros_like(ids, dtype=torch.int8), torch.ones(count))


def quality(model: str, count: int, device_name: str) -> tuple[float, float, int, int]:
    """The share of causes whose own effect scores best; pairs a second; waits for the device; and steps."""
    device = prepare_device({"device": device_name, "seed": 0, "training_threads": 1})
    pairs, ids = planted_pairs(count), torch.arange(2 * CAUSES, device=device)
    if model == "anchored":
        encoder = Encoder(
            AnchorMap(torch.randn(WORDS, 300) / 17, 256, 66, 0.2), 66, torch.ones(WORDS), torch.ones(WORDS) / 20
        )
        noise = pairs._replace(ids=pairs.ids.where(pairs.ids == PADDING, torch.randint_like(pairs.ids, WORDS)))
        options = {"learning_rate": 0.003, "reversed_weight": 0.5, "non_causal_weight": 0.8}
        learner, schedule = AnchoredLearner(encoder, options, noise), Schedule(EPOCHS, BATCH_SIZE, NEGATIVES, 0)
    else:
        learner = TableLearner((WORDS, WORDS), SHIPPED, getattr(objectives, model), objectives.Focal(0.8, 0.2, 2))
        schedule = Schedule(EPOCHS, default_batch_size(count, device), 10, 0)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        if device.type == "cuda":
            torch.cuda.set_sync_debug_mode("warn")
        started = time.perf_counter()
        train(learner, pairs, schedule, device)
        rate = EPOCHS * count / (time.perf_counter() - started)
        if device.type == "cuda":
            torch.cuda.set_sync_debug_mode("default")
    with torch.no_grad():
        vectors = (
            encoder(ids[None])[0].split(32, dim=1)
            if model == "anchored"
            else (learner.causes(ids), learner.effects(ids))
        )
        found = (vectors[0][:CAUSES] @ vectors[1][CAUSES:].T).argmax(dim=1) == ids[:CAUSES]
    waits = sum("synchroniz" in str(warning.message) for warning in caught)
    return found.float().mean().item(), rate, waits, EPOCHS * count // schedule.batch_size


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path)
    parser.add_argument("--pairs", type=int, default=420_000)
    parser.add_argument("--device", default="cuda")
    arguments, failed = parser.parse_args(), False
    for model in ("max_matching", "attentive_matching", "anchored"):
        found, rate, waits, steps = quality(model, arguments.pairs, arguments.device)
        on_cpu, cpu_rate, _, _ = quality(model, arguments.pairs, "cpu")
        good = found >= max(on_cpu - TOLERANCE, 0.5) and waits < steps / 2
        failed |= not good
        print(
            f"{model}: {found:.1%} recovered (CPU {on_cpu:.1%}), {rate:,.0f} pairs/s (CPU {cpu_rate:,.0f}), "
            f"{waits} waits in {steps} steps: {'ok' if good else 'FAILED'}"
        )
    if arguments.baseline:
        command = [sys.executable, arguments.baseline, arguments.device, "1", "400"]
        theirs = float(subprocess.check_output(command).split()[0])
        for size in (256, GPU_BATCH_SIZE):
            ours = pairs_per_second(arguments.baseline, 5 * arguments.pairs, SHIPPED, arguments.device, size)
            print(f"batch {size}: {ours:,.0f} pairs/s, plain PyTorch {theirs:,.0f}: {ours / theirs:.1f}x")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
