"""Asking a model questions."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from causalvec.errors import UserError
from causalvec.model.folder import (
    AS_CAUSE,
    AS_EFFECT,
    LISTED_AS_CAUSE,
    LISTED_AS_EFFECT,
    LISTED_IF_ATTESTED,
    STATEMENTS_TO_OFFER,
    UNKNOWN,
    Stored,
)
from causalvec.model.lookup import Lookup
from causalvec.model.phrases import phrase_score

_MOST_PHRASE_WORDS = 1000
_DERIVATION = re.compile(r"(?:ation|ion|ing|ment|ness|age|ed|es|s|e|y)$")


class UnknownWordError(UserError, KeyError):
    __str__ = UserError.__str__  # KeyError would quote the message


class WordPair(NamedTuple):
    cause: str
    effect: str
    score: float
    statements: int  # how often the corpus states the link; 0 means that the model infers it
    documents: int


class _Answers(NamedTuple):
    """The words that a ranking on one side may offer."""

    table: np.ndarray
    rows: np.ndarray  # of those that it may always offer, and their vectors
    vectors: np.ndarray
    if_attested: np.ndarray  # masks over all words
    rare: np.ndarray


class Model:
    """Words may come in any case, script or inflection. A higher score is more causal."""

    def __init__(self, stored: Stored, folder: Path, results: Path | None = None) -> None:
        self.stored, self.folder, self.results = stored, folder, results
        self.name: str = stored.info["model"]
        self.language: str = stored.info["language"]
        self.words, self.patterns = stored.words, stored.patterns
        self.lookup = Lookup(stored.words, stored.forms, self.language)
        self._answers_by_side: dict[int, _Answers] = {}

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return self.lookup.row(word) != UNKNOWN

    def __repr__(self) -> str:
        return f"<causalvec model {self.name} ({self.language}), {len(self):,} words, from {self.folder}>"

    def score(self, cause: str, effect: str) -> float:
        """nan if either word is unknown."""
        return float(self.stored.scores(*(np.array([self.lookup.row(word)]) for word in (cause, effect)))[0])

    def score_pairs(self, pairs: Iterable[tuple[str, str]]) -> np.ndarray:
        pairs = pairs if isinstance(pairs, list) else list(pairs)
        if set(map(len, pairs)) - {2}:
            raise ValueError("score_pairs takes (cause, effect) pairs.")
        rows = self.rows(list(chain.from_iterable(pairs)))
        return self.stored.scores(rows[::2], rows[1::2])

    def rows(self, words: list[str]) -> np.ndarray:
        """Each word's row in the tables, or -1."""
        rows = np.fromiter(map(self._spellings.get, words, repeat(UNKNOWN)), np.int64, len(words))
        others = [words[place] for place in np.flatnonzero(rows == UNKNOWN).tolist()]
        found = {word: self.lookup.row(word) for word in set(others)}
        rows[rows == UNKNOWN] = [found[word] for word in others]
        return rows

    @cached_property
    def _spellings(self) -> dict[str, int]:
        return self.lookup.rows | {form: self.lookup.row(form) for form in self.stored.forms}

    def score_phrases(self, cause_text: str, effect_text: str) -> float:
        """nan if either text has no known word."""
        causes, effects = self._phrase(cause_text, AS_CAUSE), self._phrase(effect_text, AS_EFFECT)
        return phrase_score(self.stored, causes, effects) if len(causes) and len(effects) else math.nan

    def explain(self, cause_text: str, effect_text: str) -> list[WordPair]:
        """Every pair of known words between the texts, best first."""
        grid = np.meshgrid(self._phrase(cause_text, AS_CAUSE), self._phrase(effect_text, AS_EFFECT), indexing="ij")
        return sorted(self._word_pairs(grid[0].ravel(), grid[1].ravel()), key=lambda pair: -pair.score)

    def effects(self, text: str, n: int = 10, attested: bool = False) -> list[tuple[str, float]]:
        """The likeliest effects of a word or phrase. With `attested`, only those that the corpus states."""
        return [(self.words[row], score) for row, score in self._ranking(text, AS_CAUSE, n, attested)]

    def causes(self, text: str, n: int = 10, attested: bool = False) -> list[tuple[str, float]]:
        return [(self.words[row], score) for row, score in self._ranking(text, AS_EFFECT, n, attested)]

    def stated(self, cause_text: str, effect_text: str) -> tuple[int, int]:
        """In how many statements and documents the corpus links the words; for phrases, their most stated pair."""
        grid = np.meshgrid(self._query(cause_text, AS_CAUSE), self._query(effect_text, AS_EFFECT))
        counts = self.stored.stated(grid[0].ravel(), grid[1].ravel())
        return max(zip(counts[0].tolist(), counts[1].tolist(), strict=True), default=(0, 0))

    def sentences(self, cause: str, effect: str, n: int = 5) -> list[dict[str, Any]]:
        """Statements of the corpus that link two words. Only a results folder has them."""
        rows = self.lookup.row(cause), self.lookup.row(effect)
        if not self.results or UNKNOWN in rows:
            return []
        from causalvec.evidence.search import find_statements

        return find_statements(self.results / "statements.parquet", self.words[rows[0]], self.words[rows[1]], n)

    def unknown(self, text: str) -> UnknownWordError:
        if text in self:
            return UnknownWordError(f"The model knows '{text}' on one side only, as a cause or as an effect.")
        near = self.lookup.near(text)
        advice = f" Did you mean {', '.join(near)}?" if near else ""
        return UnknownWordError(f"The model does not know '{text[:60]}'.{advice}")

    def _word_pairs(self, causes: np.ndarray, effects: np.ndarray) -> Iterator[WordPair]:
        columns = (causes, effects, self.stored.scores(causes, effects), *self.stored.stated(causes, effects))
        for cause, effect, *figures in zip(*(column.tolist() for column in columns), strict=True):
            yield WordPair(self.words[cause], self.words[effect], *figures)

    def _phrase(self, text: str, side: int) -> np.ndarray:
        rows = np.array(self.lookup.phrase(text), np.int64)
        if len(rows) > _MOST_PHRASE_WORDS:
            raise UserError(f"A phrase may have {_MOST_PHRASE_WORDS:,} different words, and this has {len(rows):,}.")
        return rows[self.stored.flags[rows] & side > 0]

    def _query(self, text: str, side: int) -> np.ndarray:
        """A known word or term stands for itself, and not for its parts."""
        row = self.lookup.row(text)
        return np.array([row]) if row != UNKNOWN and self.stored.flags[row] & side else self._phrase(text, side)

    def _answers(self, side: int) -> _Answers:
        if side not in self._answers_by_side:
            stored = self.stored
            table, has_vector, listed = (
                (stored.effects, AS_EFFECT, LISTED_AS_EFFECT)
                if side == AS_CAUSE
                else (stored.causes, AS_CAUSE, LISTED_AS_CAUSE)
            )
            attested, always = (
                stored.flags & (has_vector | bit) == has_vector | bit for bit in (LISTED_IF_ATTESTED, listed)
            )
            self._answers_by_side[side] = _Answers(
                table, np.flatnonzero(always), table[always], attested, attested & ~always
            )
        return self._answers_by_side[side]

    def _ranking(self, text: str, side: int, count: int, attested: bool) -> list[tuple[int, float]]:
        query, answers = self._query(text, side), self._answers(side)
        if not len(query):
            raise self.unknown(text)
        links, only_stated = self.stored.links_of(query, side), attested or self.name == "lookup"
        partners = links[1 if side == AS_CAUSE else 0]
        if only_stated:
            wanted = answers.if_attested[partners] & (links[2] > 0)
        else:  # after a warm start the corpus is small, and each of its links counts
            wanted = answers.rare[partners] & ((links[2] >= STATEMENTS_TO_OFFER) | ("warm_start" in self.stored.info))
        rows = partners[wanted]
        vector = (self.stored.causes if side == AS_CAUSE else self.stored.effects)[query].mean(axis=0)
        scores = links[2, wanted] if self.name == "lookup" else answers.table[rows] @ vector
        if not only_stated:
            rows, scores = np.concatenate([answers.rows, rows]), np.concatenate([answers.vectors @ vector, scores])
        ranked = ((int(rows[place]), float(scores[place])) for place in _best_first(scores, 4 * count))
        return list(islice(self._varied(ranked, query), max(count, 0)))

    def _varied(self, ranked: Iterable[tuple[int, float]], query: np.ndarray) -> Iterator[tuple[int, float]]:
        """Leave out the query, and repeats such as flooding or flash flood after flood."""
        seen = {self._stem(row) for row in query.tolist()}
        for row, score in ranked:
            if (stem := self._stem(row)) not in seen:
                seen.add(stem)
                yield row, score

    def _stem(self, row: int) -> str:
        head = self.words[row].rpartition(" ")[2].replace("z", "s")  # either spelling of -ization
        return stem if len(stem := _DERIVATION.sub("", head)) > 2 else head


def _best_first(scores: np.ndarray, likely_enough: int) -> Iterator[int]:
    """Places by falling score. Only a few are sorted, unless more are asked for."""
    few = max(1, min(likely_enough, len(scores)))
    order = np.argpartition(-scores, few - 1) if len(scores) else np.zeros(0, int)
    for part in (order[:few], order[few:]):
        yield from part[np.argsort(-scores[part], kind="stable")].tolist()
