"""The compress rule: a model small enough to ship, with its commonest words and no path or sentence."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from causalvec.model.folder import LISTED, UNKNOWN, Stored, read, save
from causalvec.settings import Settings

_LARGEST_BYTES, _FIRST_WORDS, _STEP = 11_900_000, 100_000, 0.99
_PATTERNS, _SEEDS = 600, 1000
_NAME_WORTH = 0.1  # of a name's count, against a common word's
_COUNT_AT_FIRST_RANK = 3e5  # turns a word's rank at large into a count, by Zipf's law


def with_words(model: Stored, rows: np.ndarray) -> Stored:
    """`rows` are in order."""
    words = [model.words[row] for row in rows.tolist()]
    kept, new_rows = set(words), np.full(len(model.words), UNKNOWN, np.int32)
    new_rows[rows] = np.arange(len(rows))
    links = np.vstack([new_rows[model.links[:2]], model.links[2:]])
    return replace(
        model,
        words=words,
        **{name: getattr(model, name)[rows] for name in ("flags", "counts", "causes", "effects", "topics")},
        links=np.ascontiguousarray(links[:, (links[:2] != UNKNOWN).all(axis=0)]),
        forms={form: word for form, word in model.forms.items() if word in kept},
        seeds=[seed for seed in model.seeds if seed["cause"] in kept and seed["effect"] in kept][:_SEEDS],
        patterns=model.patterns[:_PATTERNS],
    )


def compress(settings: Settings, model: Path, vocabulary: Path, anchors: Path, bundle: Path) -> None:
    whole = read(model)
    anchored = whole.info["settings"].get("anchored", {})
    anchored["anchors"] = Path(anchored.get("anchors", "")).name
    facts = pq.read_table(vocabulary).to_pandas().set_index("word").reindex(whole.words)
    ranks = pq.read_table(anchors, columns=["word", "rank"]).to_pandas().set_index("word")["rank"].reindex(whole.words)
    worth = whole.counts + (_COUNT_AT_FIRST_RANK / (ranks + 1)).fillna(0).to_numpy()
    worth *= np.where(facts["is_name"].eq(True), _NAME_WORTH, 1)
    order, count = np.lexsort((-worth, whole.flags & LISTED == 0)), _FIRST_WORDS
    while True:
        save(with_words(whole, np.sort(order[:count])), bundle, compressed=True)
        if (size := sum(path.stat().st_size for path in bundle.iterdir())) <= _LARGEST_BYTES:
            return
        count = int(count * min(_STEP, _LARGEST_BYTES / size))
