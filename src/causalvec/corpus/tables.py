"""The one reader of tables: CSV, TSV, JSON Lines and Parquet."""

import csv
import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from causalvec.corpus.formats import format_of
from causalvec.corpus.streams import open_bytes, read_lines
from causalvec.errors import UserError

Rows = Iterator[tuple[int, dict[str, Any]]]

_USUAL_COLUMNS = ("text", "cause", "effect")
_LINES_INSPECTED = 200
_LARGEST_CELL = 200_000_000


def read_rows(path: Path, encoding: str, expected: Collection[str] = _USUAL_COLUMNS) -> Rows:
    """Each row with its line number (row number, in Parquet and JSON arrays). Keys are as `column_key` gives them.

    A header is recognised by any of the `expected` names, which lets a title stand above it.
    """
    match format_of(path.name):
        case "parquet":
            return _parquet_rows(path)
        case "json":
            return json_rows(path, read_lines(path, encoding))
        case "csv":
            return _delimited_rows(path, read_lines(path, encoding), ",;\t|", expected)
        case "tsv" | "text" | "unnamed":
            return _delimited_rows(path, read_lines(path, encoding), "\t,;|", expected)
    raise UserError(f"{path} is not a table. Give a .csv, .tsv, .jsonl or .parquet file.")


def column_key(name: str) -> str:
    return " ".join(name.split()).lower()


def json_rows(path: Path, lines: Iterable[str]) -> Rows:
    for number, value in _json_values(path, iter(lines)):
        if not isinstance(value, dict):
            raise UserError(f'{path}, line {number}: expected a JSON object, such as {{"text": "…"}}.')
        yield number, {column_key(key): cell for key, cell in value.items()}


def _json_values(path: Path, lines: Iterator[str]) -> Iterator[tuple[int, Any]]:
    first = True
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        whole_file = first and (line.lstrip().startswith("[") or line.strip() == "{")
        first = False
        try:
            value = json.loads(line + "".join(lines) if whole_file else line.rstrip(), strict=False)
        except json.JSONDecodeError as error:
            place = f"line {number + error.lineno - 1}, column {error.colno}"
            raise UserError(f"{path}, {place}: not valid JSON ({error.msg}). Give one object a line.") from None
        yield from enumerate(value, 1) if whole_file and isinstance(value, list) else [(number, value)]


def _parquet_rows(path: Path) -> Rows:
    with open_bytes(path) as stream:
        table = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        keys = [column_key(name) for name in table.schema_arrow.names]
        batches = table.iter_batches(batch_size=256, use_threads=False)
        yield from enumerate((row for batch in batches for row in batch.rename_columns(keys).to_pylist()), 1)


def _delimited_rows(path: Path, lines: Iterator[str], delimiters: str, expected: Collection[str]) -> Rows:
    csv.field_size_limit(_LARGEST_CELL)
    head = list(islice(lines, _LINES_INSPECTED))
    if not any(line.strip() for line in head):
        return
    above, delimiter = _find_header(head, delimiters, expected)
    quoting = csv.QUOTE_NONE if delimiter == "\t" and _has_bare_quotes(head[above:]) else csv.QUOTE_MINIMAL
    reader = csv.reader(
        chain(head[above:], lines),
        delimiter=delimiter,
        quoting=quoting,  # type: ignore[arg-type]
        skipinitialspace=True,
        strict=True,
    )
    number = above + 1
    try:
        header = next(reader)
        keys = [column_key(name) for name in header]
        if repeated := [key for key in expected if keys.count(key) > 1]:
            raise UserError(f"{path}, line {number}: two columns are named '{repeated[0]}'. Rename one.")
        number = above + reader.line_num + 1
        for cells in reader:
            if any(cell.strip() for cell in cells[len(keys) :]):
                raise UserError(
                    f"{path}, line {number}: {len(cells)} cells under a header of {len(keys)}. "
                    f"Put double quotes around text that holds {delimiter!r}."
                )
            if cells != header and any(cell.strip() for cell in cells):
                padded = chain(cells, [""] * len(keys))
                yield number, {key: cell for key, cell in zip(keys, padded, strict=False) if key}
            number = above + reader.line_num + 1
    except csv.Error:
        raise UserError(
            f"{path}, line {number}: a quoted cell is not closed, or text follows its closing quote. "
            'Write a quote inside a quoted cell as "".'
        ) from None


def _find_header(head: Sequence[str], delimiters: str, expected: Collection[str]) -> tuple[int, str]:
    """The number of lines above the header, and the delimiter."""
    for above, line in enumerate(head[:20]):
        for delimiter in delimiters:
            if any(column_key(cell.strip().strip('"')) in expected for cell in line.split(delimiter)):
                return above, delimiter
    above = next((index for index, line in enumerate(head) if line.strip() and not line.startswith("sep=")), 0)
    return above, max(delimiters, key=head[above].count)


def _has_bare_quotes(head: Sequence[str]) -> bool:
    """Spreadsheets quote the cells of a TSV file, while most programs write a quote as it stands."""
    return any(re.search(r'(?:^|\t)"(?:[^"\t\n]|"")*+"[^\t\n]', line) for line in head)
