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
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    if all(ends_sentence(line) for line, _ in breaks):
        return written
    # Not the very widest, which may be an address that could not be broken.
    width = sorted(map(_width, written))[len(written) * 9 // 10]
    if width > _WIDEST_WRAP or not _is_wrapped(written, breaks, width):
        return written
    paragraphs = [[lines[0]]]
    for line, following in pairwise(lines):
        if line and following and _continues(line, following, width) and not _LIST_ITEM.match(following):
            paragraphs[-1].append(following)
        else:
            paragraphs.append([following])
    return [join_lines(paragraph) for paragraph in paragraphs if paragraph[0]]


def _is_wrapped(lines: list[str], breaks: list[tuple[str, str]], width: int) -> bool:
    """Whether the lines hold sentences, and break in the middle of them: at a margin, or anywhere as in a form."""
    if len(_SENTENCE_MARK.findall("\n".join(lines))) * 15 < len(lines):
        return False
    at_margin = [_runs_on(*pair) for pair in breaks if _is_full(*pair, width)]
    anywhere = [_goes_on_in_lower_case(*pair) for pair in breaks]
    is_prose = lines[0][0].isupper() and ends_sentence(lines[-1])
    return sum(at_margin) * 4 > len(at_margin) or (is_prose and sum(anywhere) * 2 > len(anywhere))


def _continues(line: str, following: str, width: int) -> bool:
    """Whether a line of wrapped text runs on. Chinese has no case to go by, and digits make its margin ragged."""
    long_chinese = _WIDE.search(line) is not None and _width(line) * 2 > width and not ends_sentence(line)
    return long_chinese or _is_full(line, following, width) or _goes_on_in_lower_case(line, following)


def _goes_on_in_lower_case(line: str, following: str) -> bool:
    return following[0].islower() and not ends_sentence(line)


def _width(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(_WIDE.findall(line))


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would hardly have fitted on this line."""
    next_word = 2 if _WIDE.match(following) else len(following.partition(" ")[0])
    return _width(line) + 1 + next_word > 0.85 * width


def _runs_on(line: str, following: str) -> bool:
    if ends_sentence(line) or line.endswith((":", "：")):
        return False
    return not _CAPITALISED.match(following) or bool(_UNFINISHED.search(line[-6:]))
