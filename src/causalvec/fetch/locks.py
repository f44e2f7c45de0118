"""Taking turns when several runs share one cache."""

from pathlib import Path

from filelock import BaseFileLock, FileLock


def lock_for(target: Path) -> BaseFileLock:
    """The system frees this lock when its holder dies, so a killed run never blocks the next."""
    target.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(target.with_name(f".{target.name}.lock"))
