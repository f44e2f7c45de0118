"""Wikitext to prose by regular expressions, since a full parser would cost as much as parsing the sentences."""

import re
from collections import Counter

from causalvec.corpus.holes import HOLE
from causalvec.corpus.templates import render_template
from causalvec.corpus.variants import resolve_variants
from causalvec.corpus.wrapping import ends_sentence, join_lines

# Each pattern starts with a fixed character, which the engine finds far faster than a class or a line start.
_COMMENT = re.compile(r"<!--(?:(?:[^-<]++|-(?!->)|<(?!!--))*+-->|[^\n]*)")
_REFERENCE = re.compile(r"<[Rr]ef\b[^<>]*+(?:(?<=/)>|>(?:[^<]++|<(?!/?[Rr]ef\b))*+</[Rr]ef\s*>)")
_NOWIKI = re.compile(r"<nowiki>([^\n]{0,2000}?)</nowiki>")
_NOT_PROSE = re.compile(
    r"<(math|chem|ce|gallery|timeline|imagemap|score|hiero|graph|mapframe|syntaxhighlight|source|pre|table"
    r"|references|templatedata|inputbox)\b[^<>]*+(?:(?<=/)>|>(?:[^<]++|<(?!/?\1\b))*+</\1\s*>)"
)
_BRACES = re.compile(r"\{\{|\}\}")
_TABLE_EDGE = re.compile(rf"\n[ :{HOLE}]*(\{{\||\|\}})")
_TABLE_END = re.compile(r"\n\n(?![ \n]*[|!])|\n=")
# A file in any wiki's own words is known by its extension. Its caption may hold links.
_FILE = re.compile(
    r"\[\[ *(?i:file|image|category|文件|[档檔]案|[图圖][像片]|分[类類]"
    r"|[^\[\]|:\n]{1,30}+(?=:[^\[\]|\n]+\.(?:jpe?g|png|svg|gif|tiff?|og[gv]|web[mp]) *[|\]])) *:"
    r"(?:[^\[\]\n]++|\n(?!\n)|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+\]\]"
)
_BEFORE_TITLE = re.compile(rf"\n[ {HOLE}]+(?='{{3}})")
_OTHER_LANGUAGE = re.compile(r"\n\[\[(?:[a-z]{2,3}(?:-[a-z-]+)?|simple):[^\[\]|\n]*\]\]")
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*+\|(?!\]))?:?([^\[\]\n]*?)\|?\]\]")
_WEB_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ *([^\[\]\n]*+)\]")
_LAST_SECTIONS = re.compile(
    r"\n== *(?i:references|external links|other websites|further reading"
    r"|[参參]考(?:文[献獻]|[资資]料)|外部[链連鏈][接结結]) *=="
)
_UNCLOSED = re.compile(r"\{\{|\[\[|<[Rr]ef\b|<math\b")
_UNOPENED = re.compile(r"\}\}|\]\]|</[Rr]ef>")
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>=\n]*=[^<>\n]*)? ?/?>")
_BREAK = re.compile(r"</?[Bb][Rr] ?/?>")
_SWITCH = re.compile(r"__[A-Z]+__")
_ESCAPES = {ord(mark): f"&#{ord(mark)};" for mark in "[]{}|'<>*#:;=!"}


def wikitext_prose(wikitext: str, skipped: Counter[str]) -> str:
    """A paragraph a line, with HOLE where something that a reader would see is missing."""
    text = _COMMENT.sub("", "\n" + wikitext)
    text = _NOWIKI.sub(lambda literal: literal[1].translate(_ESCAPES), text)
    if last := _LAST_SECTIONS.search(text):
        text = text[: last.start()]
    text = _NOT_PROSE.sub(HOLE, _REFERENCE.sub("", text))
    text = _without_tables(_render_templates(resolve_variants(text)), skipped)
    text = _OTHER_LANGUAGE.sub("\n", _FILE.sub("", text))
    paragraphs = _paragraphs(_BEFORE_TITLE.sub("\n", text), skipped)
    # Joining the split pieces keeps each link's label several times faster than a substitution does.
    text = "".join(_WEB_LINK.split("".join(_LINK.split("\n".join(paragraphs)))))
    text = _without_damage(text, skipped)
    text = _SWITCH.sub("", _TAG.sub("", _BREAK.sub(" ", text)))
    return text.replace("'''", "").replace("''", "")


def _render_templates(text: str) -> str:
    """Innermost first. Braces that never close stay as they are."""
    pieces: list[str] = []
    openings = []
    position = 0
    for braces in _BRACES.finditer(text):
        pieces.append(text[position : braces.start()])
        position = braces.end()
        if braces[0] == "{{":
            openings.append(len(pieces))
            pieces.append("{{")
        elif openings:
            start = openings.pop()
            pieces[start:] = [render_template("".join(pieces[start + 1 :]))]
        else:
            pieces.append("}}")
    return "".join(pieces) + text[position:]


def _without_tables(text: str, skipped: Counter[str]) -> str:
    openings = []
    tables: list[tuple[int, int]] = []
    for edge in _TABLE_EDGE.finditer(text):
        if edge[1] == "{|":
            openings.append(edge.start())
        elif openings:
            tables.append((openings.pop(), edge.end()))
    stop = 0
    for start in openings:
        if start >= stop:
            end = _TABLE_END.search(text, start + 1)
            stop = end.start() if end else len(text)
            tables.append((start, stop))
    pieces = []
    position = 0
    for start, stop in sorted(tables):
        pieces.append(text[position:start])
        position = max(position, stop)
        skipped["tables"] += 1
    return "\n\n".join([*pieces, text[position:]])


def _paragraphs(text: str, skipped: Counter[str]) -> list[str]:
    """Lines of prose run on until an empty one. Of a list, only items that end as sentences do are kept."""
    paragraphs: list[list[str]] = []
    running = False
    for line in text.split("\n"):
        line = line.strip()
        if not line.strip(HOLE + " ") or line.startswith(("=", "|", "!", ";", "----")):
            # A template on a line of its own may stand in the middle of a sentence.
            if running and line.startswith(HOLE):
                paragraphs[-1].append(HOLE)
            running = False
        elif line[0] in "*#:":
            if ends_sentence(line.rstrip(HOLE)) or line.endswith("；"):
                paragraphs.append([line.lstrip("*#:; ")])
            else:
                skipped["list items that are not sentences"] += 1
            running = False
        elif running:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
            running = True
    return [join_lines(lines) for lines in paragraphs]


def _without_damage(text: str, skipped: Counter[str]) -> str:
    """Markup that never closes takes the rest of its paragraph, and no more."""
    if not any(mark in text for mark in ("{{", "}}", "[[", "]]", "ref>", "<ref", "<Ref", "<math")):
        return text
    paragraphs = text.split("\n")
    for index, paragraph in enumerate(paragraphs):
        opening = _UNCLOSED.search(paragraph)
        kept = _UNOPENED.sub(HOLE, paragraph[: opening.start()] + HOLE if opening else paragraph)
        if kept != paragraph:
            paragraphs[index] = kept
            skipped["paragraphs cut at broken markup"] += 1
    return "\n".join(paragraphs)
