"""The data behind the report's search box, and the examples of its patterns."""

from collections.abc import Collection
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from causalvec.evidence.search import BEST_LENGTH, clearest_first
from causalvec.model.folder import AS_CAUSE, AS_EFFECT, LISTED_IF_ATTESTED
from causalvec.model.queries import Model
from causalvec.tables import read_tables

_MOST_WORDS, _INFERRED, _STATED, _STATED_CANDIDATES = 3000, 8, 4, 20
_LONGEST_SENTENCE = 400

Example = list[Any]  # document, sentence, and the start and end of the cause and of the effect


def searchable_words(model: Model) -> list[str]:
    """Those that the corpus most often gives as a cause or an effect, most often first."""
    links = model.stored.links
    mentions = sum(np.bincount(links[side], links[2], len(model)) for side in (0, 1))
    mentions = mentions * (model.stored.flags & LISTED_IF_ATTESTED > 0)
    return [model.words[row] for row in np.argsort(-mentions, kind="stable")[:_MOST_WORDS] if mentions[row]]


def rankings(model: Model, words: list[str]) -> dict[str, dict[str, list[list[Any]]]]:
    """For each word and side, rows of a partner, its score and its statements: the best, and the most stated."""
    found: dict[str, dict[str, list[list[Any]]]] = {}
    for word in words:
        row, found[word] = model.lookup.rows[word], {}
        for name, side, rank in (("effects", AS_CAUSE, model.effects), ("causes", AS_EFFECT, model.causes)):
            known = model.stored.flags[row] & side
            best = dict(rank(word, _INFERRED)) if known else {}
            ranked = best | dict(rank(word, _STATED_CANDIDATES, attested=True) if known else [])
            others = np.array([model.lookup.rows[other] for other in ranked], int)
            pair = (np.full(len(others), row), others)[:: 1 if side == AS_CAUSE else -1]
            counts = model.stored.stated(*pair)[0].tolist()
            rows: list[list[Any]] = [
                [other, round(score, 2), count] for (other, score), count in zip(ranked.items(), counts, strict=True)
            ]
            most_stated = sorted(rows, key=lambda cells: -cells[2])[:_STATED]
            shown = (cells for cells in rows if cells[0] in best or cells in most_stated)
            found[word][name] = sorted(shown, key=lambda cells: -cells[1])
    return found


def spellings(model: Model, words: Collection[str]) -> dict[str, str]:
    """Inflections, or Traditional spellings, of the words."""
    if model.language == "zh":
        import opencc

        converters = [opencc.OpenCC(name) for name in ("s2t", "s2tw", "s2hk")]
        return {form: word for word in words for c in converters if (form := c.convert(word)) != word}
    return {form: word for form, word in model.stored.forms.items() if word in words}


def examples(statements: Path, pairs: set[tuple[str, str]], patterns: set[str]) -> dict[Any, Example]:
    """A clear sentence for each word pair and each pattern."""
    best: dict[Any, tuple[tuple, Example]] = {}
    for table in map(clearest_first, read_tables(statements)):
        lengths = pc.utf8_length(table["sentence"]).to_numpy()
        table = table.filter(pa.array(lengths <= _LONGEST_SENTENCE))
        columns = (table[name].to_pylist() for name in ("cause_words", "effect_words", "rule", "counted"))
        places: dict[Any, int] = {}
        for place, (causes, effects, rule, counted) in enumerate(zip(*columns, strict=True)):
            for pair in pairs.intersection(product(causes, effects)) if counted else ():
                places.setdefault(pair, place)
            if rule in patterns:
                places.setdefault(rule, place)
        for key, row in zip(places, table.take(pa.array(places.values(), pa.int64())).to_pylist(), strict=True):
            spans = [row[f"{side}_{edge}"] for side in ("cause", "effect") for edge in ("start", "end")]
            merit = (row["hedged"], -row["weight"], abs(len(row["sentence"]) - BEST_LENGTH))
            if key not in best or merit < best[key][0]:
                best[key] = merit, [row["doc_id"], row["sentence"], *spans]
    return {key: example for key, (_, example) in best.items()}
