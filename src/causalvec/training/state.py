"""A training job's own folder. It is no declared output, so it outlives a kill and a retry."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from causalvec.files import remove
from causalvec.spill import scratch_folder


class Workspace(NamedTuple):
    checkpoints: Path  # kept until the model is saved
    scratch: Path


@contextmanager
def workspace(state: Path, stage: str, inputs: Iterable[Path]) -> Iterator[Workspace]:
    """Checkpoints of other settings, code or inputs are dropped. `stage` is the rule's param."""
    stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in inputs]
    checkpoints = state / hashlib.sha256(json.dumps([stage, stamps]).encode()).hexdigest()[:12]
    for other in set(state.glob("*")) - {checkpoints}:
        remove(other)
    checkpoints.mkdir(parents=True, exist_ok=True)
    with scratch_folder(checkpoints) as scratch:
        yield Workspace(checkpoints, scratch)
    remove(state)
