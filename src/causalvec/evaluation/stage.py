"""The evaluate rule: one model on every labelled set at hand."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa

from causalvec.evaluation import sets, tasks
from causalvec.evaluation.collect import CURVES, METRICS
from causalvec.evaluation.metrics import precision_recall
from causalvec.files import atomic, read_json
from causalvec.model.locate import load_model
from causalvec.parsing.stage import load_parser
from causalvec.settings import Settings
from causalvec.tables import write_table

_CHOICE_SETS = {"copa": sets.copa, "ecare": sets.ecare, "xcopa": sets.xcopa}


def metrics_table(model: str, results: Iterable[tasks.Result]) -> pa.Table:
    rows = [{"model": model, "task": task, "metric": metric, **measure._asdict()} for task, metric, measure in results]
    return pa.Table.from_pylist(rows, METRICS)


def evaluate(
    settings: Settings, model: Path, labelled_sets: Path, parser_model: str, cache: Path, evaluation: Path
) -> None:
    listing, loaded = read_json(labelled_sets), load_model(model)
    public = {name: Path(files[0]) for name, files in listing["public"].items()}
    own = {Path(path).name: sets.own_pairs(Path(path), settings["documents"]["encoding"]) for path in listing["own"]}
    ranked = ({"semeval": sets.semeval_pairs(public["semeval"])} if "semeval" in public else {}) | own
    results: list[tasks.Result] = []
    curves = [CURVES.empty_table()]
    for task, pairs in ranked.items():
        results += tasks.word_pair_ranking(task, loaded, pairs)
        scores = tasks.pair_scores(loaded, [pair[:2] for pair in pairs])
        precision, recall = precision_recall(np.array([pair.causal for pair in pairs]), scores)
        curves.append(pa.table([[model.name] * len(recall), [task] * len(recall), recall, precision], schema=CURVES))
    for task in _CHOICE_SETS.keys() & public.keys():
        results += tasks.choice_accuracy(task, loaded, _CHOICE_SETS[task](public[task]))
    if "cec" in public:
        parser = load_parser(settings, parser_model, cache)
        results += tasks.word_pair_identification("cec", loaded, sets.cec(public["cec"]), parser)
    if "semeval" in public and loaded.patterns:
        results += tasks.paper_patterns_found(loaded)
    with atomic(evaluation) as partial:
        write_table(metrics_table(model.name, results).sort_by("task"), partial / "metrics.parquet", METRICS)
        write_table(pa.concat_tables(curves), partial / "curves.parquet", CURVES)
