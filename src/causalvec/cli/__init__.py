"""The causalvec command. Each command imports what it needs, so that a query starts at once."""

import importlib
import io
import os
import sys

from causalvec.cli.arguments import parse
from causalvec.errors import UserError


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = parse(sys.argv[1:] if argv is None else argv)
    module, name = arguments.function.split(":")
    if module == "ask":  # starting a thread on every core would take longer than the answer
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = getattr(importlib.import_module(f"causalvec.cli.{module}"), name)(arguments)
        sys.stdout.flush()
        return status or 0
    except BrokenPipeError:  # the reader, such as head, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (UserError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
