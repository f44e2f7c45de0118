"""Text that is missing from a sentence. Closing the gap could give a verb the wrong subject, so the sentence goes."""

import re
from collections import Counter

# A noncharacter, which Unicode keeps for a program's own use.
HOLE = "\ufdd0"

_ASIDE = re.compile(r" ?[(（][^()（）\n]*[)）]")
_AFTER_SENTENCE = re.compile(rf"""(^|[.!?]["'”’)]?) ?{HOLE}[ {HOLE}]*+(?=$|["“]?[A-Z])|([。！？][”」]?)[ {HOLE}]+$""")
_SENTENCE = re.compile(r""".+?(?:(?<!\b[A-Z])[.!?]["'”’)]* +(?![a-z\d])|[。！？][”’」』）]*|$)""")


def drop_holes(paragraph: str, skipped: Counter[str]) -> str:
    """The paragraph without its holes: a bracketed aside goes if that is enough, and else the whole sentence."""
    if HOLE not in paragraph:
        return paragraph
    if not paragraph.strip(HOLE + " .,;:"):
        return ""
    paragraph = _ASIDE.sub(lambda aside: "" if HOLE in aside[0] else aside[0], paragraph)
    if HOLE not in paragraph:
        return paragraph.strip()
    sentences = _SENTENCE.findall(_AFTER_SENTENCE.sub(r"\1\2 ", paragraph))
    whole = [sentence for sentence in sentences if HOLE not in sentence]
    if len(whole) < len(sentences):
        skipped["sentences with a gap"] += len(sentences) - len(whole)
    return "".join(whole).strip()
