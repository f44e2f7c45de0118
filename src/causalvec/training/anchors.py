"""Anchors: a general-purpose vector for each word of the vocabulary, and for common words that the corpus lacks."""

import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from causalvec.chinese import to_simplified
from causalvec.errors import UserError
from causalvec.fetch.language_models import fetch_model
from causalvec.files import read_json
from causalvec.model.folder import UNKNOWN, read
from causalvec.model.lookup import Lookup
from causalvec.pairs.table import TERM
from causalvec.settings import Settings
from causalvec.tables import write_table
from causalvec.vectors import unit

# `rank` orders words by how common they are at large; a word composed from its parts has none.
ANCHORS = pa.schema({"word": pa.string(), "rank": pa.int32(), "vector": pa.list_(pa.float32())})
_COMMON_WORDS, _CENTRE_WORDS, _COUNT_TO_COMPOSE = 150_000, 50_000, 3
_PLAIN_WORD = re.compile(r"[a-z]{3,}|[\u3400-\u9fff]+")


def find_anchors(
    settings: Settings,
    start: Path,
    vocabulary: Path,
    forms: Path,
    cache: Path,
    anchors: Path,
    vembed: Path | None = None,
) -> None:
    if read_json(start)["bundled"]:
        write_table(ANCHORS.empty_table(), anchors, ANCHORS)
        return
    rows, vectors = _trained_vectors(vembed) if vembed else _pretrained_vectors(settings["anchored"]["anchors"], cache)
    table, spellings = pq.read_table(vocabulary), pq.read_table(forms).to_pydict()
    words = table["word"].to_pylist()
    in_corpus = Lookup(words, dict(zip(spellings["form"], spellings["lemma"], strict=True)), settings["language"])
    common = list(islice(rows, _COMMON_WORDS))
    # Beyond the commonest, Chinese keys are mostly names and slips of the segmenter.
    absent = [
        word
        for word in (rows if in_corpus.lexicon.space else common)
        if _PLAIN_WORD.fullmatch(word) and in_corpus.row(word) == UNKNOWN
    ]
    absent = [word for word in absent if to_simplified(word) == word]

    unspaced = not in_corpus.lexicon.space
    rare = set(table.filter((pc.field("count") < _COUNT_TO_COMPOSE) & (pc.field("pos") != TERM))["word"].to_pylist())
    found = ((word, _source_keys(word, rows, unspaced)) for word in sorted(words + absent))
    sources = {word: keys for word, keys in found if len(keys) == 1 or (keys and word not in rare)}
    chosen = unit(vectors[[rows[keys[-1]] for keys in sources.values()]])
    for index, keys in enumerate(sources.values()):
        if len(keys) > 1:  # the head comes last, and counts double
            chosen[index] = unit(chosen[index] + unit(vectors[[rows[key] for key in keys]]).sum(axis=0))
    chosen -= unit(vectors[[rows[key] for key in common[:_CENTRE_WORDS]]]).mean(axis=0)
    ranks = dict(zip(rows, range(len(rows)), strict=True))
    columns = {
        "word": list(sources),
        "rank": pa.array([ranks[keys[0]] if len(keys) == 1 else None for keys in sources.values()], pa.int32()),
        "vector": pa.FixedSizeListArray.from_arrays(unit(chosen).ravel(), vectors.shape[1]),
    }
    write_table(pa.table(columns), anchors, ANCHORS)


def _source_keys(word: str, rows: Mapping[str, int], unspaced: bool) -> list[str]:
    """The spelling under which the word has a vector, or else its parts if all have one."""
    candidates = [[word], [word.title()], [word.upper()]]
    if unspaced and not word.isascii():
        places = sorted(range(1, len(word)), key=lambda place: abs(2 * place - len(word)))
        candidates += [[word[:place], word[place:]] for place in places]
    elif re.fullmatch(r"[a-z -]+", word):
        candidates.append(re.split(r"[ -]", word))
    return next((keys for keys in candidates if all(key in rows for key in keys)), [])


def _trained_vectors(model: Path) -> tuple[dict[str, int], np.ndarray]:
    stored = read(model)
    order = np.argsort(-stored.counts.astype(np.int64), kind="stable")
    return {stored.words[row]: rank for rank, row in enumerate(order)}, stored.causes[order]


def _pretrained_vectors(name: str, cache: Path) -> tuple[dict[str, int], np.ndarray]:
    """Commonest words first. Read from the model's files, since loading its pipeline takes ten times as long."""
    import srsly
    from spacy.strings import get_string_id

    folder = fetch_model(name, cache) / "vocab"
    rows = srsly.read_msgpack(folder / "key2row") if (folder / "key2row").exists() else {}
    if not rows:
        raise UserError(f"anchored.anchors is {name}, which has no word vectors. Name a model that has, or use corpus.")
    strings = {get_string_id(string): string for string in read_json(folder / "strings.json")}
    return {strings[key]: row for key, row in rows.items() if key in strings}, np.load(folder / "vectors")
