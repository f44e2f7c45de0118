"""Parsing with a spaCy model: by the fast path where its architecture allows, else by spaCy's own pipeline."""

from functools import partial
from pathlib import Path

import spacy
from spacy.language import Language

from causalvec.errors import UserError
from causalvec.parsing.fast import pipeline
from causalvec.parsing.parsed import Parsed, Parser, Token


def load_pipeline(folder: Path, language: str) -> Language:
    nlp = spacy.load(folder, exclude=["ner", "senter"])
    if nlp.lang != language:
        raise UserError(f"The spaCy model in {folder} is for '{nlp.lang}', but --language is '{language}'.")
    if not any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise UserError(f"The spaCy model in {folder} has no dependency parser. Set parser_model to one that has.")
    return nlp


def load_spacy_parser(folder: Path, language: str) -> Parser:
    nlp = load_pipeline(folder, language)
    return pipeline.FastParser(nlp) if pipeline.is_supported(nlp) else partial(parse_with_pipeline, nlp)


def parse_with_pipeline(nlp: Language, texts: list[str]) -> Parsed:
    return Parsed.from_tokens(
        [Token(t.text, t.idx, t.lemma_ or t.text, t.pos_, t.tag_, t.head.i, t.dep_) for t in doc]
        for doc in nlp.pipe(texts, batch_size=32)
    )
