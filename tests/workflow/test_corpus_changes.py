"""Adding and removing text, and corpora that give nothing."""

import os

import pandas as pd
import planted
from running import causalvec, contents, sets

_SMALL_SHARDS = sets(documents__shard_megabytes=0.012)


def parses(folder):
    return {path.name: path.stat().st_mtime_ns for path in (folder / "results" / "parses").iterdir()}


def test_new_rows_parse_only_their_shards_and_a_removed_file_leaves_no_trace(tmp_path):
    texts = list(planted.sentences(count=800))
    planted.write_corpus(tmp_path / "a.jsonl", texts)
    causalvec("run", "a.jsonl", *_SMALL_SHARDS, "--", "encoded_pairs.parquet", cwd=tmp_path)
    first, vocabulary = parses(tmp_path), (tmp_path / "results" / "vocabulary.parquet").read_bytes()
    assert len(first) >= 3

    planted.write_corpus(tmp_path / "a.jsonl", [*texts, "The secret causes the leak."])
    os.utime(tmp_path / "a.jsonl", (1e9, 1e9))  # an older date must not hide the change
    causalvec("run", "a.jsonl", *_SMALL_SHARDS, "--", "encoded_pairs.parquet", cwd=tmp_path)
    assert len(parses(tmp_path).items() - first.items()) == 1
    assert "leak" in pd.read_parquet(tmp_path / "results" / "vocabulary.parquet")["word"].tolist()

    planted.write_corpus(tmp_path / "a.jsonl", texts)
    causalvec("run", "a.jsonl", *_SMALL_SHARDS, "--", "encoded_pairs.parquet", cwd=tmp_path)
    assert parses(tmp_path).keys() == first.keys()
    assert (tmp_path / "results" / "vocabulary.parquet").read_bytes() == vocabulary
    tables = (name for name in contents(tmp_path / "results") if name.endswith(".parquet"))
    assert not any("leak" in pd.read_parquet(tmp_path / "results" / name).to_csv() for name in tables)


def test_a_corpus_without_documents_or_strong_pairs_or_in_another_language_says_so(tmp_path):
    for text, message in (
        ("", "no documents"),
        ("地震导致房屋倒塌。", "--language zh"),
        ("The cat sat.", "No strong pairs"),
    ):
        (tmp_path / "a.txt").write_text(text, encoding="utf-8")
        said = causalvec("run", "a.txt", cwd=tmp_path, succeeds=False).stderr
        assert message in said and "Traceback" not in said and len(said.splitlines()) < 12


def test_ready_pairs_alone_train_a_model_which_says_that_it_found_no_seeds(tmp_path):
    lines = [f"the old {cause}s----a {effect}\n" for cause, effect in planted.PAIRS]
    (tmp_path / "pairs.txt").write_text("".join(lines))
    options = sets(ready_pairs="pairs.txt", model="boosted_max_matching", matching__min_count=1)
    said = causalvec("run", *options, cwd=tmp_path).stderr
    assert "No seeds were found, so the model is trained on the strong pairs alone" in said
    assert pd.read_parquet(tmp_path / "results" / "strong_pairs")["cause_words"][0].tolist() == ["old", "hammer"]
    assert "[pairs.txt:1] the old hammers → a tiger" in causalvec("explain", "hammer", "tiger", cwd=tmp_path).stdout


def test_a_folder_of_the_user_s_own_is_not_overwritten(tmp_path):
    (tmp_path / "mine" / "documents").mkdir(parents=True)
    (tmp_path / "mine" / "documents" / "data.parquet").write_text("precious")
    assert "--out" in causalvec("run", "--out", "mine", cwd=tmp_path, succeeds=False).stderr
    assert contents(tmp_path / "mine") == {"documents/data.parquet": b"precious"}
