"""Putting a model together from trained tables and what the corpus says of its words."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from causalvec.files import read_json
from causalvec.languages import LEXICONS
from causalvec.model.folder import (
    AS_CAUSE,
    AS_EFFECT,
    LISTED_AS_CAUSE,
    LISTED_AS_EFFECT,
    LISTED_IF_ATTESTED,
    UNKNOWN,
    Stored,
)
from causalvec.settings import Settings
from causalvec.tables import count_rows, read_tables

# The parts of speech that name a cause or an effect. Chinese names events with verbs as often as with nouns.
_NAMING_PARTS = {"en": ["NOUN", "TERM"], "zh": ["NOUN", "VERB", "TERM"]}
_LEAST_LISTED, _LISTED_PER_ROOT_LINK = 500, 0.8  # words grow about as the square root of the text


class Corpus(NamedTuple):
    """The files that every model is made from."""

    vocabulary: Path
    forms: Path
    shards: Path
    links: Path
    patterns: Path | None = None
    seeds: Path | None = None


class Tables(NamedTuple):
    words: list[str]  # those of the vocabulary keep its order
    causes: np.ndarray
    effects: np.ndarray
    topics: np.ndarray | None = None
    sides: np.ndarray | int = AS_CAUSE | AS_EFFECT
    own_words: np.ndarray | bool = False  # which only this corpus has


def assemble(settings: Settings, corpus: Corpus, tables: Tables, scratch: Path, **info: Any) -> Stored:
    """The model's links are mapped from a file in `scratch`."""
    known = pd.Index(tables.words, dtype=object)
    vocabulary = pq.read_table(corpus.vocabulary).to_pandas()
    rows = known.get_indexer(pd.Index(vocabulary["word"], dtype=object))
    links = _links(corpus.links, rows, scratch / "links.npy")
    facts = vocabulary.set_index("word").reindex(tables.words)
    forms = pq.read_table(corpus.forms).to_pandas()
    forms = forms[forms["lemma"].isin(known)]
    summary = read_json(corpus.shards)
    return Stored(
        info={
            "model": settings["model"],
            "language": settings["language"],
            "settings": settings,
            "corpus": {key: summary[key] for key in ("documents", "characters", "shards")},
            **info,
        },
        words=tables.words,
        flags=(tables.sides | _listing(settings["language"], facts, links, tables.own_words)).astype(np.uint8),
        counts=facts["count"].fillna(0).to_numpy().clip(max=2**32 - 1).astype(np.uint32),
        causes=tables.causes,
        effects=tables.effects,
        topics=np.zeros((len(known), 0)) if tables.topics is None else tables.topics,
        links=links,
        forms=dict(zip(forms["form"], forms["lemma"], strict=True)),
        patterns=pq.read_table(corpus.patterns).to_pylist() if corpus.patterns else [],
        seeds=pq.read_table(corpus.seeds).to_pylist() if corpus.seeds else [],
    )


def _links(links: Path, rows: np.ndarray, path: Path) -> np.ndarray:
    def known(table: Any) -> np.ndarray:
        columns = np.stack([table[name].to_numpy() for name in ("cause", "effect", "count", "documents")])
        columns[:2] = rows[columns[:2]]
        return columns[:, (columns[:2] != UNKNOWN).all(axis=0)]

    size = sum(known(table).shape[1] for table in read_tables(links)) if count_rows(links) else 0
    mapped, start = np.lib.format.open_memmap(path, "w+", np.int32, (4, size)), 0
    for part in map(known, read_tables(links)):
        mapped[:, start : start + part.shape[1]] = part
        start += part.shape[1]
    return mapped


def _listing(language: str, facts: pd.DataFrame, links: np.ndarray, own_words: np.ndarray | bool) -> np.ndarray:
    """Rankings offer nouns that are often a cause or an effect, and rarer words where the corpus states the link."""
    lexicon = LEXICONS[language]
    meaningful = ~facts.index.isin(lexicon.empty_words | lexicon.vague_words)
    common = facts["pos"].isin(_NAMING_PARTS[language]).to_numpy() & facts["is_name"].eq(False).to_numpy()
    common &= facts.index.str.len() > 1
    # The lemmatiser leaves some plurals, such as tsunamis.
    common &= ~(facts["count"].reindex(facts.index.str.removesuffix("s")).to_numpy() > facts["count"].to_numpy())
    flags = LISTED_IF_ATTESTED * (meaningful & (common | own_words))
    offered = max(_LEAST_LISTED, int(_LISTED_PER_ROOT_LINK * links.shape[1] ** 0.5))
    for side, listed in enumerate((LISTED_AS_CAUSE, LISTED_AS_EFFECT)):
        statements = np.bincount(links[side], links[2], len(facts)) * (meaningful & common & ~np.asarray(own_words))
        most_stated = np.argsort(-statements, kind="stable")[:offered]
        flags[most_stated[statements[most_stated] > 0]] |= listed
    return flags
