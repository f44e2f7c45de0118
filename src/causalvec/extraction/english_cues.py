"""English strong pairs that rest on a word for an effect or on a fixed form, and not on a causal verb."""

from collections.abc import Iterator

from causalvec.extraction import triples
from causalvec.extraction.roles import (
    ADVERBIAL,
    COMPLEMENT,
    COMPOUND,
    CONJUNCT,
    OBJECT,
    PATIENT,
    PREPOSITION_OBJECT,
    RELATIVE,
    SUBJECT,
)
from causalvec.extraction.statement import Phrase, Statement, headed, spanning
from causalvec.extraction.tree import NONE, Tree
from causalvec.languages.english import AFFLICTIONS, EMANATIONS
from causalvec.languages.lexicon import words

EFFECTS = AFFLICTIONS | EMANATIONS
_SOURCED = EFFECTS - {"pressure"}  # "pressure from voters"
_NOUNS = ("NOUN", "PROPN")
# After these, "from" says where something is taken from or kept from.
_TAKING = words(
    """absorb block bar collect differ differentiate distinguish divert draw eliminate exclude expel extract free hide
    keep move prevent protect range reduce reflect remove save separate shield shift spread stop take transfer vary"""
)
_STATES = words("blind damp dead deaf dizzy exhausted ill muddy numb sick sore swollen tired weak weary wet")
_SUCCUMBING = words("die perish collapse faint")
_TIMES = words(
    """age beginning birth century childhood day decade hour infancy minute month night outset season start time today
    week year youth"""
)
_MISHAPS = words("accident attack battle blast bombing collision crash earthquake explosion fall fight fire raid storm")
_EVENTS = (AFFLICTIONS | _MISHAPS) | words(
    """absence activity change collapse decline decrease defeat difference drop drought effect error exposure failure
    growth impact improvement increase influence lack outbreak popularity presence rate reduction rise shortage success
    use victory"""
)
_PARTICIPLES = {"induce": "x_induced", "cause": "x_induced", "trigger": "x_induced", "relate": "x_related"}


def find_cued_pairs(tree: Tree) -> Iterator[Statement]:
    finders = (
        (_by_effect_noun, {"from"}),
        (_by_state, _STATES | _SUCCUMBING),
        (_by_compound, _PARTICIPLES),
        (_by_responsible, {"responsible"}),
        (_by_attribution, {"attribute", "attributable", "ascribe", "blame"}),
        (_by_suffering, {"suffer", "sustain", "receive", "incur"}),
        (_by_caused_when, {"when"}),
        (_by_resulting, {"result", "resulting", "resultant", "ensue", "ensuing", "consequent"}),
    )
    for finder, cues in finders:
        yield from filter(None, (finder(tree, token) for token in tree.find(cues)))


def _object_of(tree: Tree, head: int, *prepositions: str) -> int:
    found = (child for child in tree.children(head) if tree.lemma[child] in prepositions)
    preposition = next(found, NONE)
    return NONE if preposition == NONE else tree.child(preposition, PREPOSITION_OBJECT)


def _can_be_cause(tree: Tree, token: int) -> bool:
    """Names and dates after "from" are mostly places and times."""
    return token != NONE and tree.pos[token] in ("NOUN", "VERB") and tree.lemma[token] not in _TIMES


def _subject(tree: Tree, predicate: int) -> tuple[Phrase | None, int]:
    """What a verb or an adjective is said of, and the verb that says it."""
    if tree.pos[predicate] == "ADJ" and tree.role[predicate] == COMPLEMENT:
        predicate = tree.head[predicate]
    return triples.find_subject(tree, predicate, tree.child(predicate, SUBJECT, PATIENT))[0], predicate


def _by_effect_noun(tree: Tree, preposition: int) -> Statement | None:
    """ "Pain from the injury", "heat from the fire"."""
    head = tree.head[preposition]
    if head == NONE or preposition == tree.sentence(preposition).start:
        return None
    # Parsers hang "from" on the verb as often as on the noun.
    effect = head if tree.pos[head] == "NOUN" and tree.lemma[head] in EFFECTS else preposition - 1
    cause = tree.child(preposition, PREPOSITION_OBJECT)
    if tree.pos[effect] != "NOUN" or tree.lemma[effect] not in _SOURCED or not _can_be_cause(tree, cause):
        return None
    if _object_of(tree, preposition, "to") != NONE:
        return None  # a range or a path
    while tree.role[effect] == CONJUNCT and tree.pos[tree.head[effect]] == "NOUN":
        effect = tree.head[effect]
    if tree.role[effect] == OBJECT and tree.lemma[tree.head[effect]] in _TAKING:
        return None
    return Statement(preposition, headed(cause), "effect_from", headed(effect), preposition)


def _by_state(tree: Tree, state: int) -> Statement | None:
    """ "Died of cholera", "weak from hunger"."""
    dies = tree.lemma[state] in _SUCCUMBING
    cause = _object_of(tree, state, "from", "of") if dies else _object_of(tree, state, "from")
    if not _can_be_cause(tree, cause) or (tree.pos[state] != "VERB" if dies else tree.pos[cause] != "NOUN"):
        return None
    predicate = tree.head[state] if tree.role[state] == COMPLEMENT and not dies else state
    return Statement(tree.head[cause], headed(cause), "dies_of" if dies else "ill_from", headed(state), predicate)


def _by_compound(tree: Tree, participle: int) -> Statement | None:
    """ "Drug-induced fever", "smoking-related deaths"."""
    sentence, effect = tree.sentence(participle), tree.head[participle]
    if participle - 2 not in sentence or tree.lemma[participle - 1] != "-" or tree.pos[participle - 2] not in _NOUNS:
        return None
    if tree.role[participle] != COMPOUND or effect < participle:
        return None
    rule = _PARTICIPLES[tree.lemma[participle]]
    if rule == "x_related" and tree.lemma[effect] not in AFFLICTIONS:
        return None
    return Statement(participle, spanning(participle - 2, participle - 1), rule, headed(effect), participle)


def _by_responsible(tree: Tree, adjective: int) -> Statement | None:
    """ "The virus responsible for the outbreak". Mostly the word names a duty, so the effect must be a known one."""
    effect, head = _object_of(tree, adjective, "for"), tree.head[adjective]
    if effect == NONE or head == NONE or not names_effect(tree, effect):
        return None
    cause, predicate = (headed(head), adjective) if tree.pos[head] in _NOUNS else _subject(tree, adjective)
    return cause and Statement(adjective, cause, "responsible_for", headed(effect), predicate)


def names_effect(tree: Tree, noun: int, effects: frozenset[str] = EFFECTS) -> bool:
    """Whether this is a word for an effect, or a quantity or a list that holds one."""
    if tree.lemma[noun] in effects:
        return True
    counts = tree.lemma[noun] in tree.lexicon.light_nouns or tree.pos[noun] not in _NOUNS
    inner = _object_of(tree, noun, "of") if counts else tree.child(noun, CONJUNCT)
    return inner != NONE and names_effect(tree, inner, effects)


def _by_attribution(tree: Tree, verb: int) -> Statement | None:
    """ "The fall is attributed to drought", "they blamed the crash on fog"."""
    target = tree.child(verb, OBJECT)
    named, predicate = (headed(target), verb) if target != NONE else _subject(tree, verb)
    if named is None or tree.pos[verb] == "NOUN":
        return None
    if any(tree.lemma[child] == "which" for child in tree.children(verb)):
        return None  # it stands for a whole clause more often than for the noun
    cause = _object_of(tree, verb, "on" if tree.lemma[verb] == "blame" else "to")
    # Works are attributed to people and to centuries, so one side must be an event.
    if not _can_be_cause(tree, cause) or not (tree.lemma[cause] in _EVENTS or tree.lemma[named[0]] in _EVENTS):
        return None
    return Statement(tree.head[cause], headed(cause), "attributed_to", named, predicate)


def _by_suffering(tree: Tree, verb: int) -> Statement | None:
    """ "Injuries sustained in the crash", "suffered burns in the fire"."""
    effect = tree.child(verb, OBJECT, PATIENT)
    if effect == NONE and tree.role[verb] == RELATIVE:
        effect = tree.head[verb]
    if effect == NONE or tree.lemma[effect] not in AFFLICTIONS:
        return None
    cause = max(_object_of(tree, verb, "in", "during"), _object_of(tree, effect, "in", "during"))
    if cause == NONE or tree.lemma[cause] not in _MISHAPS:
        return None
    return Statement(tree.head[cause], headed(cause), "suffered_in", headed(effect), verb)


def _by_caused_when(tree: Tree, when: int) -> Statement | None:
    """ "Burns are caused when skin meets heat"."""
    clause = tree.head[when]
    if clause == NONE or tree.role[clause] != ADVERBIAL or tree.head[clause] != when - 1:
        return None
    verb = when - 1
    if tree.lemma[verb] != "cause" or tree.tag[verb] != "VBN" or not (effect := _subject(tree, verb)[0]):
        return None
    return Statement(verb, headed(clause), "caused_when", effect, verb)


def _by_resulting(tree: Tree, modifier: int) -> Statement | None:
    """ "The earthquake and the resulting tsunami"."""
    effect = tree.head[modifier]
    if tree.role[modifier] != COMPOUND or tree.tag[modifier] in ("NN", "NNS") or tree.role[effect] != CONJUNCT:
        return None
    cause = tree.head[effect]
    if tree.pos[cause] not in _NOUNS or not cause < modifier < effect:
        return None
    return Statement(
        modifier, headed(triples.whole_noun_phrase(tree, cause)), "and_resulting", headed(effect), modifier
    )
