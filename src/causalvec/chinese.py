"""One written form for Chinese, shared by the corpus and by queries."""

import re
from functools import cache
from typing import Any

_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ]+(?:．[０-９]+)*")
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def to_simplified(text: str) -> str:
    """Simplified characters, with ASCII for full-width letters and digits. Chinese punctuation stays."""
    if text.isascii():
        return text
    return _converter().convert(_FULL_WIDTH.sub(lambda run: run[0].translate(_TO_ASCII), text))


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
