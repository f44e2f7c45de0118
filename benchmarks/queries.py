"""Queries on the bundled models: the whole process, and the Python API against gensim's KeyedVectors."""

import random
from collections.abc import Iterator

import numpy as np

import causalvec
from benchmarks.measuring import Places, Row, afresh, against_limit, command_seconds, seconds

_COMMANDS = {
    "cli_effects": ["effects", "earthquake"],
    "cli_effects_zh": ["effects", "地震"],
    "cli_causes_phrase": ["causes", "rising food prices"],
    "cli_score": ["score", "viruses", "fever"],
    "cli_explain": ["explain", "It rained for days.", "The river flooded."],
    "cli_patterns": ["patterns"],
}


def cli(places: Places) -> Iterator[Row]:
    for name, arguments in _COMMANDS.items():
        yield against_limit(name, command_seconds(*arguments, repeats=7, cwd=places.work), 0.5)


def _keyed(words: list[str], table: np.ndarray):
    from gensim.models import KeyedVectors

    vectors = KeyedVectors(table.shape[1])
    vectors.add_vectors(words, table)
    return vectors


def _effects(language: str) -> tuple[float, float]:
    model = causalvec.load(language)
    causes, effects = _keyed(model.words, model.stored.causes), _keyed(model.words, model.stored.effects)
    words = random.Random(0).sample(model.words, 1000)
    ours = seconds(lambda: [model.effects(word) for word in words])
    return ours, seconds(lambda: [effects.similar_by_vector(causes[word]) for word in words])


def _score_pairs(language: str, count: int) -> tuple[float, float]:
    model, rng = causalvec.load(language), random.Random(0)
    causes, effects = _keyed(model.words, model.stored.causes), _keyed(model.words, model.stored.effects)
    pairs = list(zip(rng.choices(model.words, k=count), rng.choices(model.words, k=count), strict=True))

    def by_gensim() -> np.ndarray:
        return np.einsum("ij,ij->i", causes[[pair[0] for pair in pairs]], effects[[pair[1] for pair in pairs]])

    return seconds(lambda: model.score_pairs(pairs), 3), seconds(by_gensim, 3)


def _row(name: str, ours: float, theirs: float) -> Row:
    return name, f"{ours * 1000:.1f} ms", f"gensim {theirs * 1000:.1f} ms", f"{theirs / ours:.2f}x"


def effects(places: Places) -> Iterator[Row]:
    for name, language in (("effects", "en"), ("effects_zh", "zh")):
        yield _row(name, *afresh(_effects, language))


def score_pairs(places: Places) -> Iterator[Row]:
    for name, language, count in (("", "en", 10**6), ("_zh", "zh", 10**6), ("_small", "en", 1000)):
        yield _row(f"score_pairs{name}", *afresh(_score_pairs, language, count))
