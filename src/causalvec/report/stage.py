"""The report rule: report.html, the closing lines of a run, and the index that names its model."""

from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow.parquet as pq

from causalvec.evidence.statements import SHOWN_PATTERNS
from causalvec.files import atomic, read_json, write_json
from causalvec.model.locate import load_model, model_checksum
from causalvec.model.names import INITIAL_MODEL, TITLES
from causalvec.model.queries import Model
from causalvec.pairs.table import pair_files
from causalvec.report import explorer, page
from causalvec.settings import Settings
from causalvec.tables import count_rows

_HEADLINES = {"ap": "AP", "accuracy": "accuracy"}


def write_report(
    settings: Settings,
    model: Path,
    initial: Path,
    shards: Path,
    parses: Path,
    encoded: Path,
    inverted: Path,
    seeds: Path,
    patterns: Path,
    weighted_pairs: Path,
    statements: Path,
    labelled_sets: Path,
    metrics: Path,
    curves: Path,
    report: Path,
    summary: Path,
    index: Path,
) -> None:
    loaded, corpus, ranked = load_model(model), read_json(shards), pq.read_table(patterns).to_pylist()
    counts = {
        "Documents": corpus["documents"],
        "Characters": corpus["characters"],
        "Sentences": count_rows(*(parses / f"{name}.parquet" for name in corpus["shards"])),
        "Triples": count_rows(inverted) // 2,
        "Strong pairs": count_rows(encoded),
        "Seeds": count_rows(seeds),
        "Patterns scored": len(ranked),
        "Patterns that pass": sum(row["passes"] for row in ranked),
        "Weighted pairs": count_rows(*pair_files(weighted_pairs)),
        "Words in the model": len(loaded),
    }
    notes = _notes(loaded, counts) + read_json(labelled_sets)["notes"]
    measured, words = pd.read_parquet(metrics), explorer.searchable_words(loaded)
    data = _page_data(loaded, words, ranked[:SHOWN_PATTERNS], statements if settings["report"]["sentences"] else None)
    losses = {folder.name: read_json(folder / "model.json").get("losses", []) for folder in (initial, model)}
    skipped = [[reason.capitalize(), count] for reason, count in corpus["skipped"].items()]
    text = page.page(
        loaded.language,
        data,
        title=escape(f"{TITLES[loaded.name]} model of {_counted(counts['Documents'], 'document')}"),
        notes="".join(f'<p class="note">{escape(note)}</p>' for note in notes),
        stages=page.table(["Stage", "Count"], map(list, counts.items())),
        skipped=page.table(["Skipped", "Count"], skipped) if skipped else "<p>No text was skipped.</p>",
        losses=page.loss_charts(losses),
        evaluation=page.evaluation(measured, pd.read_parquet(curves)),
    )
    for path, content in ((report, text), (summary, _summary(loaded, counts, notes, measured))):
        with atomic(path) as partial:
            partial.write_text(content, encoding="utf-8")
    write_json(index, {"model": model.as_posix(), "checksum": model_checksum(model), "parser": settings["parser"]})


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _notes(model: Model, counts: dict[str, int]) -> list[str]:
    notes = []
    if model.stored.info.get("warm_start"):
        notes.append(
            "The model started from the bundled one, with its seeds and patterns, and learned on from this corpus. "
            "warm_start=false turns that off."
        )
    if model.name in INITIAL_MODEL and not counts["Patterns that pass"]:
        cause = "No pattern passed" if counts["Seeds"] else "No seeds were found"
        notes.append(f"{cause}, so the model is trained on the strong pairs alone. More text would help.")
    return notes


def _page_data(
    model: Model, words: list[str], patterns: list[dict[str, Any]], statements: Path | None
) -> dict[str, Any]:
    rankings = explorer.rankings(model, words)
    stated = {(word, row[0]) for word, sides in rankings.items() for row in sides["effects"] if row[2]}
    stated |= {(row[0], word) for word, sides in rankings.items() for row in sides["causes"] if row[2]}
    found = explorer.examples(statements, stated, {row["pattern"] for row in patterns}) if statements else {}
    return {
        "words": list(rankings.items()),
        "spellings": list(explorer.spellings(model, rankings.keys()).items()),
        "examples": [["\t".join(key), example] for key, example in found.items() if isinstance(key, tuple)],
        "patterns": [{**row, "example": found.get(row["pattern"])} for row in patterns],
    }


def _summary(model: Model, counts: dict[str, int], notes: list[str], metrics: pd.DataFrame) -> str:
    """RESULTS stands for the folder, which may move. It holds no word of the corpus, since Snakemake may log it."""
    example = {"en": "earthquake", "zh": "地震"}[model.language]
    own = metrics[(metrics["model"] == model.folder.name) & metrics["metric"].isin(_HEADLINES)]
    figures = [
        f"{row.task} {_HEADLINES[row.metric]} {row.value:.3f}" for row in own.itertuples() if "/" not in row.task
    ]
    lines = [
        f"Learned {len(model):,} words' causes and effects from {_counted(counts['Documents'], 'document')}: "
        f"{_counted(counts['Strong pairs'], 'strong pair')} and "
        f"{_counted(counts['Patterns that pass'], 'causal pattern')}.",
        *notes,
        *[f"Measured: {', '.join(figures)}."] * bool(figures),
        "The results are in RESULTS. Open report.html there, or try:",
        f"  causalvec effects {example if example in model else 'WORD'} --model RESULTS",
        "  causalvec patterns --model RESULTS",
    ]
    return "\n".join(lines) + "\n"
