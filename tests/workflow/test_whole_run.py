"""What a run of the whole workflow leaves behind."""

import subprocess

import numpy as np
import pandas as pd
import planted
import pyarrow.parquet as pq
import pytest

import causalvec
from causalvec.evaluation.metrics import shares_beaten


def pairing(model, pairs):
    crossed = [(cause, other) for cause, effect in pairs for _, other in pairs if other != effect]
    return shares_beaten(model.score_pairs(pairs), model.score_pairs(crossed)).mean()


def test_the_papers_method_recovers_the_planted_pairs_and_the_planted_inverted_verb(finished):
    model = causalvec.load(finished / "results" / "models" / "paper")
    assert (model.name, model.stored.info.get("warm_start")) == ("boosted_max_matching", None)
    assert [model.effects(cause, n=1)[0][0] for cause in planted.CAUSES] == planted.EFFECTS
    seeds = {(seed["cause"], seed["effect"]) for seed in model.stored.seeds}
    assert len(seeds & set(planted.PAIRS)) >= len(planted.PAIRS) / 2
    passing = {row["pattern"] for row in model.patterns if row["passes"]}
    assert "follow_inv" in passing and not any(name.startswith(("resemble", "contain", "face")) for name in passing)


def test_the_default_model_learns_the_corpus_and_keeps_what_it_started_with(finished):
    model = causalvec.load(finished / "results")
    assert pairing(model, planted.PAIRS) > 0.9 and pairing(model, planted.INVENTED) > 0.9
    assert model.effects("zorbatine", n=1)[0][0] == "flurgitis" and "xr-7" in dict(model.causes("blivetosis", n=3))
    assert "tsunami" in dict(model.effects("earthquake")) and not model.effects("earthquake", attested=True)
    assert model.stated("brake failure", "crash") == (4, 2) and not np.isnan(model.score("pilot lights", "fire"))
    assert next(row for row in model.patterns if row["pattern"] == "exacerbate")["passes"]
    assert "started from the bundled one" in (finished / "console.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("path", "columns"),
    {
        "documents": "doc_id title text",
        "triples": "doc_id subject_words pattern object_words",
        "strong_pairs": "doc_id cause_words effect_words rule",
        "seeds.parquet": "cause effect count score",
        "patterns.parquet": "pattern count weight score polarity",
        "weighted_pairs": "cause_ids effect_ids pattern weight",
        "metrics.parquet": "model task metric value low high",
    }.items(),
)
def test_each_result_has_its_columns(finished, path, columns):
    assert len(pq.read_table(finished / "results" / path, columns=columns.split()))


def test_experiments_share_the_parses_and_land_in_one_table(finished):
    results = finished / "results"
    assert not list(results.glob("experiments/*/parses")) and not list(results.glob("experiments/skipgram/*.parquet"))
    measured = pd.read_parquet(results / "metrics.parquet").query("task == 'labels.csv' and metric == 'ap'")
    assert set(measured["model"]) == {"anchored", "anchored_initial", "paper", "skipgram"}
    assert {path.name for path in (results / "models").iterdir()} == {*measured["model"], "paper-max_matching"}


def test_no_text_reaches_the_logs_the_console_or_git(finished):
    logs = [*(finished / "results").glob("logs/**/*.log"), *(finished / "results").glob(".snakemake/log/*")]
    assert len(logs) > 20
    assert not any(planted.SECRET in path.read_text(encoding="utf-8") for path in [*logs, finished / "console.txt"])
    subprocess.run(["git", "init", "-q", finished], check=True)
    status = subprocess.check_output(["git", "status", "--porcelain", "--untracked-files=all"], cwd=finished, text=True)
    assert "settings.yaml" in status and "results" not in status
