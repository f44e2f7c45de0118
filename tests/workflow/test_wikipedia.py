import os
from pathlib import Path

import pandas as pd
from running import causalvec, sets
from servers import FileServer, dump_xml


def test_a_preset_fetches_through_faults_and_the_rest_needs_no_network(tmp_path):
    parts = [
        dump_xml({"Rain": "[[Rain]] causes '''floods'''.", "Talk:Rain": "Hello."}),
        dump_xml({"Ice": "Frost caused cracks."}, 7),
    ]
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "models").symlink_to(Path("~/.cache/causalvec/models").expanduser())
    with FileServer() as server:
        first, second = server.add_export("simplewiki", "2026-12-01", parts)
        server.faults.update({first: ["cut", "ignore-range", 429], second: ["corrupt"]})
        options = [
            "--preset",
            "simplewiki",
            *sets(wikipedia__mirror=server.url, evaluation__mirror=server.url, cache="cache"),
        ]
        causalvec("run", *options, "--", "fetch", cwd=tmp_path, env=os.environ | {"no_proxy": "127.0.0.1"})
    assert "Skipped semeval" in (tmp_path / "results" / "labelled_sets.json").read_text()

    causalvec("run", *options, "--", "strong_pairs", cwd=tmp_path)
    pairs = pd.read_parquet(tmp_path / "results" / "strong_pairs")
    assert sorted(pairs["sentence"]) == ["Frost caused cracks.", "Rain causes floods."]

    causalvec("run", *options, *sets(documents__max_documents=1), "--", "documents", cwd=tmp_path)
    assert pd.read_parquet(tmp_path / "results" / "documents")["title"].tolist() == ["Rain"]
