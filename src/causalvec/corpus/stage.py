"""The corpus rules: download a source, cut it into shards, and list the shards of the whole corpus."""

from pathlib import Path
from typing import Any

from causalvec.corpus.shards import cut_source
from causalvec.corpus.sources import Source, find_sources, wikimedia_sources
from causalvec.corpus.summary import summarise
from causalvec.fetch.http import download
from causalvec.files import remove, write_json
from causalvec.settings import Settings
from causalvec.shard_list import GIVEN_PAIRS

_SHARDED = ("documents", "parses", "triples", "strong_pairs", "word_counts")


def _fetched_source(name: str, corpus: list[str], cache: Path, export: Path) -> Source:
    sources = find_sources(corpus, cache, Path.cwd())
    source = sources[name] if name in sources else wikimedia_sources(export, cache)[name]
    if source.url:
        download(source.url, source.files[0], source.sha256)
    return source


def download_source(settings: Settings, source: str, corpus: list[str], cache: Path, export: Path, done: Path) -> None:
    _fetched_source(source, corpus, cache, export)
    done.touch()


def cut(
    settings: Settings, source: str, corpus: list[str], cache: Path, export: Path, manifest: Path, threads: int
) -> None:
    documents = manifest.parents[1] / "documents"
    cut_source(
        settings, _fetched_source(source, corpus, cache, export), documents, manifest, threads, settings["limit"]
    )


def list_shards(settings: Settings, manifests: list[Path], shards: Path, runs: dict[str, str]) -> None:
    """`runs` gives the folder of each run that reads this corpus, by its name."""
    summary: dict[str, Any] = {"shards": [], "documents": 0, "characters": 0, "skipped": {}}
    if manifests:
        summary = summarise(settings, manifests)
    summary["tables"] = summary["shards"] + [GIVEN_PAIRS] * settings["ready_pairs"]
    for path in set((shards.parent / "manifests").glob("*.json")) - set(manifests):
        remove(path)
    _forget_removed_text({f"{name}.parquet" for name in summary["tables"]}, runs)
    write_json(shards, summary)


def _forget_removed_text(current: set[str], runs: dict[str, str]) -> None:
    """Delete shards that are no longer in the corpus, and what any run made of them: it may not be asked for again."""
    folders = [Path(root) / folder for root in runs.values() for folder in _SHARDED]
    stale = [path for folder in folders for path in folder.glob("*.parquet") if path.name not in current]
    if stale:
        stale += [*Path().glob("comparison.*"), Path("bundled"), Path(".training")]
        for name, root in runs.items():
            stale += [*Path(root).glob("*.parquet"), *Path(root).glob("report.html"), Path(root) / "weighted_pairs"]
            stale += [Path("models") / name, Path("evaluation") / name]
    for path in stale:
        remove(path)
