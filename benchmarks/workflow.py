"""Whole runs, on two cores."""

import json
import shutil
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from benchmarks.measuring import Places, Row, against_limit, command_seconds
from causalvec.files import read_json, remove

_UP_TO_PARSES = {".snakemake", ".gitignore", "documents", "manifests", "shards.json", "fetched", "parses", "logs"}
_SHARDS = 1000


def run_seconds(corpus: Path | str, results: Path, *options: str, passed_on: tuple[str, ...] = ()) -> float:
    return command_seconds("run", corpus, "--out", results, *options, "--", "--cores", "2", *passed_on)


def parsed_reference(places: Places, language: str) -> tuple[Path, Path]:
    """The reference corpus, and a results folder that holds its parses and nothing made from them."""
    corpus, results = places.shared / "corpus" / language, places.work / language
    run_seconds(corpus, results, "--language", language, passed_on=("parses",))
    for path in results.iterdir():
        if path.name not in _UP_TO_PARSES:
            remove(path)
    return corpus, results


def after_parsing(places: Places) -> Iterator[Row]:
    for name, language in (("after_parsing", "en"), ("after_parsing_zh", "zh")):
        yield against_limit(name, run_seconds(*parsed_reference(places, language), "--language", language), 480)


def first_run(places: Places) -> Iterator[Row]:
    results = places.work / "sample"
    remove(results)
    run_seconds("sample", results, passed_on=("fetch",))
    yield against_limit("first_run", run_seconds("sample", results), 180)
    yield against_limit("noop_small", run_seconds("sample", results), 10)


def placeholder_shards(results: Path, count: int) -> tuple[Path, tuple[str, ...], list[str]]:
    """A corpus of so many tiny shards, cut and not parsed; the options that cut it so; and the shards' names."""
    corpus, options = results.with_suffix(".jsonl"), ("--set", "documents.shard_megabytes=0.001")
    remove(results)
    corpus.write_text("\n".join(json.dumps({"id": n, "text": f"Storm {n} caused floods. " * 30}) for n in range(count)))
    run_seconds(corpus, results, *options, passed_on=("documents", "fetched/model-en_core_web_sm"))
    shards = read_json(results / "shards.json")["shards"]
    assert len(shards) == count
    (results / "parses").mkdir()
    return corpus, options, shards


def noop(places: Places) -> Iterator[Row]:
    """One shard's results stand in for all, since running 2,000 jobs would only add an hour's wait."""
    results = places.work / "many"
    corpus, options, shards = placeholder_shards(results, _SHARDS)
    run_seconds(corpus, results, *options, passed_on=(f"triples/{shards[0]}.parquet",))
    for folder, shard in product(("parses", "triples", "strong_pairs", "word_counts"), shards[1:]):
        shutil.copy(results / folder / f"{shards[0]}.parquet", results / folder / f"{shard}.parquet")
    run_seconds(corpus, results, *options, passed_on=("triples", "--touch", "--forcerun", "parse"))
    run_seconds(corpus, results, *options)
    yield against_limit("noop", sorted(run_seconds(corpus, results, *options) for _ in range(3))[1], 10)
