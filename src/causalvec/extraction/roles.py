"""Roles common to all parsers, and each parser's labels for them. The rules know only the roles."""

SUBJECT = "subject"
PATIENT = "patient"  # the subject of a passive, or a fronted object
OBJECT = "object"
CLAUSE = "clause"  # a clause as object
COMPLEMENT = "complement"  # a predicate with no subject of its own: "made it *worse*", "began to *fail*"
ATTRIBUTE = "attribute"  # after a copula
AGENT = "agent"  # the preposition before a passive's doer
PREPOSITION = "preposition"
PREPOSITION_OBJECT = "preposition object"
OBLIQUE = "oblique"  # a noun that heads its own preposition; the tree turns these the other way up
CASE = "case"
PARTICLE = "particle"
AUXILIARY = "auxiliary"
PASSIVE = "passive"
CONJUNCT = "conjunct"
APPOSITION = "apposition"
RELATIVE = "relative"  # a clause or participle on a noun
ADVERBIAL = "adverbial"  # a clause on a verb
MARK = "mark"
COMPOUND = "compound"
MODIFIER = "modifier"
PUNCTUATION = "punctuation"
OTHER = "other"

# spaCy's English labels, spaCy's Chinese and the Universal Dependencies labels, and LTP's in capitals.
_LABELS = {
    SUBJECT: "nsubj csubj nsubj:xsubj SBV",
    PATIENT: "nsubjpass csubjpass nsubj:pass csubj:pass FOB",
    OBJECT: "dobj obj VOB DBL",
    CLAUSE: "ccomp",
    COMPLEMENT: "xcomp oprd acomp",
    ATTRIBUTE: "attr",
    AGENT: "agent",
    PREPOSITION: "prep",
    PREPOSITION_OBJECT: "pobj pcomp POB",
    OBLIQUE: "nmod:prep obl",
    CASE: "case",
    PARTICLE: "prt compound:prt",
    AUXILIARY: "aux aux:modal",
    PASSIVE: "auxpass aux:pass",
    CONJUNCT: "conj COO",
    APPOSITION: "appos",
    RELATIVE: "relcl acl acl:relcl",
    ADVERBIAL: "advcl advcl:loc",
    MARK: "mark",
    COMPOUND: "compound compound:nn amod ATT",
    MODIFIER: "advmod neg det poss nmod nmod:assmod nummod ADV",
    PUNCTUATION: "punct WP",
}
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split()}
# LTP has few labels, and the part of speech says the rest.
_ROLES_BY_POS = {
    ("ADV", "ADP"): PREPOSITION,
    ("CMP", "ADP"): PREPOSITION,
    ("ADV", "VERB"): ADVERBIAL,
    ("ATT", "VERB"): RELATIVE,
    ("VOB", "VERB"): CLAUSE,
}


def role_of(label: str, pos: str) -> str:
    return _ROLES_BY_POS.get((label, pos)) or _ROLES.get(label, OTHER)
