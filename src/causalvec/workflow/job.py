"""Calling a stage's function with a rule's arguments, and telling the user when it fails."""

import errno
import importlib
import json
import logging
import re
import resource
import sys
import traceback
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

from causalvec.errors import UserError

FAILURES = Path("logs") / "failures.txt"
# How Arrow and DuckDB, numpy and torch say it.
_NO_SPACE = re.compile(r"No space left|requested and \d+ written|file write failed")


def run_job(stage_json: str, arguments_json: str, log: str) -> int:
    """The function takes `settings`, then those of the rule's inputs, outputs and extras that it names."""
    stage, arguments = json.loads(stage_json), {**json.loads(arguments_json), "stage": stage_json}
    logging.basicConfig(filename=log, filemode="w", encoding="utf-8", level=logging.INFO, format="%(message)s")
    logging.captureWarnings(True)
    try:
        module, name = stage["function"].split(":")
        function = getattr(importlib.import_module(f"causalvec.{module}"), name)
        hints = get_type_hints(function)
        function(
            stage["settings"], **{key: _typed(value, hints[key]) for key, value in arguments.items() if key in hints}
        )
    except Exception as error:
        logging.error("The job failed.\n%s%s", "".join(traceback.format_tb(error.__traceback__)), _without_text(error))
        message = _explanation(error, Path(log).absolute())
        try:
            with FAILURES.open("a", encoding="utf-8") as failures:
                print(message, file=failures)
        except OSError:
            print(f"Error: {message}", file=sys.stderr)
        return 1
    kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    logging.info("Peak memory: %d MB.", kilobytes / 1024)  # Snakemake's benchmark samples too seldom to see it
    return 0


def _typed(value: Any, hint: Any) -> Any:
    if hint == Path | None and not value:
        return None
    if hint in (Path, Path | None):
        return Path(value)
    return list(map(Path, value)) if get_origin(hint) is list and get_args(hint) == (Path,) else value


def _explanation(error: Exception, log: Path) -> str:
    if isinstance(error, UserError):
        return str(error)
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or _NO_SPACE.search(str(error)):
        return "The disk is full. Free some space and run the same command again: finished work is kept."
    return f"A job stopped on {type(error).__name__}. {log} has the details."


def _without_text(error: Exception) -> str:
    """A library's message may quote the value that it choked on, and logs must hold none of the corpus."""
    message = str(error) if isinstance(error, UserError | OSError) else re.sub(r"""(?s)["'].*["']""", "…", str(error))
    return f"{type(error).__name__}: {message}"
