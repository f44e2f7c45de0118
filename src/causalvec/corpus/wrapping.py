"""Joining hard-wrapped lines, while text with a paragraph, sentence or headline a line keeps its lines."""

import re
from itertools import pairwise

# Han characters, and the punctuation and full-width forms that go with them, for use in character classes.
HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
WIDE = HAN + "\u3001-\u303f\uff01-\uff65"

_WIDEST_WRAP = 200
_WIDE = re.compile(f"[{WIDE}]")
_NO_SPACE = re.compile(f"[{WIDE}].|.[{WIDE}]|[“”‘’…—]{{2}}")
_SENTENCE_MARK = re.compile(r"""[.!?]["'”’)]*(?:\s|$)|[。！？]""")
_LIST_ITEM = re.compile(r"[-*•·] |\(?\d{1,2}[.)] |[（(]?[\d一二三四五六七八九十]{1,2}[、）]")
_CAPITALISED = re.compile(r"""["“(]?(?:[A-Z][a-z]|[AI] [a-z])""")
_UNFINISHED = re.compile(r"(?:,|\b(?:a|an|and|at|by|for|from|in|of|or|the|to|with))$")


def ends_sentence(line: str) -> bool:
    return line.rstrip("\"'”’)）」』 \n").endswith((".", "!", "?", "。", "！", "？", "…"))


def join_lines(lines: list[str]) -> str:
    """One paragraph from its lines, with no space between Chinese lines or after a word's hyphen."""
    pieces = lines[:1]
    for line, following in pairwise(lines):
        hyphenated = line.endswith(("-", "—")) and line[-2:-1].isalnum()
        pieces.append(following if hyphenated or _NO_SPACE.match(line[-1:] + following[:1]) else " " + following)
    return "".join(pieces)


def unwrap(lines: list[str]) -> list[str]:
    """The paragraphs in stripped lines, of which the empty ones mark a paragraph's end."""
    written = [line for line in lines if line]
    if len(written) < 2 or sum(map(len, written)) > _WIDEST_WRAP * len(written):
        return written
    if all(ends_sentence(line) for line, following in pairwise(lines) if line and following):
        return written
    # Not the very widest, which may be an address that could not be broken.
    width = sorted(map(_width, written))[len(written) * 9 // 10]
    full = [bool(line and following) and _is_full(line, following, width) for line, following in pairwise(lines)]
    mid_sentence = sum(is_full and _runs_on(*pair) for is_full, pair in zip(full, pairwise(lines), strict=True))
    if width > _WIDEST_WRAP or mid_sentence * 3 <= sum(full):
        return written
    if len(_SENTENCE_MARK.findall("\n".join(written))) * 15 < len(written):
        return written
    paragraphs = [[lines[0]]]
    for is_full, (line, following) in zip(full, pairwise(lines), strict=True):
        continues = is_full or (line and following[:1].islower() and not ends_sentence(line))
        if continues and not _LIST_ITEM.match(following):
            paragraphs[-1].append(following)
        else:
            paragraphs.append([following])
    return [join_lines(paragraph) for paragraph in paragraphs if paragraph[0]]


def _width(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(_WIDE.findall(line))


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would hardly have fitted on this line."""
    next_word = 2 if _WIDE.match(following) else len(following.partition(" ")[0])
    return _width(line) + 1 + next_word > 0.85 * width


def _runs_on(line: str, following: str) -> bool:
    return not ends_sentence(line) and (not _CAPITALISED.match(following) or bool(_UNFINISHED.search(line[-6:])))
