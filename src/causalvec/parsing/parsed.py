"""What every parser returns, and how that becomes rows of the parses table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from causalvec.ragged import bounds_of
from causalvec.tables import INTEGERS, STRINGS

PARSES = pa.schema(
    {
        "doc_id": pa.string(),
        "sentence_id": pa.int32(),
        "text": pa.string(),
        "words": STRINGS,
        "starts": INTEGERS,
        "lemmas": STRINGS,
        "pos": STRINGS,
        "tags": STRINGS,
        "heads": INTEGERS,
        "labels": STRINGS,
    }
)


class Token(NamedTuple):
    word: str
    start: int
    lemma: str
    pos: str
    tag: str
    head: int  # within its text; a root is its own head
    label: str


@dataclass
class Parsed:
    """The tokens of many texts, end to end."""

    bounds: np.ndarray  # text i holds tokens bounds[i]:bounds[i + 1]
    starts: np.ndarray  # character offset within the text
    heads: np.ndarray  # index among all tokens; a root is its own head
    strings: dict[str, pa.Array]  # words, lemmas, pos, tags and labels

    @classmethod
    def from_tokens(cls, texts: Iterable[Sequence[Token]]) -> "Parsed":
        texts = list(texts)
        lengths = np.array([len(text) for text in texts], np.int64)
        bounds = bounds_of(lengths)
        tokens = [token for text in texts for token in text]
        fields = {"words": "word", "lemmas": "lemma", "pos": "pos", "tags": "tag", "labels": "label"}
        return cls(
            bounds,
            np.array([token.start for token in tokens], np.int64),
            np.array([token.head for token in tokens], np.int64) + np.repeat(bounds[:-1], lengths),
            {name: pa.array([getattr(t, field) for t in tokens], pa.string()) for name, field in fields.items()},
        )


Parser = Callable[[list[str]], Parsed]


def sentence_table(parsed: Parsed, texts: list[str], doc_ids: list[str], texts_are_sentences: bool) -> pa.Table:
    """One row a sentence. Unless each text is one already, each tree is a sentence."""
    bounds = np.unique(parsed.bounds) if texts_are_sentences else _tree_bounds(parsed.heads)
    firsts, lengths = bounds[:-1], np.diff(bounds)
    text_of = np.searchsorted(parsed.bounds, firsts, side="right") - 1
    begins = parsed.starts[firsts]
    last_words = parsed.strings["words"].take(bounds[1:] - 1).to_pylist()
    spans = zip(text_of.tolist(), begins.tolist(), parsed.starts[bounds[1:] - 1].tolist(), last_words, strict=True)

    documents = pa.array(doc_ids, pa.string()).take(text_of)
    document_of = documents.dictionary_encode().indices.to_numpy()
    first_of_document = np.unique(document_of, return_index=True)[1]
    is_root = parsed.heads == np.arange(len(parsed.heads))
    per_token = {
        **parsed.strings,
        "starts": (parsed.starts - np.repeat(begins, lengths)).astype(np.int32),
        "heads": np.where(is_root, -1, parsed.heads - np.repeat(firsts, lengths)).astype(np.int32),
    }
    columns = {
        "doc_id": documents,
        "sentence_id": np.arange(len(firsts)) - first_of_document[document_of],
        "text": [texts[text][begin : last + len(word)] for text, begin, last, word in spans],
        **{name: pa.ListArray.from_arrays(bounds.astype(np.int32), values) for name, values in per_token.items()},
    }
    return pa.table(columns, schema=PARSES)


def _tree_bounds(heads: np.ndarray) -> np.ndarray:
    """The places that no arc crosses."""
    tokens = np.arange(len(heads))
    size = len(heads) + 1
    opened = np.bincount(np.minimum(tokens, heads) + 1, minlength=size)
    closed = np.bincount(np.maximum(tokens, heads) + 1, minlength=size)
    return np.flatnonzero(np.cumsum(opened - closed) == 0)
