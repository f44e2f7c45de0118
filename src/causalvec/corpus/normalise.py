"""The one normalisation of text, which leaves a paragraph a line.

A regular expression costs ten times as much as a search for a fixed string, so most run behind a quick check.
"""

import html.entities
import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterator

from causalvec.chinese import to_simplified
from causalvec.corpus.holes import HOLE, drop_holes
from causalvec.corpus.variants import resolve_variants
from causalvec.corpus.wrapping import WIDE, unwrap

LONGEST_PARAGRAPH = 10_000
LONGEST_TOKEN = 200
LONGEST_PUNCTUATION = 20

_LINE_BREAK = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_SPACE = re.compile(r"[^\S \n]")
_INVISIBLE = re.compile(
    "[\0-\x08\x0e-\x1b\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ud800-\udfff\ufeff\ufffe\uffff]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_SPACES = re.compile("  +")
_PLAIN_BYTES = bytes(range(32, 127)) + b"\n"
_TOKEN_BYTES = bytes(byte not in b" \n" for byte in range(256))
_PUNCTUATION_BYTES = bytes(byte > 127 or chr(byte) in string.punctuation for byte in range(256))
_PUNCTUATION_RUN = re.compile(rf"([^\w\s]|_)(?:[^\w\s]|_){{{LONGEST_PUNCTUATION},}}")
_LONG_TOKEN = re.compile(rf"(?<![^\s{WIDE}])[^\s{WIDE}]{{{LONGEST_TOKEN},}}|(?<!\w)\w{{{5 * LONGEST_TOKEN},}}")
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,8});")
_BREAK_TAG = re.compile(r"</?(?:br|p|div|li|tr|h[1-6])(?: [^<>=\n]*=[^<>\n]*)? ?/?>", re.IGNORECASE)
_INLINE_TAG = re.compile(
    r"</?(?:a|b|big|blockquote|center|em|font|i|includeonly|noinclude|nowiki|ol|onlyinclude|poem|ref|section|small"
    r"|span|strong|sub|sup|templatestyles|u|ul)(?: [^<>=\n]*=[^<>\n]*)? ?/?>"
)
# What extraction tools leave behind, such as the brackets of "(Greek: …; born 1900)" without their templates.
_DEBRIS = [
    (re.compile(r"\[\[(?:Category|分[类類]):[^\[\]\n]*\]\]"), ""),
    (re.compile(r"<(mapframe|gallery|timeline)\b[^<>]*>[^<]*</\1>"), ""),
    (re.compile(r"Section::::.*"), ""),
    (re.compile(r"BULLET::::-?"), ""),
    (re.compile(r"""\((?<=[ \n]\()[ ,;:'"]*\)"""), "\0"),
    (re.compile(r"\([ ,;]*[,;] ?(?=\w)"), "("),
    (re.compile(r"（(?:\w{1,6}：)?[ ，；：、,;]*）"), ""),
    (re.compile(r"（[ ，；、,;]+"), "（"),
]
_TABLE_ROW = re.compile(r'\|\|[^|]{0,20}\|\||(?:col|row)span="\d')
_PLACEHOLDER = re.compile(r"formula_\d+|codice_\d+")
_CUT_PLACES = [re.compile(rf"(?s).*(?:{end})") for end in (r"""[.!?]["'”’)]* |[。！？][”’」』）]*""", "[ ，；、]")]


def normalise(text: str, language: str, skipped: Counter[str], wrapped: bool = True) -> str:
    """`wrapped` says that a line break may be a hard wrap, which it never is in text that comes from markup."""
    text = _without_debris(_plain_characters(_without_html(text)), skipped)
    if language == "zh":
        text = to_simplified(resolve_variants(text))
    text = _without_monsters(text, skipped)
    lines = [line.strip() for line in _single_spaces(text).split("\n")]
    paragraphs = unwrap(lines) if wrapped else lines
    if HOLE in text:
        paragraphs = [_single_spaces(drop_holes(paragraph, skipped)) for paragraph in paragraphs]
    return "\n".join(piece for paragraph in paragraphs if paragraph for piece in _split_long(paragraph))


def normalise_phrase(text: str) -> str:
    """A title, id or phrase on one line."""
    return " ".join(_plain_characters(text).split())


def _plain_characters(text: str) -> str:
    unusual = text.encode("utf-8", "surrogatepass").translate(None, _PLAIN_BYTES).decode("utf-8", "surrogatepass")
    if not unusual.isprintable():
        text = _INVISIBLE.sub("", _SPACE.sub(" ", _LINE_BREAK.sub("\n", _COLOUR_CODE.sub("", text))))
    return unicodedata.normalize("NFC", text)


def _single_spaces(text: str) -> str:
    return _SPACES.sub(" ", text)


def _without_html(text: str) -> str:
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "<" in text:
        text = _INLINE_TAG.sub("", _BREAK_TAG.sub("\n", text))
    return text


def _character(entity: re.Match[str]) -> str:
    # html.unescape alone would also read "&notes;" as "¬es;".
    known = entity[1].startswith("#") or f"{entity[1]};" in html.entities.html5
    return html.unescape(f"&{entity[1]};") if known else entity[0]


def _without_debris(text: str, skipped: Counter[str]) -> str:
    for debris, replacement in _DEBRIS:
        text = debris.sub(replacement, text)
    # NUL marks empty brackets, which take the space before them along.
    if "\0" in text:
        text = text.replace(" \0", "").replace("\0", "")
    if "||" in text or 'span="' in text:
        lines = text.split("\n")
        prose = [line for line in lines if not _TABLE_ROW.search(line)]
        skipped += Counter({"rows of wiki tables": len(lines) - len(prose)})
        text = "\n".join(prose)
    return _PLACEHOLDER.sub(HOLE, text) if "_" in text else text


def _without_monsters(text: str, skipped: Counter[str]) -> str:
    encoded = text.encode()
    if b"\1" * LONGEST_PUNCTUATION in encoded.translate(_PUNCTUATION_BYTES):
        text, count = _PUNCTUATION_RUN.subn(_shortened_run, text)
        skipped += Counter({"punctuation runs": count})
    if b"\1" * LONGEST_TOKEN in encoded.translate(_TOKEN_BYTES):
        text, count = _LONG_TOKEN.subn(HOLE, text)
        skipped += Counter({"overlong tokens": count})
    return text


def _shortened_run(run: re.Match[str]) -> str:
    """A run that ends a sentence still ends it."""
    ends_word = run.string[run.start() - 1 : run.start()].isalnum()
    return run[1] + " " if ends_word and run[1] in ".!?。！？" else " "


def _split_long(paragraph: str) -> Iterator[str]:
    start = 0
    while len(paragraph) - start > LONGEST_PARAGRAPH:
        limit = start + LONGEST_PARAGRAPH
        places = (place.match(paragraph, start, limit) for place in _CUT_PLACES)
        end = next((place.end() for place in places if place), limit)
        if piece := paragraph[start:end].strip():
            yield piece
        start = end
    yield paragraph[start:].lstrip()
