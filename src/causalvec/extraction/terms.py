"""Terms of more than a word: compounds such as "brake failure", and whatever the user lists."""

import re

import numpy as np
import pyarrow.compute as pc

from causalvec.extraction import roles
from causalvec.extraction.tree import NONE, Column, Tree
from causalvec.languages import fold


def find_terms(tree: Tree, listed: list[str]) -> tuple[Column, np.ndarray]:
    """The term that each token heads, or NONE; and whether that is one of those listed."""
    lexicon = tree.lexicon
    modifiers = tree.roles.isin({roles.COMPOUND}) & (tree.heads == np.arange(1, len(tree.heads) + 1))
    meaningful = tree.words.matches(r"^\pL+$") & ~tree.lemmas.isin(lexicon.empty_words)
    modifiers &= tree.parts.isin({"NOUN", "ADJ"}) & meaningful
    modifiers &= ~tree.words.isin(lexicon.degree_words)
    nouns = np.flatnonzero(np.roll(modifiers, 1) & tree.parts.isin({"NOUN"}) & meaningful)
    names = pc.binary_join_element_wise(tree.words.take(nouns - 1), tree.lemmas.take(nouns), lexicon.space)
    compounds = Column.of(names)

    ids = np.full(len(tree.heads), NONE)
    ids[nouns] = compounds.ids
    terms = sorted({fold(term, lexicon) for term in listed}, key=lambda term: (-len(term), term))
    for token, term in _occurrences(tree, terms):
        ids[token] = len(compounds.values) + term
    return Column(ids, compounds.values + terms), ids >= len(compounds.values)


def _occurrences(tree: Tree, terms: list[str]) -> list[tuple[int, int]]:
    """(head token, index in `terms`) for each place where a term, or its plural, covers whole tokens."""
    if not terms:
        return []
    index = {term: i for i, term in enumerate(terms)}
    pattern = re.compile(rf"(?<![a-z0-9])({'|'.join(map(re.escape, terms))})(?:e?s)?(?![a-z0-9])")
    found = []
    for sentence, text in enumerate(pc.utf8_lower(tree.parses["text"]).to_pylist()):
        for match in pattern.finditer(text):
            tokens = range(tree.bounds[sentence], tree.bounds[sentence + 1])
            inside = [t for t in tokens if tree.ends[t] > match.start() and tree.starts[t] < match.end()]
            head = next(token for token in reversed(inside) if tree.head[token] not in inside)
            found.append((head, index[match[1]]))
    return found
