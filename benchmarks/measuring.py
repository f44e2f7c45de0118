"""What the measures share."""

import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

CACHE = Path("~/.cache/causalvec").expanduser()
CAUSALVEC = [sys.executable, "-m", "causalvec"]
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}

Row = tuple[str, str, str, str]  # name, our figure, what it is set against, ratio


class Places(NamedTuple):
    shared: Path
    work: Path


def afresh(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call it in a new process, on one thread, so that no cache is warm."""
    with patch.dict(os.environ, _ONE_THREAD), ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def baseline(places: Places, script: str, *arguments: Any) -> float:
    """The rate that a baseline prints."""
    command = [sys.executable, str(places.shared / "baselines" / script), *map(str, arguments)]
    return float(subprocess.check_output(command, text=True, env=os.environ | _ONE_THREAD).split()[0])


def seconds(function: Callable[[], Any], repeats: int = 1) -> float:
    """The median."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        function()
        times.append(time.perf_counter() - started)
    return sorted(times)[repeats // 2]


def command_seconds(*arguments: Any, repeats: int = 1, cwd: Path | None = None) -> float:
    def run() -> None:
        done = subprocess.run([*CAUSALVEC, *map(str, arguments)], cwd=cwd, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr[-3000:])

    return seconds(run, repeats)


def against_limit(name: str, taken: float, limit: float) -> Row:
    """The ratio is above 1 when the time is within its limit."""
    return name, f"{taken:.2f} s", f"limit {limit:g} s", f"{limit / taken:.2f}x"
