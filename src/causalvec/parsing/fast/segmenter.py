"""Chinese word segmentation from a pkuseg model: a CRF over characters, then merges by a dictionary.

The model names its features by strings. A string is held here as (hash, BASE ** length), so two are joined by
arithmetic and no feature's name is ever built.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from numba import njit

from causalvec.ragged import bounds_of

_BASE = np.uint64(0x9E3779B97F4A7C15)
_ABSENT = -1
_SHORTEST_WORD, _LONGEST_WORD, _LONGEST_MERGE = 2, 6, 7
_LITERALS = [
    *["c-2.", "c-1.", "c.", "c1.", "c2."],
    *["c-2c-1.", "c-1c.", "cc1."],
    *["w-1.", "w1.", "ww.l.", "ww.r.", ".", "*", "**noWord"],
]
_CHARACTER, _BIGRAM, _ENDING, _STARTING, _BEFORE, _AFTER, _DOT, _STAR, _NO_WORD = 0, 5, *range(8, 15)

Hashed = tuple[np.uint64, np.uint64]


def is_supported(pkuseg: Any) -> bool:
    """User dictionaries are left to pkuseg itself."""
    return not pkuseg.preprocesser.trie.children and not getattr(pkuseg.postprocesser, "common_words", True)


class Segmenter:
    def __init__(self, pkuseg: Any) -> None:
        extractor, tags = pkuseg.feature_extractor, pkuseg.n_tag
        self.normalise = extractor.normalize_text
        self.features = _table(extractor.feature_to_idx, extractor.feature_to_idx.values())
        self.known_words = _table(extractor.unigram, range(len(extractor.unigram)))
        self.dictionary = _table(pkuseg.postprocesser.other_words, range(len(pkuseg.postprocesser.other_words)))
        weights = np.asarray(pkuseg.model.w, np.float64).reshape(-1, tags)
        self.emissions, self.transitions = weights[:-tags], np.ascontiguousarray(weights[-tags:].T)
        self.begins_word = np.array(["B" in pkuseg.idx_to_tag[tag] for tag in range(tags)])
        self.literals = _hashed(_LITERALS)

    def __call__(self, runs: list[str]) -> tuple[list[str], np.ndarray]:
        """The words of runs of text that hold no space, and the bounds of each run's words."""
        text = "".join(runs)
        distinct, character_ids = np.unique(_code_points(text), return_inverse=True)
        characters = [chr(code) for code in distinct.tolist()]
        plain, normalised = _hashed(characters), _hashed(self.normalise("".join(characters)))
        bounds = bounds_of(np.array([len(run) for run in runs]))
        model = (self.features, self.known_words, self.literals, self.emissions)
        cuts = np.zeros(len(text) + 1, bool)
        for start, end in pairwise(bounds.tolist()):
            ids, run_cuts = character_ids[start:end], cuts[start : end + 1]
            run_cuts[:-1] = self.begins_word[_viterbi(_tag_scores(normalised[ids], *model), self.transitions)]
            run_cuts[0] = run_cuts[-1] = True
            _merge_words(plain[ids], run_cuts, self.dictionary)
        places = np.flatnonzero(cuts)
        return [text[start:end] for start, end in pairwise(places.tolist())], np.searchsorted(places, bounds)


def _code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def _hashed(strings: Iterable[str]) -> np.ndarray:
    strings = list(strings)
    return _hash_all(_code_points("".join(strings)), np.fromiter(map(len, strings), np.int64, len(strings)))


def _table(keys: Iterable[str], values: Iterable[int]) -> np.ndarray:
    """An open-addressed table of (hash, value + 1), at most half full."""
    hashes = _hashed(keys)[:, 0].copy()
    table = np.zeros((2 << len(hashes).bit_length(), 2), np.uint64)
    _fill(table, hashes, np.fromiter(values, np.uint64, len(hashes)))
    return table


@njit(cache=True)
def _hash_all(codes: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    hashed, place = np.empty((len(lengths), 2), np.uint64), 0
    for i in range(len(lengths)):
        string = (np.uint64(0), np.uint64(1))
        for code in codes[place : place + lengths[i]]:
            string = _join(string, (np.uint64(code), _BASE))
        hashed[i, 0], hashed[i, 1] = string
        place += lengths[i]
    return hashed


@njit(cache=True)
def _join(left: Hashed, right: Hashed) -> Hashed:
    return left[0] * right[1] + right[0], left[1] * right[1]


@njit(cache=True)
def _at(strings: np.ndarray, i: int) -> Hashed:
    return strings[i, 0], strings[i, 1]


@njit(cache=True)
def _slot(table: np.ndarray, key: np.uint64) -> int:
    mask = len(table) - 1
    slot = np.int64((key * _BASE) >> np.uint64(32)) & mask
    while table[slot, 1] and table[slot, 0] != key:
        slot = (slot + 1) & mask
    return slot  # type: ignore[return-value]


@njit(cache=True)
def _fill(table: np.ndarray, keys: np.ndarray, values: np.ndarray) -> None:
    for i in range(len(keys)):
        slot = _slot(table, keys[i])
        table[slot, 0], table[slot, 1] = keys[i], values[i] + np.uint64(1)


@njit(cache=True)
def _find(table: np.ndarray, string: Hashed) -> np.int64:
    return np.int64(table[_slot(table, string[0]), 1]) - 1


@njit(cache=True)
def _add(scores: np.ndarray, i: int, feature: np.int64, emissions: np.ndarray, times: int) -> None:
    if feature != _ABSENT:
        for tag in range(scores.shape[1]):
            scores[i, tag] += times * emissions[feature, tag]


@njit(cache=True)
def _tag_scores(
    characters: np.ndarray, features: np.ndarray, known: np.ndarray, literals: np.ndarray, emissions: np.ndarray
) -> np.ndarray:
    size, lengths = len(characters), _LONGEST_WORD - _SHORTEST_WORD + 1
    scores = np.zeros((size, emissions.shape[1]))
    # The known words that end, and that start, at each gap between characters. Entry 0 stands for all the others.
    ending, starting = np.empty((size + 1, lengths + 1, 2), np.uint64), np.empty((size + 1, lengths + 1, 2), np.uint64)
    ending[:, 0], starting[:, 0] = literals[_NO_WORD], literals[_NO_WORD]
    ended, started = np.zeros(size + 1, np.int64), np.zeros(size + 1, np.int64)

    for i in range(size):
        _add(scores, i, np.int64(0), emissions, 1)
        for j in range(max(i - 2, 0), min(i + 3, size)):
            name = _join(_at(literals, _CHARACTER + j - i + 2), _at(characters, j))
            _add(scores, i, _find(features, name), emissions, 1)
            if j <= i and j + 1 < size:
                name = _join(_join(_at(literals, _BIGRAM + j - i + 2), _at(characters, j)), _at(literals, _DOT))
                _add(scores, i, _find(features, _join(name, _at(characters, j + 1))), emissions, 1)
        word = _at(characters, i)
        for last in range(i + 1, min(i + _LONGEST_WORD, size)):
            word = _join(word, _at(characters, last))
            if _find(known, word) != _ABSENT:
                _add(scores, i, _find(features, _join(_at(literals, _STARTING), word)), emissions, 1)
                _add(scores, last, _find(features, _join(_at(literals, _ENDING), word)), emissions, 1)
                started[i] += 1
                ended[last + 1] += 1
                starting[i, started[i], 0], starting[i, started[i], 1] = word
                ending[last + 1, ended[last + 1], 0], ending[last + 1, ended[last + 1], 1] = word

    for gap in range(size + 1):
        for a in range(ended[gap] + 1):
            for b in range(started[gap] + 1):
                times = (1 if a else lengths - ended[gap]) * (1 if b else lengths - started[gap])
                pair = _join(_join(_at(ending[gap], a), _at(literals, _STAR)), _at(starting[gap], b))
                if gap < size:
                    _add(scores, gap, _find(features, _join(_at(literals, _BEFORE), pair)), emissions, times)
                if gap > 0:
                    _add(scores, gap - 1, _find(features, _join(_at(literals, _AFTER), pair)), emissions, times)
    return scores


@njit(cache=True)
def _viterbi(scores: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    size, tags = scores.shape
    following = np.zeros((size, tags), np.int64)
    for i in range(size - 2, -1, -1):
        for tag in range(tags):
            best = -np.inf
            for after in range(tags):
                if scores[i + 1, after] + transitions[tag, after] >= best:
                    best, following[i, tag] = scores[i + 1, after] + transitions[tag, after], after
            scores[i, tag] += best
    path = np.full(size, np.argmax(scores[0]))
    for i in range(1, size):
        path[i] = following[i - 1, path[i - 1]]
    return path


@njit(cache=True)
def _merge_words(characters: np.ndarray, cuts: np.ndarray, dictionary: np.ndarray) -> None:
    """Join neighbours that spell a dictionary word, longest groups first, unless each is such a word already."""
    for count in range(_LONGEST_MERGE, 1, -1):
        places = np.flatnonzero(cuts)
        first = 0
        while first + count < len(places):
            merge = False
            if _in_dictionary(characters, places[first], places[first + count], dictionary):
                for word in range(first, first + count):
                    merge |= not _in_dictionary(characters, places[word], places[word + 1], dictionary)
            if merge:
                cuts[places[first] + 1 : places[first + count]] = False
            first += count if merge else 1


@njit(cache=True)
def _in_dictionary(characters: np.ndarray, start: int, end: int, dictionary: np.ndarray) -> bool:
    word = _at(characters, start)
    for i in range(start + 1, end):
        word = _join(word, _at(characters, i))
    return _find(dictionary, word) != _ABSENT
