"""From what a user types to rows of a model's vocabulary, without a parser."""

import difflib
import re
from collections.abc import Iterator
from functools import cached_property

from causalvec.languages import LEXICONS, fold
from causalvec.model.folder import UNKNOWN

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", ""), ("ing", "e"))
_SHORTEST_STEM = 3
_HYPHENATED = re.compile(r"([a-z]+)-([a-z]{3,})")
_NEGATING_PREFIXES = ("anti", "counter", "de", "non", "un")
_SPACED_WORD = re.compile(r"[^\W_]+(?:[-./][^\W_]+)*")
_CHINESE_RUN = re.compile(r"[\u3400-\u9fff]+|[^\W_\u3400-\u9fff]+")
_LONGEST_CHINESE_WORD, _LONGEST_TERM = 8, 6


class Lookup:
    def __init__(self, words: list[str], forms: dict[str, str], language: str) -> None:
        self.words, self.forms, self.lexicon = words, forms, LEXICONS[language]
        self.rows = dict(zip(words, range(len(words)), strict=True))

    def row(self, word: str) -> int:
        """A word or term in any case, script or inflection. Failing that, a hyphenated word is read as its head."""
        row = self._exact(word)
        return row if row != UNKNOWN else self._inflected(fold(word, self.lexicon))

    def _exact(self, word: str) -> int:
        return self.rows.get(self.forms.get(word, word), self.rows.get(word, UNKNOWN))

    def _inflected(self, word: str) -> int:
        before, space, last = word.rpartition(" ")
        stems = [word[: -len(ending)] + stem for ending, stem in _ENDINGS if word.endswith(ending)]
        guesses = [word, before + space + self.forms.get(last, last), *(s for s in stems if len(s) >= _SHORTEST_STEM)]
        row = next((row for guess in guesses if (row := self._exact(guess)) != UNKNOWN), UNKNOWN)
        if row == UNKNOWN and (hyphenated := _HYPHENATED.fullmatch(word)):
            modifier, head = hyphenated.groups()
            respellings = [modifier + head, f"{modifier} {head}", *[head] * (modifier not in _NEGATING_PREFIXES)]
            return next((row for spelling in respellings if (row := self._inflected(spelling)) != UNKNOWN), UNKNOWN)
        return row

    def phrase(self, text: str) -> list[int]:
        """The distinct known words and terms of a text."""
        folded = fold(text, self.lexicon)
        found = self._spaced(folded) if self.lexicon.space else self._unspaced(folded)
        rows = [row for row in dict.fromkeys(found) if row != UNKNOWN]
        meaningful = [row for row in rows if self.words[row] not in self.lexicon.empty_words]
        return meaningful or [row for row in [self.row(text)] if row != UNKNOWN]

    def _spaced(self, text: str) -> Iterator[int]:
        tokens: list[str] = []
        for token in _SPACED_WORD.findall(text):
            tokens += [token] if self._exact(token) != UNKNOWN else re.split(r"[-./]", token)
        for start, token in enumerate(tokens):
            if token not in self.lexicon.empty_words:
                yield self._inflected(token)
            for end in range(start + 2, min(start + _LONGEST_TERM, len(tokens)) + 1):
                if " ".join(tokens[start : end - 1]) in self._term_openings:
                    yield self._inflected(" ".join(tokens[start:end]))

    @cached_property
    def _term_openings(self) -> set[str]:
        return {word.rpartition(" ")[0] for word in self.words if " " in word}

    def _unspaced(self, text: str) -> Iterator[int]:
        """The longest known word at each place, from the end, where Chinese puts a phrase's head."""
        rows = []
        for run in reversed(_CHINESE_RUN.findall(text)):
            end = len(run)
            while end:
                starts = [0] if run.isascii() else range(max(0, end - _LONGEST_CHINESE_WORD), end)
                start = next((start for start in starts if run[start:end] in self.rows), starts[-1])
                rows.append(self.rows.get(run[start:end], UNKNOWN))
                end = start
        return reversed(rows)

    def near(self, word: str, count: int = 5) -> list[str]:
        word = fold(word, self.lexicon)
        letters = set(word)
        alike = [
            w for w in self.words if abs(len(w) - len(word)) <= 2 and len(letters - set(w)) <= len(letters) // 3 + 1
        ]
        return difflib.get_close_matches(word, alike, count, 0.7 if self.lexicon.space else 0.5)
