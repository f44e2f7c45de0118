"""Markdown, reduced to the prose that a reader sees."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from causalvec.corpus.wrapping import join_lines

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n(?=[\w-]+ ?[:=]).*?\n(?:\1|\.\.\.)\n", re.DOTALL)
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]+\](?::[ \t]*)?")
_HTML = re.compile(r"<!--.*?-->|<(script|style|pre)\b.*?</\1>|<[^<>]*>", re.DOTALL)


def markdown_prose(markdown: str) -> str:
    """A line for each paragraph, heading, list item and table cell. Code blocks and images are left out."""
    # The parser would turn NUL into a visible character.
    markdown = markdown.replace("\0", "")
    paragraphs = []
    for block in _PARSER.parse(_FOOTNOTE_MARK.sub("", _FRONT_MATTER.sub("", markdown))):
        if block.type == "inline":
            paragraphs.append(join_lines("".join(_visible(block)).split("\n")))
        elif block.type == "html_block":
            paragraphs.append(join_lines([line.strip() for line in _HTML.sub(" ", block.content).split("\n")]))
    return "\n".join(paragraphs)


def _visible(block: Token) -> Iterator[str]:
    for token in block.children or []:
        if token.type in ("text", "code_inline"):
            yield token.content
        elif token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
            yield "\n"
