"""Every corpus format as a stream of documents that are not yet cleaned."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

from causalvec.corpus.chunks import content_defined_chunks, digest
from causalvec.corpus.dumps import DUMP_START, read_articles
from causalvec.corpus.formats import KNOWN_FORMATS, format_of, without_compression
from causalvec.corpus.streams import open_bytes, read_lines
from causalvec.corpus.tables import Rows, column_key, json_rows, read_rows
from causalvec.corpus.wrapping import ends_sentence
from causalvec.errors import UserError

# Of the names in one group none is likelier than another.
_TEXT_COLUMNS = (("text",), ("content", "contents", "body", "article", "document", "sentence", "正文", "内容", "文本"))
_ID_COLUMNS = (("doc_id",), ("id",), ("docid", "document_id", "_id", "编号"))
_LONGEST_PASSAGE = 250_000
_LONGEST_LINE = 16_000_000
_DOC_START = re.compile(r'\s*<doc id="([^"]*)"(?:.*? title="(.*)")?.*>\s*$')


class RawDocument(NamedTuple):
    doc_id: str
    title: str
    text: str
    markup: Literal["none", "extracted", "markdown", "wikitext"] = "none"


def read_raw(options: dict[str, Any], path: Path, label: str, skipped: Counter[str]) -> Iterator[RawDocument]:
    """`options` are the `documents` settings, and `label` names the file in the ids of documents that have none."""
    encoding = options["encoding"]
    form = format_of(Path(label).name)
    label = without_compression(label)
    if form in ("text", "unnamed"):
        form = _format_by_content(path, encoding, form)
    match form:
        case "dump":
            yield from (RawDocument(*article, "wikitext") for article in read_articles(path, skipped))
        case "wikiextractor":
            yield from _extracted_articles(path, read_lines(path, encoding))
        case "json":
            yield from _table_documents(options, path, label, json_rows(path, read_lines(path, encoding)))
        case "csv" | "tsv" | "parquet":
            expected = [column_key(options["text_column"])] if options["text_column"] else list(chain(*_TEXT_COLUMNS))
            yield from _table_documents(options, path, label, read_rows(path, encoding, expected))
        case "markdown":
            text = "".join(read_lines(path, encoding))
            yield RawDocument(_made_id(label, text), Path(label).stem, text, "markdown")
        case "text":
            # Passages are well under a shard's size, so that an edit to a long file touches few shards.
            longest = min(_LONGEST_PASSAGE, int(options["shard_megabytes"] * 1e6 / 8))
            for text in _passages(read_lines(path, encoding, _LONGEST_LINE), longest):
                yield RawDocument(_made_id(label, text), Path(label).stem, text)
        case "binary":
            skipped["files of other types"] += 1
        case _:
            raise UserError(f"{path}: this format is not read. Give {KNOWN_FORMATS}.")


def _format_by_content(path: Path, encoding: str, form: str) -> str:
    with open_bytes(path) as stream:
        start = stream.read(1024).decode(encoding, "ignore").lstrip("\ufeff \t\r\n")
    if start.startswith('<doc id="'):
        return "wikiextractor"
    if re.match(r'\{\s*"[^"]*"\s*:', start):
        return "json"
    if start.startswith("<") and DUMP_START.search(start.encode()):
        return "dump"
    return "binary" if form == "unnamed" and "\0" in start else "text"


def _made_id(label: str, text: str) -> str:
    """By content rather than by position, which would shift with every inserted row."""
    return f"{label}#{digest(' '.join(text.split()))}"


def _passages(lines: Iterable[str], longest: int) -> Iterator[str]:
    def rank(line: str) -> tuple[bool, bool, str]:
        return not line.endswith("\n\n"), not ends_sentence(line), digest(line)

    passages = ("".join(chunk) for chunk in content_defined_chunks(_with_blank_lines(lines), longest, len, rank))
    yield next(passages, "")
    yield from passages


def _with_blank_lines(lines: Iterable[str]) -> Iterator[str]:
    """Lines, of which one that ends a paragraph carries the blank line after it."""
    held = ""
    for line in lines:
        if not line.isspace():
            yield from [held] if held else []
            held = line
        elif held and not held.endswith("\n\n"):
            held += "\n"
    yield held


def _extracted_articles(path: Path, lines: Iterator[str]) -> Iterator[RawDocument]:
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if line.isspace():
            continue
        if not (start := _DOC_START.match(line)):
            raise UserError(f'{path}, line {number}: text outside <doc id="…"> and </doc>.')
        body = []
        for _, line in numbered:
            if line.strip() == "</doc>" or line.startswith("<doc id="):
                break
            body.append(line)
        if line.strip() != "</doc>":
            raise UserError(f"{path}, line {number}: this <doc> has no </doc>. Is the file cut short?")
        title = html.unescape(start[2] or "")
        repeats_title = bool(body) and html.unescape(body[0]).strip() == title
        yield RawDocument(start[1], title, "".join(islice(body, repeats_title, None)), "extracted")


def _table_documents(options: dict[str, Any], path: Path, label: str, rows: Rows) -> Iterator[RawDocument]:
    columns: list[str] = []
    text_column = id_column = None
    for number, row in rows:
        place = f"{path}, line {number}"
        # The objects of a JSON file need not all have the same keys. One without its text is an empty document.
        if not columns or columns != list(row):
            columns = list(row)
            text_column = _column(options, "text_column", _TEXT_COLUMNS, columns, place, text_column)
            id_column = _column(options, "id_column", _ID_COLUMNS, columns, place, id_column)
        if text_column is None:
            raise UserError(f"{place}: no column is named text. Set documents.text_column{_choices(columns)}.")
        text = _cell_text(row.get(text_column), place)
        given_id = _cell_text(row.get(id_column), place).strip() if id_column else ""
        title = row.get("title", row.get("标题"))
        yield RawDocument(given_id or _made_id(label, text), title if isinstance(title, str) else "", text)


def _column(
    options: dict[str, Any],
    setting: str,
    usual: Sequence[Sequence[str]],
    columns: list[str],
    place: str,
    last: str | None,
) -> str | None:
    if options[setting]:
        if last is None and column_key(options[setting]) not in columns:
            raise UserError(f"{place}: no column '{options[setting]}'. Set documents.{setting}{_choices(columns)}.")
        return column_key(options[setting])
    for group in usual:
        found = [name for name in group if name in columns]
        if len(found) > 1:
            raise UserError(f"{place}: several columns fit. Set documents.{setting}{_choices(found)}.")
        if found:
            return found[0]
    return last


def _choices(columns: list[str]) -> str:
    # In a table with no header the "names" are corpus text, which a message never quotes.
    if all(re.fullmatch(r"[a-z_][\w-]{0,24}(?: \w+)?|\w{1,6}", name) for name in columns) and columns:
        return f" to one of: {', '.join(columns)}"
    return ", and check that the table starts with a header"


def _cell_text(cell: Any, place: str) -> str:
    if isinstance(cell, list):
        return "\n\n".join(_cell_text(item, place) for item in cell)
    if isinstance(cell, dict | bytes):
        kind = "bytes" if isinstance(cell, bytes) else "an object"
        raise UserError(f"{place}: a cell holds {kind}, not text. Set documents.text_column and documents.id_column.")
    # NaN, which differs from itself, is how pandas writes an empty cell.
    return "" if cell is None or cell != cell else str(cell)
