"""From a phrase's heads to its content words, their hops from the head, its terms and its span."""

import numpy as np
import pyarrow as pa
from numba import njit

from causalvec.extraction import roles
from causalvec.extraction.terms import find_terms
from causalvec.extraction.tree import NONE, Tree
from causalvec.ragged import bounds_of, owners

REACH = 3
MOST_WORDS = 12
_TERM_REACH = 1
_OUT_OF_REACH = REACH + 1
_CLAUSES = {roles.RELATIVE, roles.ADVERBIAL, roles.CONJUNCT}
_LETTERS_AND_DIGITS = r"^[\pL\d][\pL\d./-]*$"
_PART_NUMBER = r"^[a-z]+-?\d[a-z\d./-]*$"


class Phrases:
    def __init__(self, tree: Tree, listed_terms: list[str]) -> None:
        self.tree = tree
        self.terms, listed = find_terms(tree, listed_terms)
        lemmas = tree.lemmas
        content = tree.parts.isin(tree.lexicon.content_pos) & ~lemmas.isin(tree.lexicon.copulas)
        content &= lemmas.matches(_LETTERS_AND_DIGITS) & lemmas.matches(r"\pL")
        self.content = content | listed | lemmas.matches(_PART_NUMBER)  # a tagger makes anything of XR-7
        self.costs = _arc_costs(tree)
        # A span leaves out the clauses and asides that hang from it, and starts and ends on a word that can.
        clauses = tree.roles.isin(_CLAUSES) & tree.parts.isin({"VERB", "AUX"})
        lists = tree.with_child(tree.roles.isin({roles.CONJUNCT}))  # parsers often take a list for an apposition
        self.asides = (clauses | (tree.roles.isin({roles.APPOSITION}) & ~lists)).astype(np.int8) * np.int8(
            _OUT_OF_REACH
        )
        opens = ~tree.parts.isin({"PUNCT", "SCONJ", "CCONJ"}) & ~tree.roles.isin({roles.PUNCTUATION})
        self.edges = np.stack([opens, self.content | tree.parts.isin({"NUM", "PRON"})], axis=1)

    def columns(self, side: str, phrases: np.ndarray, triggers: np.ndarray) -> dict[str, pa.Array]:
        tree = self.tree
        sentences = tree.sentences[triggers]
        limits = np.stack([tree.bounds[sentences], tree.bounds[sentences + 1]], axis=1)
        word_ids = np.where(self.content, tree.lemmas.ids, NONE)
        windows = _windows(phrases, triggers, limits)
        tokens, hops, counts = _words(windows, triggers, tree.heads, self.costs, word_ids)
        spans = _spans(windows, triggers, tree.heads, self.asides, self.edges)
        bounds = bounds_of(counts)
        has_term = (self.terms.ids[tokens] != NONE) & (hops <= _TERM_REACH)
        term_bounds = bounds_of(np.bincount(owners(bounds)[has_term], minlength=len(phrases)))
        return {
            f"{side}_words": _lists(bounds, tree.lemmas.take(tokens)),
            f"{side}_pos": _lists(bounds, tree.parts.take(tokens)),
            f"{side}_hops": _lists(bounds, pa.array(hops)),
            f"{side}_terms": _lists(term_bounds, self.terms.take(tokens[has_term])),
            f"{side}_start": pa.array(tree.starts[spans[:, 0]], pa.int32()),
            f"{side}_end": pa.array(tree.ends[spans[:, 1]], pa.int32()),
        }


def _lists(bounds: np.ndarray, values: pa.Array) -> pa.Array:
    return pa.ListArray.from_arrays(bounds.astype(np.int32), values)


def _arc_costs(tree: Tree) -> np.ndarray:
    """The hops that each token lies beyond its head: what stands level with the head costs none."""
    costs = np.ones(len(tree.heads), np.int8)
    verbal = tree.parts.isin({"VERB", "AUX"})
    costs[tree.roles.isin({roles.CONJUNCT}) & ~verbal] = 0
    costs[tree.roles.isin(_CLAUSES) & verbal] = 2
    close = tree.lemmas.isin(tree.lexicon.close_prepositions) & tree.roles.isin({roles.PREPOSITION})
    costs[close] = 0
    after_light_noun = close & tree.lemmas.isin(tree.lexicon.light_nouns)[tree.heads]
    costs[tree.roles.isin({roles.PREPOSITION_OBJECT}) & after_light_noun[tree.heads]] = 0
    return costs


def _windows(phrases: np.ndarray, triggers: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """The phrases, each with its first and end token: a phrase stays on its heads' side of the trigger."""
    heads, seconds = phrases[:, 0], np.where(phrases[:, 1] == NONE, phrases[:, 0], phrases[:, 1])
    firsts = np.where(np.minimum(heads, seconds) > triggers, triggers + 1, limits[:, 0])
    ends = np.where(np.maximum(heads, seconds) < triggers, triggers, limits[:, 1])
    return np.where((heads == NONE)[:, None], phrases, np.stack([heads, seconds, firsts, ends], axis=1))


@njit(cache=True, inline="always")
def _distance(token: int, window: np.ndarray, trigger: int, heads: np.ndarray, costs: np.ndarray) -> int:
    """The cost of the way up to the phrase's head; more than REACH if the token is not in the phrase."""
    distance = 0
    while token != window[0] and token != window[1] and distance <= REACH:
        if window[0] == NONE and not window[2] <= heads[token] < window[3]:
            break
        distance += _OUT_OF_REACH if token == trigger or heads[token] == NONE else costs[token]
        token = heads[token]
    return distance


@njit(cache=True)
def _words(
    windows: np.ndarray, triggers: np.ndarray, heads: np.ndarray, costs: np.ndarray, word_ids: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct content words of each phrase, nearest first: tokens, hops from the nearest, and counts."""
    tokens, hops = np.empty(len(windows) * MOST_WORDS, np.int64), np.empty(len(windows) * MOST_WORDS, np.int8)
    counts, distances = np.zeros(len(windows), np.int64), np.empty(len(heads), np.int8)
    filled = 0
    for row in range(len(windows)):
        window, begin, nearest = windows[row], filled, _OUT_OF_REACH
        for token in range(window[2], window[3]):
            is_word = word_ids[token] != NONE
            distances[token] = _distance(token, window, triggers[row], heads, costs) if is_word else _OUT_OF_REACH
            nearest = min(nearest, distances[token])
        for distance in range(nearest, _OUT_OF_REACH):
            for token in range(window[2], window[3]):
                if distances[token] == distance and filled - begin < MOST_WORDS:
                    repeated = False
                    for earlier in range(begin, filled):
                        repeated |= word_ids[tokens[earlier]] == word_ids[token]
                    if not repeated:
                        tokens[filled], hops[filled] = token, distance - nearest
                        filled += 1
        counts[row] = filled - begin
    return tokens[:filled], hops[:filled], counts


@njit(cache=True)
def _spans(
    windows: np.ndarray, triggers: np.ndarray, heads: np.ndarray, asides: np.ndarray, edges: np.ndarray
) -> np.ndarray:
    """The first and last token of each phrase. A run of tokens keeps its asides."""
    spans, free = np.empty((len(windows), 2), np.int64), np.zeros_like(asides)
    for row in range(len(windows)):
        window, costs = windows[row], asides if windows[row, 0] != NONE else free
        first, last = window[2], window[3] - 1
        while first < last and not (edges[first, 0] and _distance(first, window, triggers[row], heads, costs) == 0):
            first += 1
        while last > first and not (edges[last, 1] and _distance(last, window, triggers[row], heads, costs) == 0):
            last -= 1
        spans[row, 0], spans[row, 1] = first, last
    return spans
