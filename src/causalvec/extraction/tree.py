"""A table of parses as one forest, with tokens numbered end to end."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from causalvec.extraction import roles
from causalvec.languages import Lexicon
from causalvec.ragged import bounds_of, owners

NONE = -1


class Column(NamedTuple):
    """A string for each token, as indices into the distinct strings."""

    ids: np.ndarray
    values: list[str]

    @classmethod
    def of(cls, strings: pa.Array, lower: bool = False) -> "Column":
        encoded = strings.dictionary_encode()
        ids, values = encoded.indices.to_numpy(), encoded.dictionary
        if lower:
            merged = pc.utf8_lower(values).dictionary_encode()
            ids, values = merged.indices.to_numpy()[ids], merged.dictionary
        return cls(ids, values.to_pylist())

    def isin(self, wanted: Collection[str]) -> np.ndarray:
        return np.array([value in wanted for value in self.values], bool)[self.ids]

    def matches(self, pattern: str) -> np.ndarray:
        found = pc.match_substring_regex(pa.array(self.values, pa.string()), pattern)
        return found.to_numpy(zero_copy_only=False)[self.ids]

    def replace(self, tokens: np.ndarray, value: str) -> "Column":
        values = self.values if value in self.values else [*self.values, value]
        ids = self.ids.copy()
        ids[tokens] = values.index(value)
        return Column(ids, values)

    def take(self, tokens: np.ndarray) -> pa.Array:
        return pa.array(self.values, pa.string()).take(self.ids[tokens])

    def tolist(self) -> list[str]:
        return np.array(self.values, object)[self.ids].tolist()


class Tree:
    """Plural attributes are arrays for whole-table work; singular ones are lists, which rules index faster."""

    def __init__(self, parses: pa.Table, lexicon: Lexicon) -> None:
        def flat(name: str) -> pa.Array:
            return parses[name].combine_chunks().flatten()

        self.parses, self.lexicon = parses, lexicon
        self.bounds = bounds_of(pc.list_value_length(parses["words"]).to_numpy())
        self.sentences = owners(self.bounds)
        self.starts = flat("starts").to_numpy()
        self.ends = self.starts + pc.utf8_length(flat("words")).to_numpy()
        self.words, self.lemmas = Column.of(flat("words"), lower=True), Column.of(flat("lemmas"), lower=True)
        self.tags, self.parts = Column.of(flat("tags")), Column.of(flat("pos"))
        heads = flat("heads").to_numpy()
        self.heads = np.where(heads == NONE, NONE, heads + self.bounds[self.sentences])
        self.roles = _roles(Column.of(flat("labels")), self.parts)
        self._put_prepositions_on_top()
        agents = self.roles.isin({roles.PREPOSITION}) & self.lemmas.isin(lexicon.agent_prepositions)
        self.roles = self.roles.replace(agents, roles.AGENT)

        self.lemma, self.pos, self.tag = self.lemmas.tolist(), self.parts.tolist(), self.tags.tolist()
        self.role, self.head = self.roles.tolist(), self.heads.tolist()
        attached = np.flatnonzero((self.heads != NONE) & ~self.roles.isin({roles.PUNCTUATION}))
        self._children = attached[np.argsort(self.heads[attached], kind="stable")].tolist()
        self._child_bounds = bounds_of(np.bincount(self.heads[attached], minlength=len(heads))).tolist()

    def children(self, token: int) -> list[int]:
        return self._children[self._child_bounds[token] : self._child_bounds[token + 1]]

    def child(self, token: int, *wanted: str) -> int:
        """The first child in one of these roles."""
        for child in self.children(token):
            if self.role[child] in wanted:
                return child
        return NONE

    def with_child(self, mask: np.ndarray) -> np.ndarray:
        """For each token, whether one of its children is in the mask."""
        found = np.zeros(len(mask), bool)
        found[self.heads[mask & (self.heads != NONE)]] = True
        return found

    def sentence(self, token: int) -> range:
        sentence = self.sentences[token]
        return range(self.bounds[sentence], self.bounds[sentence + 1])

    def find(self, lemmas: Collection[str]) -> list[int]:
        return np.flatnonzero(self.lemmas.isin(lemmas)).tolist()

    def _put_prepositions_on_top(self) -> None:
        marks = np.flatnonzero(self.roles.isin({roles.CASE}) & self.parts.isin({"ADP"}) & (self.heads != NONE))
        marks = marks[self.roles.isin({roles.OBLIQUE})[self.heads[marks]]]
        nouns, first = np.unique(self.heads[marks], return_index=True)
        marks = marks[first]
        self.heads[marks] = self.heads[nouns]
        self.heads[nouns] = marks
        self.roles = self.roles.replace(marks, roles.PREPOSITION).replace(nouns, roles.PREPOSITION_OBJECT)


def _roles(labels: Column, parts: Column) -> Column:
    table = [roles.role_of(label, pos) for label in labels.values for pos in parts.values]
    return Column(labels.ids * len(parts.values) + parts.ids, table)
