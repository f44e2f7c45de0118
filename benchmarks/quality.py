"""Figures that no rule of the workflow gives: of `extract`, small corpora and the bundled models."""

import json
import random
import subprocess
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

import causalvec
from benchmarks.measuring import CACHE, CAUSALVEC, Places, Row
from benchmarks.workflow import run_seconds
from causalvec.evaluation import metrics, sets, tasks
from causalvec.evaluation.fetch import fetch_sets
from causalvec.evaluation.stage import evaluate
from causalvec.locations import BUNDLED
from causalvec.model.queries import Model
from causalvec.workflow.config import resolve

_TEMPLATES = [
    "{0} causes {1}",
    "{0} can lead to severe {1}",
    "the {1} was caused by {0}",
    "exposure to {0} resulted in {1}",
    "doctors saw {1} due to {0}",
]
_INVENTED_PAIRS, _STATEMENTS_EACH = 40, 5


def extract_recall(places: Places) -> Iterator[Row]:
    """A pair is found if one statement's cause holds the marked cause, and its effect the marked effect."""
    marked = list(sets.semeval_sentences(places.shared / "eval" / "TRAIN_FILE.TXT"))
    path = places.work / "sentences.jsonl"
    path.write_text("".join(json.dumps({"id": n, "text": item.text}) + "\n" for n, item in enumerate(marked)))
    statements = defaultdict(list)
    for line in subprocess.check_output(
        [*CAUSALVEC, "extract", path, "--model", "en", "--json"], text=True
    ).splitlines():
        row = json.loads(line)
        statements[int(row["doc_id"])].append(row)

    def linked(number: int, cause: tuple[int, int], effect: tuple[int, int]) -> bool:
        cause_text, effect_text = (marked[number].text[slice(*span)] for span in (cause, effect))
        return any(cause_text in row["cause"] and effect_text in row["effect"] for row in statements[number])

    links = np.array([(linked(n, m.first, m.second), linked(n, m.second, m.first)) for n, m in enumerate(marked)])
    causal = np.array([item.relation == "Cause-Effect" for item in marked])
    for name, hits, target in (
        ("extract_recall", links[causal, 0], "at least 65%"),
        ("extract_reversed", links[causal, 1] & ~links[causal, 0], "at most 1%"),
        ("extract_other_pairs", links[~causal].any(axis=1), "at most 2%"),
    ):
        yield name, f"{hits.sum():,} of {len(hits):,}", target, f"{hits.mean():.1%}"


def _semeval(places: Places, model: Model) -> dict[str, float]:
    results = tasks.word_pair_ranking("", model, sets.semeval_pairs(places.shared / "eval" / "TRAIN_FILE.TXT"))
    return {result.metric: result.measure.value for result in results if not result.task}


def _planted(rng: random.Random) -> tuple[list[tuple[str, str]], list[str]]:
    def word(ending: str) -> str:
        return "".join(rng.choice("bdfgklmnprtvz") + rng.choice("aeiou") for _ in range(3)) + ending

    pairs = [(word("xin"), word("thia")) for _ in range(_INVENTED_PAIRS)]
    texts = [rng.choice(_TEMPLATES).format(*pair) for pair in pairs for _ in range(_STATEMENTS_EACH)]
    return pairs, [f"In {1800 + number}, {text}." for number, text in enumerate(texts)]


def warm_start(places: Places) -> Iterator[Row]:
    """A million words of the reference corpus, with statements about invented words put among them."""
    documents = pd.read_parquet(places.shared / "corpus" / "en" / "enwiki-07.parquet", columns=["id", "text"])
    documents = documents[documents["text"].str.split().str.len().cumsum() <= 1_000_000]
    pairs, sentences = _planted(random.Random(0))
    planted = pd.DataFrame({"id": [f"planted{n}" for n in range(len(sentences))], "text": sentences})
    corpus, results = places.work / "million.parquet", places.work / "million"
    pd.concat([documents.astype(str), planted]).to_parquet(corpus)
    run_seconds(corpus, results)

    model = causalvec.load(results)
    warm, bundled = (_semeval(places, own)["ap"] for own in (model, causalvec.load("en")))
    yield "warm_start_ap", f"{warm:.3f}", f"bundled {bundled:.3f}", f"{warm - bundled:+.3f}"
    crossed = [(cause, other) for cause, effect in pairs for _, other in pairs if other != effect]
    pairing = metrics.shares_beaten(model.score_pairs(pairs), model.score_pairs(crossed)).mean()
    yield "warm_start_pairing", f"{len(pairs)} invented pairs", "at least 0.9", f"{pairing:.3f}"


def cold_start(places: Places) -> Iterator[Row]:
    """The model before boosting, on fewer and fewer of the reference corpus's strong pairs."""
    from causalvec.training.anchored_stage import train_anchored

    results, scratch = places.work / "en", places.work / "cold"
    run_seconds(places.shared / "corpus" / "en", results, passed_on=("models/anchored_initial",))
    files = {name: results / f"{name}.parquet" for name in ("vocabulary", "forms", "anchors", "inverted")}
    files |= {name: results / f"{name}.json" for name in ("shards", "start")}
    files |= {name: scratch / name for name in ("pairs", "state", "model")} | {
        "links": results / "strong_links.parquet"
    }
    scratch.mkdir(exist_ok=True)
    for count in (1000, 5000, 20_000):
        pq.write_table(
            pq.read_table(results / "encoded_pairs.parquet")[:count], files["pairs"]
        )  # their order is random
        train_anchored(resolve({"model": "anchored_initial"})[0], "", **files)
        found = _semeval(places, causalvec.load(files["model"]))
        yield (
            f"cold_start_{count}",
            f"pairing {found['pairing']:.3f}",
            f"direction {found['direction']:.3f}",
            f"AP {found['ap']:.3f}",
        )


def bundled(places: Places) -> Iterator[Row]:
    """The bundled models as they are shipped, after compression."""
    for language in ("en", "zh"):
        settings = resolve(
            {"language": language, "corpus": "unread", "evaluation.folder": str(places.shared / "eval")}
        )[0]
        listing, evaluation = places.work / "labelled_sets.json", places.work / "evaluation"
        fetch_sets(settings | {"files": ""}, CACHE, listing)
        evaluate(settings, BUNDLED / language, listing, f"{language}_core_web_sm", CACHE, evaluation)
        for row in pd.read_parquet(evaluation / "metrics.parquet").itertuples():
            if "/" not in row.task:
                yield (
                    f"bundled_{language}",
                    f"{row.task} {row.metric}",
                    f"{row.low:.3f} to {row.high:.3f}",
                    f"{row.value:.3f}",
                )
