"""Progress and time left, read from the files that jobs write, so that it works wherever they run."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from causalvec.files import read_json
from causalvec.progress import duration

_SECONDS_BETWEEN_REPORTS = 15
_STAGES = {
    "download": "Downloading the corpus",
    "cut": "Reading the corpus",
    "parse": "Parsing",
    "build_vocabulary.log": "Gathering strong pairs and triples",
    "train": "Training",
    "find_seeds.log": "Finding seeds and scoring patterns",
    "count_links.log": "Training the boosted model",
    "evaluate": "Evaluating",
    "write_report.log": "Writing the report",
}


class Watcher:
    def __init__(self, results: Path, started: float, announce_stages: bool) -> None:
        self.results, self.started = results, started
        self.waiting = dict(_STAGES) if announce_stages else {}
        self.said: set[str] = set()

    def watch(self) -> None:
        for second in range(1, sys.maxsize):
            time.sleep(1)
            with suppress(OSError, json.JSONDecodeError):
                for line in [*self.new_stages(), *(self.progress() if second % _SECONDS_BETWEEN_REPORTS == 0 else [])]:
                    print(line, file=sys.stderr)

    def new_stages(self) -> Iterator[str]:
        for log in list(self.waiting):
            path = self.results / "logs" / log
            if path.exists() and path.stat().st_mtime > self.started:
                yield f"{self.waiting.pop(log)}…"

    def progress(self) -> Iterator[str]:
        """Lines on the work in hand, where there is news."""
        listing = self.results / "shards.json"
        parses = [self.results / "parses" / f"{name}.parquet" for name in read_json(listing)["shards"]]
        finished = [path.stat().st_mtime for path in parses if path.exists()]
        lines = []
        if (new := sum(when > self.started for when in finished)) and len(finished) < len(parses):
            each = (max(finished) - max(self.started, listing.stat().st_mtime)) / new
            left = duration(each * (len(parses) - len(finished)))
            lines.append(f"  Parsed {len(finished)} of {len(parses)} shards; about {left} left.")
        for log in self.results.glob("logs/train/*.log"):
            last = log.read_text(encoding="utf-8").strip().rpartition("\n")[2]
            if log.stat().st_mtime > time.time() - _SECONDS_BETWEEN_REPORTS and last.startswith("Epoch"):
                lines.append(f"  {log.stem}: {last}")
        yield from (line for line in lines if line not in self.said)
        self.said.update(lines)
