"""Ready-made pairs as strong pairs. Each side is parsed, so that its words get the lemmas of the corpus."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from causalvec.chinese import to_simplified
from causalvec.corpus.ready_pairs import read_ready_pairs
from causalvec.extraction.phrases import MOST_WORDS
from causalvec.extraction.schemas import STRONG_PAIRS, TRIPLES, WORD_COUNTS
from causalvec.extraction.stage import Extractor
from causalvec.pairs.table import lists
from causalvec.parsing.parsed import Parser, sentence_table
from causalvec.parsing.stage import load_parser
from causalvec.ragged import bounds_of
from causalvec.settings import Settings
from causalvec.tables import table_writer, write_table

_PAIRS_AT_ONCE = 50_000
_ARROW = " → "


def read_pairs(
    settings: Settings, files: list[Path], model: str, cache: Path, triples: Path, strong_pairs: Path, word_counts: Path
) -> None:
    parser = load_parser(settings, model, cache)
    with (
        table_writer(strong_pairs, STRONG_PAIRS) as write_pairs,
        table_writer(word_counts, WORD_COUNTS) as write_counts,
    ):
        for path in files:
            pairs = _folded(read_ready_pairs(path, settings["documents"]["encoding"]), settings["language"])
            done = 0
            while batch := list(islice(pairs, _PAIRS_AT_ONCE)):
                table, counts = _tables(
                    settings, parser, batch, [f"{path.name}:{done + n + 1}" for n in range(len(batch))]
                )
                write_pairs(table)
                write_counts(counts)
                done += len(batch)
    write_table(TRIPLES.empty_table(), triples, TRIPLES)


def _folded(pairs: Iterator[tuple[str, str]], language: str) -> Iterator[tuple[str, str]]:
    return ((to_simplified(cause), to_simplified(effect)) for cause, effect in pairs) if language == "zh" else pairs


def _tables(
    settings: Settings, parser: Parser, pairs: list[tuple[str, str]], ids: list[str]
) -> tuple[pa.Table, pa.Table]:
    texts = [text for pair in pairs for text in pair]
    parses = sentence_table(parser(texts), texts, list(map(str, range(len(texts)))), texts_are_sentences=True)
    extractor = Extractor(settings, parses)
    tree, phrases = extractor.tree, extractor.phrases
    text_of = parses["doc_id"].cast(pa.int64()).to_numpy()[tree.sentences]
    # A fragment's tree is not to be trusted, so all its words count alike, and a word alone counts whatever its tag.
    phrases.content |= (np.bincount(text_of, phrases.content) == 0)[text_of] & tree.lemmas.matches(r"\pL")
    tokens = np.flatnonzero(phrases.content)
    tokens = tokens[np.sort(np.unique(text_of[tokens] << 32 | tree.lemmas.ids[tokens], return_index=True)[1])]
    tokens = tokens[np.arange(len(tokens)) - bounds_of(np.bincount(text_of[tokens]))[text_of[tokens]] < MOST_WORDS]

    lengths = np.array(list(map(len, texts))).reshape(-1, 2)
    starts = np.stack([0 * lengths[:, 0], lengths[:, 0] + len(_ARROW)], axis=1)
    columns = {"doc_id": ids, "sentence_id": [0] * len(ids), "sentence": [_ARROW.join(pair) for pair in pairs]}
    columns |= {"rule": ["given"] * len(ids), "hedged": [False] * len(ids)}
    for index, side in enumerate(("cause", "effect")):
        own = tokens[text_of[tokens] % 2 == index]
        termed = own[phrases.terms.ids[own] >= 0]
        values = {"words": tree.lemmas.take(own), "pos": tree.parts.take(own), "hops": np.zeros(len(own), np.int8)}
        columns |= {f"{side}_{name}": lists(value, text_of[own] // 2, len(ids)) for name, value in values.items()}
        columns[f"{side}_terms"] = lists(phrases.terms.take(termed), text_of[termed] // 2, len(ids))
        columns |= {f"{side}_start": starts[:, index], f"{side}_end": (starts + lengths)[:, index]}
    table = pa.table(columns)
    whole = pc.and_(*(pc.greater(pc.list_value_length(table[f"{side}_words"]), 0) for side in ("cause", "effect")))
    return table.filter(whole), extractor.extract().word_counts
