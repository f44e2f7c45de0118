"""A rough guess at a document's language: enough to notice a corpus that is plainly in another."""

import re

from causalvec.corpus.wrapping import HAN

_SAMPLE = 200
_HAN = re.compile(f"[{HAN}]+")
_LATIN = re.compile("[a-z]+")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u3040-\u30ff\uac00-\ud7af]+")
_ENGLISH = frozenset(("the", "of", "and", "to", "is", "was", "that", "with", "by", "from", "for", "are", "it"))
_OTHER_LATIN = frozenset(
    "der die das und ist von zu ein eine le les des et est une du la el los las que en una il di che het een".split()  # noqa: SIM905
)


def guess_language(text: str) -> str:
    """One of "en", "zh" and "other". The middle is sampled, since openings are full of foreign names."""
    start = max(0, (len(text) - _SAMPLE) // 2)
    sample = text[start : start + _SAMPLE].lower()
    words = _LATIN.findall(sample)
    if not sample.isascii():
        han, other = (sum(map(len, script.findall(sample))) for script in (_HAN, _OTHER_SCRIPT))
        if other > max(han, 2 * len(words)):
            return "other"
        if han > len(words):
            return "zh"
    return "other" if len(_OTHER_LATIN.intersection(words)) > 1 + len(_ENGLISH.intersection(words)) else "en"
