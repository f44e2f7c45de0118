"""The kinds of value that a setting takes. Each coerces a value, or raises ValueError with what it expected.

Values from a command line arrive as text, and so does 1e-3 in YAML.
"""

import codecs
import math
from collections.abc import Callable
from typing import Any

Kind = Callable[[Any], Any]


def text(value: Any) -> str:
    if value is None or isinstance(value, bool | list | dict) or not str(value).strip():
        raise ValueError("text")
    return str(value)


def flag(value: Any) -> bool:
    word = str(value).lower()
    if word not in ("true", "false", "yes", "no", "on", "off"):
        raise ValueError("true or false")
    return word in ("true", "yes", "on")


def encoding(value: Any) -> str:
    try:
        codecs.lookup(text(value))
    except LookupError:
        raise ValueError("the name of an encoding, such as utf-8, cp1252 or gb18030") from None
    return text(value)


def _float(value: Any) -> float:
    try:
        return float(str(value))
    except ValueError:
        return math.nan


def number(least: float = 0, most: float = math.inf, *, above: bool = False) -> Kind:
    def coerce(value: Any) -> float:
        found = _float(value)
        if not (math.isfinite(found) and least <= found <= most) or (above and found == least):
            limit = f" and at most {most}" if most < math.inf else ""
            raise ValueError(f"a number {'above' if above else 'of at least'} {least}{limit}")
        return found

    return coerce


def whole(least: int = 1) -> Kind:
    def coerce(value: Any) -> int:
        found = _float(value)
        if not found.is_integer() or not least <= found < 2**32:
            raise ValueError(f"a whole number of at least {least}")
        return int(found)

    return coerce


def choice(*options: str) -> Kind:
    def coerce(value: Any) -> str:
        if value not in options:
            raise ValueError(f"one of {', '.join(options)}")
        return value

    return coerce


def automatic(kind: Kind) -> Kind:
    return _or_special(kind, "auto", ("auto",))


def optional(kind: Kind) -> Kind:
    return _or_special(kind, None, (None, "null", "None", ""))


def _or_special(kind: Kind, special: Any, spellings: tuple) -> Kind:
    def coerce(value: Any) -> Any:
        try:
            return special if value in spellings else kind(value)
        except ValueError as error:
            raise ValueError(f"{error}, or {special or 'null'}") from None

    return coerce


def several(kind: Kind) -> Kind:
    """A list, or one value for a list of one."""
    return lambda value: [kind(item) for item in (value if isinstance(value, list) else [value] * (value is not None))]
