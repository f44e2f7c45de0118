"""Tokenising, with spaCy doing its work once for each distinct string rather than for each occurrence."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from spacy.language import Language
from spacy.tokens import Doc

from causalvec.parsing.fast.segmenter import Segmenter
from causalvec.ragged import bounds_of, ranges

FORM_ATTRIBUTES = ["ORTH", "NORM", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE", "LOWER"]


@dataclass
class Tokens:
    forms: np.ndarray  # a row of FORM_ATTRIBUTES for each distinct form
    form_ids: np.ndarray
    spaces: np.ndarray  # whether a space follows the token
    starts: np.ndarray
    bounds: np.ndarray


class SpacedTokeniser:
    """spaCy tokenises each run of non-space characters on its own, so equal runs give equal tokens."""

    def __init__(self, nlp: Language) -> None:
        self.tokenizer = nlp.tokenizer
        self.tokenizer.token_match = str.isalpha  # type: ignore[union-attr]  # no affix rule splits plain letters

    def __call__(self, texts: list[str]) -> Tokens:
        split = pc.split_pattern(pa.array(texts, pa.large_string()), " ")
        runs = split.flatten().dictionary_encode()
        pieces = self.tokenizer(" ".join(runs.dictionary.to_pylist()) + " ")
        attributes = pieces.to_array([*FORM_ATTRIBUTES, "SPACY", "LENGTH"])
        ends_run, piece_lengths = attributes[:, -2].astype(bool), attributes[:, -1].astype(np.int64)
        run_bounds = np.concatenate([[0], np.flatnonzero(ends_run) + 1])
        # A contraction's piece has a norm of its own, so a form is a text and a norm.
        keys = attributes[:, 0] * np.uint64(3) + attributes[:, 1]
        _, first_pieces, form_of_piece = np.unique(keys, return_index=True, return_inverse=True)

        run_ids = runs.indices.to_numpy()
        sizes = np.diff(run_bounds)[run_ids]
        piece_ids = ranges(run_bounds[run_ids], sizes)
        bounds = bounds_of(sizes)[split.offsets.to_numpy()]
        spaces = ends_run[piece_ids]
        spaces[bounds[1:] - 1] = False
        starts = _starts(piece_lengths[piece_ids], spaces, bounds)
        return Tokens(attributes[first_pieces, :-2], form_of_piece[piece_ids], spaces, starts, bounds)


class ChineseTokeniser:
    def __init__(self, nlp: Language) -> None:
        self.vocab = nlp.vocab
        self.segmenter = Segmenter(nlp.tokenizer.pkuseg_seg)  # type: ignore[union-attr]

    def __call__(self, texts: list[str]) -> Tokens:
        split = pc.split_pattern(pa.array(texts, pa.large_string()), " ")
        words, run_bounds = self.segmenter(split.flatten().to_pylist())
        encoded = pa.array(words, pa.string()).dictionary_encode()
        forms = Doc(self.vocab, words=encoded.dictionary.to_pylist()).to_array([*FORM_ATTRIBUTES])
        bounds = run_bounds[split.offsets.to_numpy()]
        spaces = np.zeros(len(words), bool)
        spaces[run_bounds[1:] - 1] = True
        spaces[bounds[1:] - 1] = False
        form_ids = encoded.indices.to_numpy().astype(np.int64)
        lengths = pc.utf8_length(encoded.dictionary).to_numpy()[form_ids]
        return Tokens(forms, form_ids, spaces, _starts(lengths, spaces, bounds), bounds)


def _starts(lengths: np.ndarray, spaces: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    offsets = bounds_of(lengths + spaces)
    return offsets[:-1] - np.repeat(offsets[bounds[:-1]], np.diff(bounds))
