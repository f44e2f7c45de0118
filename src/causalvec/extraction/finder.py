"""Causal statements in new text, by the strong rules and a model's learned patterns."""

from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

import pyarrow.compute as pc

from causalvec.corpus.documents import Document
from causalvec.evidence.search import readable
from causalvec.extraction.oriented import oriented_triples
from causalvec.extraction.roles import PREPOSITION_OBJECT
from causalvec.extraction.stage import Extractor
from causalvec.extraction.statement import Statement, headed
from causalvec.extraction.tree import NONE
from causalvec.model.queries import Model
from causalvec.parsing.stage import load_parser, parse_documents
from causalvec.settings import Settings

_CHARACTERS_AT_ONCE = 1_000_000
_PREPOSITIONS = ("from", "after")
_PLAIN_PATTERN, _CAUSAL_SCORE = 0.6, 2.0


def find_causal_statements(settings: Settings, model: Model, documents: Iterable[Document]) -> Iterator[dict[str, Any]]:
    """In the order of the text. A statement's score is its pattern's, and 1 for a strong rule."""
    parser = load_parser(settings, settings["parser_model"], Path(settings["cache"]).expanduser())
    least = min((row["score"] for row in model.patterns if row["passes"]), default=1)
    patterns = [
        row for row in model.patterns if row["passes"] or (row["polarity"] == "inhibitory" and row["score"] >= least)
    ]
    polarities = {row["pattern"]: row["polarity"] for row in patterns}
    for batch in _batches(documents):
        # Documents may share an id, so they are told apart by their place.
        parses = parse_documents(parser, model.language, ((str(place), d.text) for place, d in enumerate(batch)))
        extractor = Extractor(settings, parses)
        extracted = extractor.extract()
        weak = oriented_triples(extracted.triples.filter(~pc.field("strong")), patterns)
        rows = extracted.strong_pairs.to_pylist() + weak.to_pylist()
        rows += _by_preposition(extractor, rows)
        rows = [row for row in rows if _is_plain(row) or _sounds_causal(model, row)]
        for row in sorted(rows, key=lambda row: (int(row["doc_id"]), row["sentence_id"], row["cause_start"])):
            yield {
                **readable(row),
                "doc_id": batch[int(row["doc_id"])].doc_id,
                "polarity": polarities.get(row["rule"], "excitatory") if "weight" in row else "excitatory",
                "score": row.get("weight", 1.0),
                **{f"{side}_span": [row[f"{side}_start"], row[f"{side}_end"]] for side in ("cause", "effect")},
            }


def _by_preposition(extractor: Extractor, found: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """ "Fatigue after the race": too loose to learn from, but a statement where the words bear it out."""
    tree, statements = extractor.tree, []
    for preposition in tree.find(_PREPOSITIONS):
        cause, effect = tree.child(preposition, PREPOSITION_OBJECT), tree.head[preposition]
        if cause != NONE and effect != NONE and tree.pos[effect] == "NOUN":
            statements.append(
                Statement(preposition, headed(cause), tree.lemma[preposition], headed(effect), preposition)
            )
    taken = {(row["doc_id"], row["sentence_id"], row["cause_end"]) for row in found}
    rows = extractor.table(statements, "cause", "rule", "effect").to_pylist()
    return [row | {"weight": 0.5} for row in rows if (row["doc_id"], row["sentence_id"], row["cause_end"]) not in taken]


def _is_plain(row: dict[str, Any]) -> bool:
    """Whether the wording alone shows a cause. Verbs such as make and produce need their words' support."""
    return row.get("weight", 1) >= _PLAIN_PATTERN and row["rule"] != "created_by"


def _sounds_causal(model: Model, row: dict[str, Any]) -> bool:
    causes, effects = (
        [word for word, hops in zip(row[f"{side}_words"], row[f"{side}_hops"], strict=True) if not hops]
        for side in ("cause", "effect")
    )
    return bool((model.score_pairs(product(causes, effects)) >= _CAUSAL_SCORE).any())


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        text = document.text
        while text:  # a long document is cut between paragraphs
            end = text.find("\n", _CHARACTERS_AT_ONCE) + 1 or len(text)
            batch.append(document._replace(text=text[:end]))
            size, text = size + end, text[end:]
            if size >= _CHARACTERS_AT_ONCE:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch
