"""Parse trees written out as text, and what extraction finds in them.

A token is `word/TAG/label/head`, or `word=lemma/…`. The head is a word, or its place counted from 1; a root has none.
Tags are Penn's, the Chinese Treebank's or LTP's.
"""

import pyarrow as pa

from causalvec.extraction.stage import Extractor
from causalvec.parsing.ltp import POS_OF_TAG
from causalvec.parsing.parsed import PARSES

_TAGS = {
    "NOUN": "NN NNS NT",
    "PROPN": "NNP NNPS NR",
    "VERB": "VB VBD VBG VBN VBP VBZ VV VC VE VA",
    "AUX": "MD",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR AD",
    "ADP": "IN RP P",
    "PRON": "PRP PRP$ WDT WP PN EX",
    "DET": "DT",
    "NUM": "CD M",
    "CCONJ": "CC",
    "SCONJ": "WRB",
    "PART": "TO POS DEC DEG AS SP MSP",
    "PUNCT": ". , HYPH PU",
    "X": "LB",
}
_POS = POS_OF_TAG | {tag: pos for pos, tags in _TAGS.items() for tag in tags.split()}


def language_of(tree):
    return "en" if tree.isascii() else "zh"


def parses_of(*trees):
    return pa.Table.from_pylist([_row(tree, number) for number, tree in enumerate(trees)], PARSES)


def _row(tree, number):
    names, tags, labels, heads = zip(*([*token.split("/"), ""][:4] for token in tree.split()), strict=True)
    words = [name.split("=")[0] for name in names]
    lemmas = [name.split("=")[-1] for name in names]
    space = " " if language_of(tree) == "en" else ""
    return {
        "doc_id": "doc",
        "sentence_id": number,
        "text": space.join(words),
        "words": words,
        "starts": [len(space.join([*words[:i], ""])) for i in range(len(words))],
        "lemmas": lemmas,
        "pos": list(map(_pos, lemmas, tags, labels)),
        "tags": tags,
        "heads": [-1 if not head else int(head) - 1 if head.isdigit() else words.index(head) for head in heads],
        "labels": labels,
    }


def _pos(lemma, tag, label):
    if lemma == "be" or (label == "aux" and lemma != "to"):
        return "AUX"
    return "SCONJ" if (tag, label) == ("IN", "mark") else _POS[tag]


def extract(*trees, strong_rules="wide", terms=()):
    settings = {"language": language_of(trees[0]), "extraction": {"strong_rules": strong_rules, "terms": list(terms)}}
    return Extractor(settings, parses_of(*trees)).extract()


def _spans(table, first, name, second):
    def span(row, side):
        return row["sentence"][row[f"{side}_start"] : row[f"{side}_end"]]

    return [f"{span(row, first)} <{row[name]}> {span(row, second)}" for row in table.to_pylist()]


def strong_pairs(*trees, **options):
    """Each as "cause <rule> effect"."""
    return _spans(extract(*trees, **options).strong_pairs, "cause", "rule", "effect")


def triples(*trees):
    """Each as "subject <pattern> object"."""
    return _spans(extract(*trees).triples, "subject", "pattern", "object")
