"""Strong pairs that the user already has."""

from collections.abc import Iterator
from pathlib import Path

from causalvec.corpus.formats import format_of
from causalvec.corpus.normalise import normalise_phrase
from causalvec.corpus.streams import read_lines
from causalvec.corpus.tables import read_rows
from causalvec.errors import UserError

_SEPARATOR = "----"


def read_ready_pairs(path: Path, encoding: str) -> Iterator[tuple[str, str]]:
    """(cause text, effect text), from a table with those two columns or from `cause----effect` lines."""
    sides = _table_sides(path, encoding) if _is_table(path, encoding) else _line_sides(path, encoding)
    for number, cause, effect in sides:
        pair = normalise_phrase(cause), normalise_phrase(effect)
        if not all(pair):
            raise UserError(f"{path}, line {number}: the {'effect' if pair[0] else 'cause'} is empty.")
        yield pair


def _is_table(path: Path, encoding: str) -> bool:
    if format_of(path.name) in ("parquet", "json"):
        return True
    first = next((line for line in read_lines(path, encoding) if line.strip()), "")
    has_header = "cause" in first.lower() and "effect" in first.lower()
    return _SEPARATOR not in first and (has_header or format_of(path.name) in ("csv", "tsv"))


def _line_sides(path: Path, encoding: str) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        sides = line.split(_SEPARATOR)
        if len(sides) != 2:
            raise UserError(f"{path}, line {number}: expected cause{_SEPARATOR}effect, with one {_SEPARATOR}.")
        yield number, sides[0], sides[1]


def _table_sides(path: Path, encoding: str) -> Iterator[tuple[int, str, str]]:
    for number, row in read_rows(path, encoding, ("cause", "effect")):
        if "cause" not in row or "effect" not in row:
            raise UserError(f"{path}, line {number}: a table of pairs needs columns named cause and effect.")
        yield number, _phrase(row["cause"]), _phrase(row["effect"])


def _phrase(cell: object) -> str:
    if isinstance(cell, list):
        return " ".join(map(_phrase, cell))
    return "" if cell is None or cell != cell else str(cell)
