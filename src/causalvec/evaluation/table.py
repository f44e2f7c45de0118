"""The comparison of every model on every task, beside the papers' own figures."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from causalvec.evaluation.collect import CURVES, METRICS, gathered
from causalvec.files import atomic
from causalvec.model.names import TITLES
from causalvec.settings import Settings
from causalvec.tables import write_table

_ROWS = {"retrieval": "Retrieval alone", **TITLES, "all_papers_models": "All the papers' models"}
_HEADINGS = {
    ("semeval", "ap"): "AP",
    ("semeval", "ap_cosine"): "AP, cosine",
    ("semeval", "pr_auc"): "PR-AUC",
    ("semeval", "pr_auc_cosine"): "PR-AUC, cosine",
    ("semeval", "coverage"): "Coverage",
    ("semeval", "pairing"): "Pairing",
    ("semeval", "direction"): "Direction",
    ("copa", "accuracy"): "COPA",
    ("ecare", "accuracy"): "e-CARE",
    ("wikiwhy", "p_at_1"): "WikiWhy P@1",
    ("cec", "accuracy"): "CEC accuracy",
    ("cec", "mrr"): "CEC MRR",
    ("xcopa", "accuracy"): "XCOPA",
}
# On the papers' own corpora and test sets: Table 1 of the boosting paper, and Tables 1, 6 and 7 of the spaces paper.
_PUBLISHED = {
    "en": {
        "Papers' PR-AUC": {
            "vembed": "0.52",
            "cembed": "0.62",
            "cembed_bi": "0.64",
            "cembed_bi_noise": "0.64",
            "max_matching": "0.80",
            "attentive_matching": "0.81",
            "boosted_max_matching": "0.87",
        },
        "Papers' P@1": {"retrieval": "0.243", "vembed": "0.346", "all_papers_models": "0.379"},
    },
    "zh": {
        "Papers' accuracy (Sogou, Baike)": {
            "lookup": "0.068, 0.084",
            "vembed": "0.127, 0.084",
            "cembed": "0.191, 0.189",
            "cembed_bi": "0.235, 0.192",
            "cembed_bi_noise": "0.241, 0.183",
            "pairwise_matching": "0.249, 0.195",
            "max_matching": "0.586, 0.429",
            "attentive_matching": "0.530, 0.421",
        },
    },
}


def write_comparison(settings: Settings, reranking: Path, metrics: Path, curves: Path, table: Path) -> None:
    measured = pa.concat_tables([gathered(settings["evaluations"], "metrics.parquet"), pq.read_table(reranking)])
    write_table(measured, metrics, METRICS)
    write_table(gathered(settings["evaluations"], "curves.parquet"), curves, CURVES)
    found: dict[tuple[str, str], dict[str, str]] = {}
    for row in measured.to_pylist():
        if "/" not in row["task"] and row["task"] != "table_2":
            found.setdefault((row["task"], row["metric"]), {})[row["model"]] = f"{row['value']:.3f}"
    columns = {heading: found.pop(key) for key, heading in _HEADINGS.items() if key in found}
    columns |= {" ".join(key): cells for key, cells in found.items()} | _PUBLISHED[settings["language"]]
    lines = [["Model", *columns], ["---"] * (len(columns) + 1)]
    lines += [[title, *(cells.get(model, "") for cells in columns.values())] for model, title in _ROWS.items()]
    with atomic(table) as partial:
        text = "".join(f"| {' | '.join(line)} |\n" for line in lines if any(line[1:]))
        partial.write_text(text, encoding="utf-8")
