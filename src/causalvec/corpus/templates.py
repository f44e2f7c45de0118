"""What the common inline templates of Wikipedia show. Any other leaves a hole."""

import re

from causalvec.corpus.holes import HOLE

# Footnotes, maintenance tags and anchors: the sentence is whole without them.
_UNSEEN = re.compile(
    r"cit(?:e|ation).*|sfn.*|efn.*|harv|refn?|rp?|note[ft]?(?:a|ag| label)?|ref[ -]\w+|reftag|#tag:ref|cn|fact"
    r"|.*[ -](?:needed|inline)|dead link|clarify|dubious|vague|who|whom|when|where|which|why|how|by whom"
    r"|according to whom|update.*|verif.*|failed verification|better source|unreliable.*|original research|or"
    r"|anchor|clear|-|webarchive|wayback|zwn?j|flagicon|infobox.*|short description|use .*|pp|pp-.*|toc.*"
    r"|good article|featured article|defaultsort:.*|main|see also|[来來]源[请請]求|[请請]求[来來]源|查[证證][请請]求"
)
_CONSTANTS = {
    "nbsp": " ",
    "sp": " ",
    "space": " ",
    "spaces": " ",
    "thinsp": " ",
    "ndash": "–",
    "mdash": "—",
    "mdashb": "—",
    "snd": " – ",
    "snds": " – ",
    "spnd": " – ",
    "spaced ndash": " – ",
    "'": "&#39;",
    "'s": "&#39;s",
    "' \"": '&#39;"',
    "\" '": '"&#39;',
    "=": "=",
    "!": "&#124;",
    "·": " · ",
    "okina": "ʻ",
}
_SHOWS_FIRST = re.compile(
    r"nowrap|nobr|nobold|small|smaller|big|large|em|strong|var|mvar|sub|sup|sc|smallcaps|abbr|tooltip|ill|ill2|angbr"
    r"|interlanguage link.*|nihongo|vanchor|visible anchor|w|lang-.+|link-\w+|le|lj|flag|flagcountry|nts|val|linktext"
)
_SHOWS_LAST = re.compile(r"lang|langx|rtl-lang|transl|transliteration|script|tsl|colou?r")
_QUOTATION = re.compile(r"(?:block|c)?quote|quotation")
_PREFIXES = {"circa": "c. ", "c.": "c. ", "as of": "As of ", "us$": "US$", "uss": "USS ", "hms": "HMS ", "ss": "SS "}
_RANGE_WORDS = {
    "-": "–",
    "–": "–",
    "to": " to ",
    "to(-)": " to ",
    "and": " and ",
    "or": " or ",
    "x": " by ",
    "by": " by ",
}
_UNITS = {"C": "°C", "F": "°F", "sqmi": "square miles", "km2": "square kilometres", "in": "inches", "mi": "miles"}
_PIPE_OUTSIDE_LINK = re.compile(r"\|(?![^\[\]]{0,200}+\]\])")
_NAMED = re.compile(r"\s*([\w -]+?)\s*=(.*)", re.DOTALL)


def render_template(body: str) -> str:
    """The visible text of `{{body}}`, which holds no other template."""
    name, _, rest = body.partition("|")
    name = name.strip().lower().replace("_", " ")
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    if name.startswith("formatnum:"):
        return name.removeprefix("formatnum:")
    if name == "sic":
        return "".join(argument for argument in _arguments(rest) if argument != "?")
    if _SHOWS_FIRST.fullmatch(name):
        shown = _arguments(rest)[:1]
    elif _UNSEEN.fullmatch(name):
        return ""
    elif name in ("convert", "cvt"):
        return _quantity(_arguments(rest))
    elif _SHOWS_LAST.fullmatch(name):
        shown = _arguments(rest)[1:][-1:]
    elif name in ("chem", "chem2"):
        shown = _arguments(rest)
    elif name in ("frac", "sfrac") and len(parts := _arguments(rest)) == 2:
        return "/".join(parts)
    elif name in _PREFIXES:
        prefix = _PREFIXES[name].lower() if "lc=" in rest else _PREFIXES[name]
        return prefix + "".join(_arguments(rest)[:1])
    elif _QUOTATION.fullmatch(name):
        return "\n\n" + "".join(_arguments(rest)[:1]) + "\n\n"
    else:
        return HOLE
    return "".join(shown) or HOLE


def _arguments(text: str) -> list[str]:
    """The positional arguments that are not empty."""
    values = []
    for argument in _PIPE_OUTSIDE_LINK.split(text):
        named = _NAMED.match(argument) if "=" in argument else None
        if named is None:
            values.append(argument.strip())
        elif named[1].isdigit() or named[1] in ("text", "quote"):
            values.append(named[2].strip())
    return [value for value in values if value]


def _quantity(arguments: list[str]) -> str:
    """The amount as the author gave it, without its conversion."""
    if len(arguments) >= 4 and arguments[1] in _RANGE_WORDS:
        arguments = [arguments[0] + _RANGE_WORDS[arguments[1]] + arguments[2], *arguments[3:]]
    if len(arguments) < 2:
        return HOLE
    return f"{arguments[0]} {_UNITS.get(arguments[1], arguments[1])}"
