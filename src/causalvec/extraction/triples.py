"""The three forms of verb-mediated triple (boosting paper, section 3.1), over roles and so for any parser."""

from collections.abc import Iterator

import numpy as np

from causalvec.extraction.roles import (
    ADVERBIAL,
    AGENT,
    APPOSITION,
    ATTRIBUTE,
    CLAUSE,
    COMPLEMENT,
    CONJUNCT,
    MARK,
    OBJECT,
    PARTICLE,
    PASSIVE,
    PATIENT,
    PREPOSITION,
    PREPOSITION_OBJECT,
    RELATIVE,
    SUBJECT,
)
from causalvec.extraction.statement import Phrase, Statement, headed
from causalvec.extraction.tree import NONE, Tree

# How a triple is built. The strong rules are named by these.
PLAIN, PIVOT, BY_AGENT, ON_NOUN, ON_CLAUSE, SHARED = "plain", "pivot", "by agent", "on noun", "on clause", "shared"
# "Has the power to heal", "in order to heal": the noun is not what heals.
_INFINITIVE_NOUNS = {"ability", "capacity", "order", "potential", "power", "tendency"}
_PAST_PARTICIPLE, _PRESENT_PARTICIPLE = "VBN", "VBG"


def find_triples(tree: Tree) -> list[Statement]:
    verbs = tree.parts.isin({"VERB"}) & tree.lemmas.matches(r"^\pL+$")
    verbs &= ~tree.lemmas.isin(tree.lexicon.copulas | tree.lexicon.undergoing_verbs)
    return [triple for verb in np.flatnonzero(verbs).tolist() for triple in _triples_of(tree, verb)]


def _triples_of(tree: Tree, verb: int) -> Iterator[Statement]:
    role, lemma = tree.role, tree.lemma
    children = tree.children(verb)
    below = {role[child]: child for child in children}
    passive = AGENT in below or PASSIVE in below or PATIENT in below
    complete = OBJECT in below or CLAUSE in below
    if not (passive or complete or PREPOSITION in below or role[verb] == RELATIVE):
        return
    pattern = f"{lemma[verb]}_{lemma[below[PARTICLE]]}" if PARTICLE in below else lemma[verb]
    if passive:
        doer, patient = _passive_arguments(tree, verb, below)
        if doer and patient:
            yield Statement(verb, doer, pattern, patient, verb, BY_AGENT)
        return

    subject, construction = find_subject(tree, verb, below.get(SUBJECT, NONE))
    if subject is None:
        return
    target = below.get(OBJECT, NONE)
    if target != NONE and f"{pattern}_{lemma[target]}" in tree.lexicon.idioms:
        pattern, children = f"{pattern}_{lemma[target]}", tree.children(target) + children
    elif target != NONE:
        extension = below.get(COMPLEMENT, below.get(CLAUSE, NONE))
        if role[verb] == RELATIVE and lemma[target] in tree.lexicon.relative_pronouns:
            phrase, extension = antecedent(tree, tree.head[verb]), NONE
        else:
            phrase = headed(target, extension if extension > verb else NONE)
        yield Statement(verb, subject, pattern, phrase, verb, PIVOT if extension > verb else construction)
        return
    elif below.get(CLAUSE, NONE) > verb:
        yield Statement(verb, subject, pattern, headed(below[CLAUSE], below.get(COMPLEMENT, NONE)), verb, PIVOT)
        return
    elif _has_object_gap(tree, verb, below, construction):
        yield Statement(verb, subject, pattern, antecedent(tree, tree.head[verb]), verb, ON_NOUN)
        return
    elif tree.tag[verb] == _PAST_PARTICIPLE and construction != PLAIN and _is_bare(tree, verb):
        return  # "a house built in 1900" is a passive with no agent

    for preposition in children:
        if role[preposition] == PREPOSITION and (noun := tree.child(preposition, PREPOSITION_OBJECT)) != NONE:
            relative = role[verb] == RELATIVE and lemma[noun] in tree.lexicon.relative_pronouns
            phrase = antecedent(tree, tree.head[verb]) if relative else headed(noun)
            yield Statement(verb, subject, f"{pattern}_{lemma[preposition]}", phrase, verb, construction)


def _passive_arguments(tree: Tree, verb: int, below: dict[str, int]) -> tuple[Phrase | None, Phrase | None]:
    own = below.get(PATIENT, below.get(SUBJECT, NONE))
    if AGENT in below:
        doer = tree.child(below[AGENT], PREPOSITION_OBJECT)
    elif below.get(PASSIVE, verb) < below.get(SUBJECT, NONE) < verb and tree.lemma[below[PASSIVE]] == "被":
        doer, own = below[SUBJECT], below.get(PATIENT, NONE)  # spaCy makes the doer after 被 a subject
    else:
        return None, None
    if doer == NONE:
        return None, None
    if OBJECT in below and tree.lemma[below.get(AGENT, verb)] in tree.lexicon.agent_prepositions:
        return headed(doer), headed(below[OBJECT])  # 由X引起Y
    again = tree.child(below[AGENT], CONJUNCT) if AGENT in below else NONE  # "by X or by Y"
    other = NONE if again == NONE else tree.child(again, PREPOSITION_OBJECT)
    return headed(doer, other), find_subject(tree, verb, own)[0]


def _is_bare(tree: Tree, verb: int) -> bool:
    return not any(tree.lemma[child] == "have" for child in tree.children(verb))


def _has_object_gap(tree: Tree, verb: int, below: dict[str, int], construction: str) -> bool:
    """ "The damage the storm caused", 地震造成的损失."""
    if tree.role[verb] != RELATIVE or construction != PLAIN or COMPLEMENT in below:
        return False
    if tree.head[verb] > verb:
        return True
    return below[SUBJECT] == tree.children(verb)[0] and PREPOSITION not in below and MARK not in below


def find_subject(tree: Tree, verb: int, own: int) -> tuple[Phrase | None, str]:
    """The verb's surface subject, given its own subject token if it has one, and how it was reached."""
    role, head = tree.role[verb], tree.head[verb]
    if own != NONE:
        if tree.lemma[own] not in tree.lexicon.relative_pronouns or head == NONE:
            return headed(own), PLAIN
        if role != RELATIVE and tree.lemma[own] != "which":
            return headed(own), PLAIN
    elif head == NONE:
        return None, ""
    if role == RELATIVE and tree.lemma[head] in _INFINITIVE_NOUNS and tree.lemma[verb - 1] == "to":
        if tree.role[head] not in (OBJECT, PREPOSITION_OBJECT):
            return None, ""
        head = tree.head[tree.head[head]] if tree.role[head] == PREPOSITION_OBJECT else tree.head[head]
    elif role == RELATIVE and tree.pos[head] not in ("VERB", "AUX"):
        return antecedent(tree, head), ON_NOUN
    # "The dam broke, which caused a flood" and "…, causing a flood": the whole event is the subject.
    if own != NONE or (role == ADVERBIAL and tree.tag[verb] == _PRESENT_PARTICIPLE and head < verb):
        return (headed(head), ON_CLAUSE) if head < verb else (None, "")

    if role == PREPOSITION_OBJECT:
        head = tree.head[head]
    elif role == COMPLEMENT and (target := tree.child(head, OBJECT)) != NONE:
        return headed(target), SHARED
    elif role not in (CONJUNCT, COMPLEMENT, ADVERBIAL, RELATIVE) and not _follows_copula(tree, verb):
        return None, ""
    if head != NONE and tree.role[head] == COMPLEMENT and tree.pos[head] == "ADJ":
        head = tree.head[head]  # "is likely to cause"
    if head == NONE or tree.pos[head] not in ("VERB", "AUX"):
        return None, ""
    return find_subject(tree, head, tree.child(head, SUBJECT, PATIENT))[0], SHARED


def _follows_copula(tree: Tree, verb: int) -> bool:
    """LTP makes the verb of Y是由X引起的 the object of 是."""
    return tree.role[verb] == CLAUSE and tree.lemma[tree.head[verb]] in tree.lexicon.copulas


def antecedent(tree: Tree, noun: int) -> Phrase:
    """In "malaria is a disease caused by parasites", what is caused is malaria as much as a disease."""
    if tree.role[noun] == ATTRIBUTE:
        return headed(noun, tree.child(tree.head[noun], SUBJECT))
    return headed(noun, tree.head[noun] if tree.role[noun] == APPOSITION else NONE)


def whole_noun_phrase(tree: Tree, noun: int) -> int:
    """From "habitat" up to the head of "the loss of food and habitat"."""
    role, owner = tree.role[noun], tree.head[noun]
    if role == PREPOSITION_OBJECT and tree.role[owner] == PREPOSITION:
        owner = tree.head[owner]
    elif role != CONJUNCT:
        return noun
    return whole_noun_phrase(tree, owner) if owner != NONE and tree.pos[owner] in ("NOUN", "NUM") else noun
