"""Choosing the model that answers, and printing rows for people or programs."""

import json
import math
import re
import sys
import unicodedata
from collections.abc import Iterable
from typing import Any

from causalvec.locations import BUNDLED
from causalvec.model.locate import load_model, nearest_results
from causalvec.model.queries import Model

_HAN = re.compile(r"[\u3400-\u9fff]")
# Corpus text must not drive the terminal.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def answering_model(named: str | None, chinese: bool = False) -> Model:
    """The one named; else the results here; else a bundled model."""
    model = load_model(named or nearest_results() or ("zh" if chinese else "en"))
    where = f"bundled {model.language}" if model.folder.parent == BUNDLED else model.folder
    print(f"Model: {where}", file=sys.stderr)
    return model


def has_chinese(*texts: str) -> bool:
    return any(map(_HAN.search, texts))


def plain(value: Any) -> str:
    return f"{value:.2f}" if isinstance(value, float) else _CONTROLS.sub(" ", str(value))


def print_json(rows: Iterable[dict[str, Any]]) -> None:
    for row in rows:
        valid = {key: None if isinstance(v, float) and math.isnan(v) else v for key, v in row.items()}
        print(json.dumps(valid, ensure_ascii=False))


def print_rows(rows: list[dict[str, Any]], as_json: bool) -> None:
    """Aligned columns. Their names go to standard error, so that a pipe gets only data."""
    if as_json or not rows:
        return print_json(rows)
    lines = [list(rows[0]), *([plain(value) for value in row.values()] for row in rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    numeric = [isinstance(value, int | float) and not isinstance(value, bool) for value in rows[0].values()]
    for index, line in enumerate(lines):
        gaps = [" " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = (gap + cell if right else cell + gap for cell, gap, right in zip(line, gaps, numeric, strict=True))
        print("  ".join(cells).rstrip(), file=sys.stdout if index else sys.stderr)


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
