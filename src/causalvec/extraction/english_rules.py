"""English strong pairs: the 13 rules of Sharp et al. (2016), and a wider set."""

from collections.abc import Iterator

from causalvec.extraction import triples
from causalvec.extraction.english_cues import EFFECTS, find_cued_pairs, names_effect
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
    RELATIVE,
    SUBJECT,
)
from causalvec.extraction.statement import Phrase, Statement, headed
from causalvec.extraction.tree import NONE, Tree
from causalvec.languages.english import EMANATIONS
from causalvec.languages.lexicon import words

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
    "provoke": ("provokes", True),
    "spark": ("sparks", True),
    "prompt": ("prompts", True),
    "precipitate": ("precipitates", True),
    "elicit": ("elicits", True),
    "engender": ("elicits", True),
    "arouse": ("elicits", True),
    "bring_on": ("brings_on", True),
    "touch_off": ("sparks", True),
    "unleash": ("sparks", True),
    "inflict": ("inflicts", True),
    "wreak": ("inflicts", True),
    "ensue_from": ("arises_from", False),
}
_PASSIVES = {"create": "created_by", "generate": "generated_by"}
# These state a cause only if the effect is a known one: engines produce heat, and studios produce films.
_MAKING = {
    verb: (rule, cause_first, effects)
    for verbs, rule, cause_first, effects in [
        ("produce generate create bring leave set_off contribute_to", "produces_effect", True, EFFECTS),
        ("make", "produces_effect", True, words("noise sound smell smoke heat light spark wave")),
        ("emit radiate give_off release", "emits", True, EMANATIONS),
        ("come_from originate_from derive_from emanate_from", "effect_comes_from", False, EFFECTS),
    ]
    for verb in verbs.split()
}
_NOUNS = {
    ("cause", "of"): ("cause_of", True),
    ("result", "of"): ("result_of", False),
    ("reason", "for"): ("reason_for", True),
    ("consequence", "of"): ("consequence_of", False),
    ("effect", "of"): ("effect_of", False),
    ("symptom", "of"): ("symptom_of", False),
    ("complication", "of"): ("complication_of", False),
    ("source", "of"): ("source_of", True),
    ("trigger", "for"): ("trigger_of", True),
    ("trigger", "of"): ("trigger_of", True),
    ("cause", "for"): ("cause_for", True),
    ("outcome", "of"): ("consequence_of", False),
    ("byproduct", "of"): ("consequence_of", False),
}
_IDENTIFYING = words("accept cite confirm establish identify implicate list name recognise recognize regard see")
_CONNECTIVES = {
    ("as", "a", "result", "of"): "as_a_result_of",
    ("as", "the", "result", "of"): "as_a_result_of",
    ("as", "a", "consequence", "of"): "as_a_consequence_of",
    ("due", "to"): "due_to",
    ("because", "of"): "because_of",
    ("owe", "to"): "owing_to",
    ("thank", "to"): "thanks_to",
    ("thanks", "to"): "thanks_to",
}


def find_strong_pairs(tree: Tree, found_triples: list[Statement]) -> Iterator[Statement]:
    by_verb = [_widened(tree, pair) for triple in found_triples if (pair := _by_verb(tree, triple))]
    yield from by_verb
    taken = {pair.trigger for pair in by_verb}
    yield from (pair for pair in find_cued_pairs(tree) if taken.isdisjoint((pair.trigger, tree.head[pair.trigger])))
    yield from filter(None, (_by_noun(tree, noun) for noun in tree.find({noun for noun, _ in _NOUNS})))
    for connective, rule in _CONNECTIVES.items():
        for first in tree.find({connective[0]}):
            if tuple(tree.lemma[first : first + len(connective)]) == connective:
                yield from _by_connective(tree, range(first, first + len(connective)), rule)
    for mark in tree.find({"because"}):
        clause = tree.head[mark]
        if tree.role[mark] == MARK and tree.role[clause] == ADVERBIAL:
            yield Statement(clause, headed(clause), "because", headed(tree.head[clause]), mark)


def _by_verb(tree: Tree, triple: Statement) -> Statement | None:
    if triple.name == "cause":
        return triple._replace(name=_CAUSE_RULES[triple.construction])
    if triple.name in _PASSIVES and triple.construction == triples.BY_AGENT:
        return triple._replace(name=_PASSIVES[triple.name])
    if triple.name == "provoke" and tree.pos[triple.second[0]] == "PROPN":
        return None  # someone is angered, and nothing is caused
    if triple.name == "prompt" and triple.construction == triples.ON_CLAUSE:
        return None  # it ends long sentences, and parsers hang it on the wrong clause
    if triple.name in VERBS:
        return _directed(triple, *VERBS[triple.name])
    if triple.name in _MAKING and triple.construction != triples.PIVOT:
        rule, cause_first, effects = _MAKING[triple.name]
        pair = _directed(triple, rule, cause_first)
        if not cause_first and (triple.construction == triples.SHARED or tree.lemma[pair.first[0]] == "word"):
            return None  # an origin or an etymology
        return pair if names_effect(tree, pair.second[0], effects) and tree.pos[pair.first[0]] == "NOUN" else None
    return None


def _widened(tree: Tree, pair: Statement) -> Statement:
    """In "the loss of habitat caused by logging", parsers cannot tell which noun is meant, so both are heads."""
    noun = tree.head[pair.trigger]
    if tree.role[pair.trigger] != RELATIVE:
        return pair
    first, second = (_whole(tree, noun) if phrase == headed(noun) else phrase for phrase in (pair.first, pair.second))
    return pair._replace(first=first, second=second)


def _whole(tree: Tree, noun: int) -> Phrase:
    top = triples.whole_noun_phrase(tree, noun)
    whole = triples.antecedent(tree, top)
    return headed(top, noun) if top != noun and whole == headed(top) else whole


def _directed(statement: Statement, rule: str, cause_first: bool) -> Statement:
    if cause_first:
        return statement._replace(name=rule)
    return statement._replace(name=rule, first=statement.second, second=statement.first)


def _by_noun(tree: Tree, noun: int) -> Statement | None:
    """ "X is the cause of Y", "the causes of Y include X", "X, a cause of Y"."""
    for preposition in tree.children(noun):
        rule = _NOUNS.get((tree.lemma[noun], tree.lemma[preposition]))
        if rule and tree.pos[noun] == "NOUN" and (owner := tree.child(preposition, PREPOSITION_OBJECT)) != NONE:
            if rule[0] == "source_of" and not names_effect(tree, owner):
                return None
            top = _top_of_phrase(tree, noun)
            if equal := _equated_with(tree, top):
                verb = tree.head[tree.head[top]] if tree.role[top] == PREPOSITION_OBJECT else tree.head[top]
                return _directed(Statement(top, equal, "", headed(owner), verb), *rule)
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
    if role == PREPOSITION_OBJECT and tree.lemma[verb] == "as" and tree.head[verb] != NONE:
        return _identified(tree, tree.head[verb])
    if role in (ATTRIBUTE, COMPLEMENT):
        return triples.find_subject(tree, verb, tree.child(verb, SUBJECT, PATIENT))[0]
    if role == SUBJECT and (tree.lemma[verb] in tree.lexicon.copulas or tree.lemma[verb] == "include"):
        other = tree.child(verb, ATTRIBUTE, OBJECT, CLAUSE)
        return headed(other) if other != NONE else None
    return None


def _identified(tree: Tree, verb: int) -> Phrase | None:
    """X in "identified X as the cause" and "X is seen as the cause"."""
    named = tree.child(verb, OBJECT, PATIENT) if tree.lemma[verb] in _IDENTIFYING else NONE
    return None if named == NONE else headed(named)


def _by_connective(tree: Tree, connective: range, rule: str) -> Iterator[Statement]:
    """ "Y as a result of X": the effect is what the connective hangs from."""
    objects = [c for token in connective for c in tree.children(token) if tree.role[c] == PREPOSITION_OBJECT]
    causes = [token for token in objects if token >= connective.stop]
    top = next((token for token in connective if tree.head[token] not in connective), NONE)
    effect = tree.head[top]
    if not causes or effect == NONE or tree.role[top] == OBJECT:  # "gave thanks to"
        return
    if tree.lemma[effect] in tree.lexicon.copulas and tree.child(effect, ATTRIBUTE, COMPLEMENT) in (NONE, top):
        # "Y is due to X" is the link itself, so it can be denied; "Y did not open due to X" denies only Y.
        if subject := triples.find_subject(tree, effect, tree.child(effect, SUBJECT))[0]:
            yield Statement(top, headed(causes[0]), rule, subject, effect)
    elif rule != "thanks_to" or tree.pos[effect] in ("VERB", "AUX"):
        phrase = _whole(tree, effect) if tree.pos[effect] == "NOUN" else headed(effect)
        yield Statement(top, headed(causes[0]), rule, phrase, top)
