"""What a rule finds, as token numbers."""

from typing import NamedTuple

from causalvec.extraction.tree import NONE

# (head, second head, first token, end token). A phrase is what hangs from its heads or, with none, a run of tokens.
Phrase = tuple[int, int, int, int]


def headed(head: int, second: int = NONE) -> Phrase:
    return head, second, NONE, NONE


def spanning(first: int, end: int) -> Phrase:
    return NONE, NONE, first, end


class Statement(NamedTuple):
    """A triple (subject, pattern, object) or a strong pair (cause, rule, effect)."""

    trigger: int  # the word that links the phrases; what hangs from it belongs only to a phrase below it
    first: Phrase
    name: str
    second: Phrase
    predicate: int  # the word whose denial or hedging is the statement's
    construction: str = ""
