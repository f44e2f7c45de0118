"""Whole runs, on two cores."""

import json
from collections.abc import Iterator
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


def noop(places: Places) -> Iterator[Row]:
    """Snakemake is told that each shard's jobs are done, since running 2,000 would only add an hour's wait."""
    corpus, results = places.work / "many.jsonl", places.work / "many"
    remove(results)
    lines = (json.dumps({"id": n, "text": f"Storm {n} caused floods. " * 30}) for n in range(_SHARDS))
    corpus.write_text("\n".join(lines))
    options = ("--set", "documents.shard_megabytes=0.001")
    run_seconds(corpus, results, *options, passed_on=("documents",))
    shards = read_json(results / "shards.json")["shards"]
    folders = ("parses", "triples", "strong_pairs", "word_counts")
    run_seconds(corpus, results, *options, passed_on=(f"triples/{shards[0]}.parquet",))
    for folder in folders:
        for shard in shards[1:]:
            (results / folder / f"{shard}.parquet").write_bytes(
                (results / folder / f"{shards[0]}.parquet").read_bytes()
            )
    run_seconds(corpus, results, *options, passed_on=("triples", "--touch", "--forcerun", "parse"))
    run_seconds(corpus, results, *options)
    name, taken, limit, ratio = against_limit(
        "noop", sorted(run_seconds(corpus, results, *options) for _ in "123")[1], 10
    )
    yield name, f"{taken}, {len(shards):,} shards", limit, ratio
