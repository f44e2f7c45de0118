"""What the process that drives a run does around its jobs: guard the folder, show progress, say how it ended."""

import fcntl
import os
import shlex
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from causalvec.errors import UserError
from causalvec.files import read_json, remove
from causalvec.workflow.job import FAILURES
from causalvec.workflow.watcher import Watcher

REFUSED = 3  # the exit status once the cause has been given
BRIEF = "CAUSALVEC_BRIEF"  # set when Snakemake itself is kept quiet


class Console:
    def __init__(self, results: Path) -> None:
        self.results = results
        self.lock: IO | None = None
        self.started = time.time()

    def claim(self) -> None:
        """Unlike Snakemake's lock, this one goes with its process, so a killed run needs no unlocking."""
        own = self.results / ".snakemake"
        if not own.exists() and (taken := [name for name in _FOLDERS if (self.results / name).exists()]):
            raise UserError(
                f"{self.results} has a '{taken[0]}' that no run made, and would be overwritten. Choose another --out."
            )
        own.mkdir(parents=True, exist_ok=True)
        self.lock = (own / "causalvec.lock").open("w")
        try:
            fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(
                f"Another run is writing to {self.results}. Wait for it, or choose another --out."
            ) from None
        if not (self.results / ".gitignore").exists():
            (self.results / ".gitignore").write_text("# Results hold text from the corpus.\n*\n")

    def forget_incomplete(self, fetching: bool) -> None:
        """Snakemake would miss neither a deleted shard, which is no declared output, nor a set that was skipped."""
        for manifest in [*self.results.glob("manifests/*.json"), *self.results.glob("experiments/*/manifests/*.json")]:
            documents = manifest.parents[1] / "documents"
            if not all((documents / f"{shard['name']}.parquet").exists() for shard in read_json(manifest)["shards"]):
                manifest.unlink()
        sets = self.results / "labelled_sets.json"
        if fetching and sets.exists() and read_json(sets)["incomplete"]:
            sets.unlink()

    def start(self) -> None:
        remove(self.results / FAILURES)
        for pattern in (".*.partial", "*/.*.partial", "experiments/*/.*.partial", "experiments/*/*/.*.partial"):
            for abandoned in self.results.glob(pattern):
                remove(abandoned)
        watcher = Watcher(self.results, self.started, announce_stages=bool(os.environ.get(BRIEF)))
        threading.Thread(target=watcher.watch, daemon=True).start()

    def succeeded(self) -> None:
        summary = self.results / "summary.txt"
        if summary.exists() and summary.stat().st_mtime > self.started:
            print(summary_text(self.results), file=sys.stderr)
        elif os.environ.get(BRIEF):
            print(f"Done. The results are in {self.results}.", file=sys.stderr)

    def failed(self) -> None:
        with suppress(OSError):
            for message in dict.fromkeys((self.results / FAILURES).read_text(encoding="utf-8").splitlines()):
                print(f"\nError: {message}", file=sys.stderr)


# A run deletes from these what it did not make.
_FOLDERS = (
    "documents",
    "parses",
    "triples",
    "strong_pairs",
    "weighted_pairs",
    "manifests",
    "models",
    "evaluation",
    "bundled",
)


def summary_text(results: Path) -> str:
    return "\n" + (results / "summary.txt").read_text(encoding="utf-8").replace("RESULTS", shlex.quote(str(results)))
