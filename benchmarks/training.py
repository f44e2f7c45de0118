"""The trainer against plain PyTorch, on the baseline's own pairs."""

import runpy
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Places, Row, afresh, baseline

_PAPER = {"dimensions": 200, "optimiser": "sgd", "learning_rate": 0.005}
SHIPPED = {"dimensions": 200, "optimiser": "adagrad", "learning_rate": 0.05}


def pairs_per_second(script: Path, count: int, options: dict, device_name: str, batch_size: int = 256) -> float:
    """One epoch of Max-Matching with its shuffling and packing, after as short a warm-up as the baseline's."""
    import torch

    from causalvec.training import objectives
    from causalvec.training.pairs import Pairs
    from causalvec.training.tables import TableLearner
    from causalvec.training.trainer import Schedule, prepare_device, train

    plain = runpy.run_path(str(script))
    device = prepare_device({"device": device_name, "seed": 0, "training_threads": 1})
    ids = torch.from_numpy(plain["synthetic_pairs"](count) - 1).int()
    pairs = Pairs(ids, torch.zeros_like(ids, dtype=torch.int8), torch.ones(count))
    learner = TableLearner((plain["WORDS"],) * 2, options, objectives.max_matching, objectives.Focal(0.8, 0.2, 2))
    schedule = Schedule(1, batch_size, plain["NEGATIVES"], 0)
    train(learner, pairs.take(slice(3 * batch_size)), schedule, device)
    started = time.perf_counter()
    train(learner, pairs, schedule, device)
    return count / (time.perf_counter() - started)


def _row(name: str, ours: float, theirs: float) -> Row:
    return name, f"{ours:,.0f} pairs/s", f"plain PyTorch {theirs:,.0f}", f"{ours / theirs:.1f}x"


def train_cpu(places: Places) -> Iterator[Row]:
    script, theirs = places.shared / "baselines" / "plain_torch.py", baseline(places, "plain_torch.py", "cpu", 1, 60)
    for name, count, options in (("", 400_000, SHIPPED), ("_small", 20_000, SHIPPED), ("_sgd", 400_000, _PAPER)):
        yield _row(f"train_cpu{name}", afresh(pairs_per_second, script, count, options, "cpu"), theirs)


def train_gpu(places: Places) -> Iterator[Row]:
    import torch

    from causalvec.training.trainer import GPU_BATCH_SIZE

    if not torch.cuda.is_available():
        yield "train_gpu", "not measured", "no NVIDIA GPU here", "-"
        return
    script, theirs = places.shared / "baselines" / "plain_torch.py", baseline(places, "plain_torch.py", "cuda", 1, 400)
    for name, batch_size in (("train_gpu", GPU_BATCH_SIZE), ("train_gpu_batch_256", 256)):
        yield _row(name, afresh(pairs_per_second, script, 2_000_000, SHIPPED, "cuda", batch_size), theirs)
