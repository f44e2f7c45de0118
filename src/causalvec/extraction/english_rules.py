"""English strong pairs: the 13 rules of Sharp et al. (2016), and a wider set."""

from collections.abc import Iterator

from causalvec.extraction import triples
from causalvec.extraction.roles import (
    ADVERBIAL,
    APPOSITION,
    ATTRIBUTE,
    CLAUSE,
    COMPLEMENT,
    CONJUNCT,
    MARK,
    OBJECT,
    PATIENT,
    PREPOSITION,
    PREPOSITION_OBJECT,
    SUBJECT,
)
from causalvec.extraction.statement import Phrase, Statement, headed
from causalvec.extraction.tree import NONE, Tree

PAPER_RULES = frozenset(
    """causes causes_to caused_by cause_of which_caused clause_caused cause_general results_in results_from
    as_a_result_of result_of leads_to created_by""".split()  # noqa: SIM905
)

_CAUSE_RULES = {
    triples.PLAIN: "causes",
    triples.PIVOT: "causes_to",
    triples.BY_AGENT: "caused_by",
    triples.ON_NOUN: "which_caused",
    triples.ON_CLAUSE: "clause_caused",
    triples.SHARED: "cause_general",
}
# In these tables, True means that the cause comes first: "X triggers Y", "X is the cause of Y".
VERBS = {
    "result_in": ("results_in", True),
    "result_from": ("results_from", False),
    "lead_to": ("leads_to", True),
    "trigger": ("triggers", True),
    "induce": ("induces", True),
    "bring_about": ("brings_about", True),
    "give_rise_to": ("gives_rise_to", True),
    "stem_from": ("stems_from", False),
    "arise_from": ("arises_from", False),
}
_NOUNS = {
    ("cause", "of"): ("cause_of", True),
    ("result", "of"): ("result_of", False),
    ("reason", "for"): ("reason_for", True),
    ("consequence", "of"): ("consequence_of", False),
    ("effect", "of"): ("effect_of", False),
    ("symptom", "of"): ("symptom_of", False),
    ("complication", "of"): ("complication_of", False),
}
_CONNECTIVES = {
    ("as", "a", "result", "of"): "as_a_result_of",
    ("as", "the", "result", "of"): "as_a_result_of",
    ("as", "a", "consequence", "of"): "as_a_consequence_of",
    ("due", "to"): "due_to",
    ("because", "of"): "because_of",
    ("owe", "to"): "owing_to",
}


def find_strong_pairs(tree: Tree, found_triples: list[Statement]) -> Iterator[Statement]:
    yield from filter(None, map(_by_verb, found_triples))
    yield from filter(None, (_by_noun(tree, noun) for noun in tree.find({noun for noun, _ in _NOUNS})))
    for connective, rule in _CONNECTIVES.items():
        for first in tree.find({connective[0]}):
            if tuple(tree.lemma[first : first + len(connective)]) == connective:
                yield from _by_connective(tree, range(first, first + len(connective)), rule)
    for mark in tree.find({"because"}):
        clause = tree.head[mark]
        if tree.role[mark] == MARK and tree.role[clause] == ADVERBIAL:
            yield Statement(clause, headed(clause), "because", headed(tree.head[clause]), mark)


def _by_verb(triple: Statement) -> Statement | None:
    if triple.name == "cause":
        return triple._replace(name=_CAUSE_RULES[triple.construction])
    if triple.name == "create" and triple.construction == triples.BY_AGENT:
        return triple._replace(name="created_by")
    if triple.name in VERBS:
        return _directed(triple, *VERBS[triple.name])
    return None


def _directed(statement: Statement, rule: str, cause_first: bool) -> Statement:
    if cause_first:
        return statement._replace(name=rule)
    return statement._replace(name=rule, first=statement.second, second=statement.first)


def _by_noun(tree: Tree, noun: int) -> Statement | None:
    """ "X is the cause of Y", "the causes of Y include X", "X, a cause of Y"."""
    for preposition in tree.children(noun):
        rule = _NOUNS.get((tree.lemma[noun], tree.lemma[preposition]))
        if rule and tree.pos[noun] == "NOUN" and (owner := tree.child(preposition, PREPOSITION_OBJECT)) != NONE:
            top = _top_of_phrase(tree, noun)
            if equal := _equated_with(tree, top):
                return _directed(Statement(top, equal, "", headed(owner), tree.head[top]), *rule)
    return None


def _top_of_phrase(tree: Tree, noun: int) -> int:
    """Climb "one of the causes" and "a sign and a cause"."""
    head = tree.head[noun]
    if tree.role[noun] == PREPOSITION_OBJECT and tree.role[head] == PREPOSITION:
        return tree.head[head] if tree.lemma[tree.head[head]] in ("one", "some") else noun
    return head if tree.role[noun] == CONJUNCT and tree.role[head] == ATTRIBUTE else noun


def _equated_with(tree: Tree, noun: int) -> Phrase | None:
    role, verb = tree.role[noun], tree.head[noun]
    if role == APPOSITION:
        return headed(verb)
    if role in (ATTRIBUTE, COMPLEMENT):
        return triples.find_subject(tree, verb, tree.child(verb, SUBJECT, PATIENT))[0]
    if role == SUBJECT and (tree.lemma[verb] in tree.lexicon.copulas or tree.lemma[verb] == "include"):
        other = tree.child(verb, ATTRIBUTE, OBJECT, CLAUSE)
        return headed(other) if other != NONE else None
    return None


def _by_connective(tree: Tree, connective: range, rule: str) -> Iterator[Statement]:
    """ "Y as a result of X": the effect is what the connective hangs from."""
    objects = [c for token in connective for c in tree.children(token) if tree.role[c] == PREPOSITION_OBJECT]
    causes = [token for token in objects if token >= connective.stop]
    top = next((token for token in connective if tree.head[token] not in connective), NONE)
    effect = tree.head[top]
    if not causes or effect == NONE:
        return
    if tree.lemma[effect] in tree.lexicon.copulas and tree.child(effect, ATTRIBUTE, COMPLEMENT) in (NONE, top):
        # "Y is due to X" is the link itself, so it can be denied; "Y did not open due to X" denies only Y.
        if subject := triples.find_subject(tree, effect, tree.child(effect, SUBJECT))[0]:
            yield Statement(top, headed(causes[0]), rule, subject, effect)
    else:
        yield Statement(top, headed(causes[0]), rule, headed(effect), top)
