import pandas as pd
import planted
from running import causalvec, sets

from causalvec.model.names import MODELS, TITLES


def test_one_target_trains_every_model_cold_and_each_causal_one_finds_the_planted_pairs(tmp_path):
    planted.write_project(tmp_path)
    options = sets(anchored__anchors="corpus", evaluation__pairs="labels.csv", vembed__epochs=20)
    causalvec("run", "corpus", *options, "--", "compare", cwd=tmp_path)
    results = tmp_path / "results"
    measured = pd.read_parquet(results / "comparison.parquet").query("task == 'labels.csv'")
    pairing = measured.query("metric == 'pairing'").set_index("model")["value"]
    assert set(pairing.index) == set(MODELS) and pairing.drop(["vembed", "anchors"]).min() > 0.9
    assert all(f"| {title} |" in (results / "comparison.md").read_text() for title in TITLES.values())
    assert not any("warm_start" in path.read_text() for path in results.glob("models/*/model.json"))
