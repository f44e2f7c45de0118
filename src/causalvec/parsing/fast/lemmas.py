"""Part of speech and lemma, from spaCy's own components, run once for each case that they can tell apart."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from spacy.language import Language
from spacy.parts_of_speech import NAMES
from spacy.strings import get_string_id
from spacy.tokens import Doc

from causalvec.parsing.fast.tokens import FORM_ATTRIBUTES, Tokens

RULER_ATTRIBUTES = {"LOWER", "TAG", "DEP", "IS_SPACE"}
_ORDINARY_WORD = "word"


def ruler_conditions(nlp: Language) -> Iterator[dict[str, Any]]:
    for rule in nlp.get_pipe("attribute_ruler").patterns:  # type: ignore[attr-defined]
        for pattern in rule["patterns"]:
            yield from pattern


class Lemmatiser:
    def __init__(self, nlp: Language, tags: list[str], labels: list[str]) -> None:
        self.nlp = nlp
        self.tags, self.labels = (np.array([*map(nlp.vocab.strings.add, n)], np.uint64) for n in (tags, labels))
        named = [condition.get("LOWER", {}) for condition in ruler_conditions(nlp)]
        words = {word for value in named for word in ([value] if isinstance(value, str) else value.get("IN", []))}
        self.ruled_words = [_ORDINARY_WORD, *sorted(words)]
        if "lemmatizer" in nlp.pipe_names:
            # spaCy searches these word lists from end to end for every new word.
            index = nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index", {})  # type: ignore[attr-defined]
            for pos, lemmas in list(index.items()):
                index[pos] = frozenset(lemmas)

    def __call__(self, tokens: Tokens, tag_ids: np.ndarray, label_ids: np.ndarray) -> dict[str, pa.Array]:
        """The words, lemmas and pos columns."""
        strings = self.nlp.vocab.strings
        forms = [strings[orth] for orth in tokens.forms[:, FORM_ATTRIBUTES.index("ORTH")].tolist()]
        analyses, analysis_ids = self._analyse(tokens, tag_ids, label_ids)
        words = pa.array(forms, pa.string()).take(tokens.form_ids)
        pos = pa.array([NAMES[pos] for pos in analyses[:, 0].tolist()], pa.string()).take(analysis_ids)
        if "lemmatizer" not in self.nlp.pipe_names:
            return {"words": words, "lemmas": words, "pos": pos}

        cases = pa.array(tokens.form_ids * len(analyses) + analysis_ids).dictionary_encode()
        form_of, analysis_of = np.divmod(cases.dictionary.to_numpy(), len(analyses))
        doc = Doc(self.nlp.vocab, words=[forms[i] for i in form_of.tolist()])
        doc = self.nlp.get_pipe("lemmatizer")(doc.from_array(["POS", "MORPH", "LEMMA"], analyses[analysis_of]))
        lemmas = pa.array([strings[lemma] for lemma in doc.to_array("LEMMA").tolist()], pa.string())
        return {"words": words, "lemmas": lemmas.take(cases.indices), "pos": pos}

    def _analyse(self, tokens: Tokens, tag_ids: np.ndarray, label_ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The attribute ruler's distinct (POS, MORPH, LEMMA) rows, and each token's row."""
        index = {get_string_id(word): i for i, word in enumerate(self.ruled_words)}
        lowers = tokens.forms[:, FORM_ATTRIBUTES.index("LOWER")].tolist()
        word_ids = np.array([index.get(lower, 0) for lower in lowers])[tokens.form_ids]
        shape = (len(self.ruled_words), len(self.tags), len(self.labels))
        cases = pa.array(np.ravel_multi_index((word_ids, tag_ids, label_ids), shape)).dictionary_encode()
        word_of, tag_of, label_of = np.unravel_index(cases.dictionary.to_numpy(), shape)

        # A blank token between cases keeps rules of two tokens from matching across them.
        words = [word for i in word_of.tolist() for word in (self.ruled_words[i], _ORDINARY_WORD)]
        given = np.zeros((len(words), 2), np.uint64)
        given[::2, 0], given[::2, 1] = self.tags[tag_of], self.labels[label_of]
        doc = Doc(self.nlp.vocab, words=words).from_array(["TAG", "DEP"], given)  # type: ignore[arg-type]
        doc = self.nlp.get_pipe("attribute_ruler")(doc)
        analyses, analysis_of = np.unique(doc.to_array(["POS", "MORPH", "LEMMA"])[::2], axis=0, return_inverse=True)
        return analyses, analysis_of.ravel()[cases.indices.to_numpy()]
