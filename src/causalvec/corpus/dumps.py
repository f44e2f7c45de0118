"""Articles from a MediaWiki XML dump, whatever its schema version."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from causalvec.corpus.streams import open_bytes
from causalvec.errors import UserError

DUMP_START = re.compile(rb"<(?:mediawiki|page)[\s>]")

_BLOCK_BYTES = 1 << 18
_NAMESPACE = re.compile(rb"<ns>(-?\d+)</ns>")
_REDIRECT = re.compile(r"\s*#\s*(?:redirect|重定向)", re.IGNORECASE)


class Article(NamedTuple):
    page_id: str
    title: str
    wikitext: str


def read_articles(path: Path, skipped: Counter[str]) -> Iterator[Article]:
    for line, markup in _pages(path):
        namespace = _NAMESPACE.search(markup, 0, 2000)
        if namespace and namespace[1] != b"0":
            skipped["pages outside the article namespace"] += 1
            continue
        try:
            page = ElementTree.fromstring(markup)
        except ElementTree.ParseError as error:
            raise UserError(f"{path}, line {line + error.position[0] - 1}: not well-formed XML in UTF-8.") from None
        revisions = page.findall("revision")
        wikitext = revisions[-1].findtext("text", "") if revisions else ""
        if page.find("redirect") is not None or _REDIRECT.match(wikitext):
            skipped["redirects"] += 1
        else:
            yield Article(page.findtext("id", ""), page.findtext("title", ""), wikitext)


def _pages(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each page's first line and markup. Cutting at the tags spares parsing the pages that are not articles."""
    line = 1
    with open_bytes(path) as stream:
        rest = stream.read(_BLOCK_BYTES)
        if rest.strip() and not DUMP_START.search(rest):
            raise UserError(f"{path} is not a MediaWiki dump in UTF-8, the only XML that is read. Convert it to text.")
        wrapped = b"<mediawiki" in rest
        while True:
            *pages, rest = rest.split(b"</page>")
            for page in pages:
                start = max(page.find(b"<page"), 0)
                yield line + page.count(b"\n", 0, start), page[start:] + b"</page>"
                line += page.count(b"\n")
            if not (block := stream.read(_BLOCK_BYTES)):
                break
            rest += block
    if b"<page>" in rest or (wrapped and b"</mediawiki>" not in rest):
        last = line + rest.count(b"\n")
        raise UserError(f"{path}, line {last}: the dump is cut short. Download it again.")
