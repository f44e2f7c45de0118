"""The word lists that a language supplies. All hold lower-case lemmas."""

from dataclasses import dataclass


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True)
class Lexicon:
    space: str  # between the words of a term
    content_pos: frozenset[str]
    copulas: frozenset[str]
    undergoing_verbs: frozenset[str]  # their subject has or suffers the object, so they make no triple
    relative_pronouns: frozenset[str]
    agent_prepositions: frozenset[str]  # beyond those that the parser labels as agents
    close_prepositions: frozenset[str]  # their noun is one hop from the head, not two: "loss of blood"
    idioms: frozenset[str]  # a verb and an object that act as one verb: give_rise
    light_nouns: frozenset[str]  # "a number of floods" is about floods
    negators: frozenset[str]
    additives: frozenset[str]  # "not only" denies nothing
    denying_governors: frozenset[str]  # "failed to cause", "unlikely to cause"
    question_words: frozenset[str]
    hedges: frozenset[str]
    hedging_governors: frozenset[str]  # "is thought to cause"
    inhibitory_verbs: frozenset[str]
    empty_words: frozenset[str]  # tagged as content words, but never a cause or an effect
    degree_words: frozenset[str]  # "severe damage" is damage, and no compound
    loose_rules: frozenset[str]  # strong rules that often link things other than events
    vague_words: frozenset[str]  # true of almost any cause or effect, so left out of rankings
