"""The parse rule: one shard of documents to one shard of parses."""

import re
from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from causalvec.fetch.language_models import fetch_model
from causalvec.parsing.parsed import PARSES, Parser, sentence_table
from causalvec.settings import Settings
from causalvec.tables import write_table

# Chinese parsers place sentence ends badly, while its punctuation leaves no doubt.
_CHINESE_SENTENCE = re.compile(r"[^。！？!?]+[。！？!?]*[”’」』）》]*")


def load_parser(settings: Settings, model: str, cache: Path) -> Parser:
    """`model` is a spaCy model's name, or a folder. What is not in the cache yet is fetched."""
    # Each parser takes a second or more to import.
    if settings["parser"] == "pyltp":
        from causalvec.parsing.ltp import LtpParser, ltp_environment

        return LtpParser(Path(model), ltp_environment(cache))
    from causalvec.parsing.spacy_parser import load_spacy_parser

    return load_spacy_parser(fetch_model(model, cache), settings["language"])


def parse_documents(parser: Parser, language: str, documents: Iterable[tuple[str, str]]) -> pa.Table:
    """The parses table of (doc_id, text) pairs."""
    texts: list[str] = []
    doc_ids: list[str] = []
    for doc_id, text in documents:
        units = split_text(text, language)
        texts += units
        doc_ids += [doc_id] * len(units)
    return sentence_table(parser(texts), texts, doc_ids, texts_are_sentences=language == "zh")


def split_text(text: str, language: str) -> list[str]:
    """What a parser is given at a time: English paragraphs, or Chinese sentences."""
    units = text.split("\n")
    if language == "zh":
        units = [sentence for paragraph in units for sentence in _CHINESE_SENTENCE.findall(paragraph)]
    return [clean for unit in units if (clean := " ".join(unit.split()))]


def write_parses(parser: Parser, language: str, documents: pa.Table, parses: Path) -> None:
    rows = zip(documents["doc_id"].to_pylist(), documents["text"].to_pylist(), strict=True)
    write_table(parse_documents(parser, language, rows), parses, PARSES)


def parse_shard(settings: Settings, documents: Path, model: str, cache: Path, parses: Path) -> None:
    write_parses(load_parser(settings, model, cache), settings["language"], pq.read_table(documents), parses)
