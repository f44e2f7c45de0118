import ltp_models
import pandas as pd
import planted
from running import causalvec, rows, sets

_PAIRS = [("暴雨", "洪水"), ("地震", "海嘯"), ("短路", "火灾"), ("病毒", "發燒")]
_TEXTS = [f"{1990 + year}年，{cause}导致{effect}。" for cause, effect in _PAIRS for year in range(8)]


def test_chinese_in_both_scripts_runs_to_a_report(tmp_path):
    planted.write_corpus(tmp_path / "语料.jsonl", _TEXTS)
    causalvec("run", "语料.jsonl", "--language", "zh", cwd=tmp_path)
    (best,) = rows("causes", "海嘯", "--attested", cwd=tmp_path)
    assert (best["word"], best["statements"]) == ("地震", 8)
    assert '["海嘯","海啸"]' in (tmp_path / "results" / "report.html").read_text(encoding="utf-8")


def test_pyltp_runs_through_the_workflow_and_a_bad_model_stops_it_before_parsing(tmp_path, shared):
    models = ltp_models.unpack(shared, tmp_path / "ltp")
    planted.write_corpus(tmp_path / "corpus.jsonl", [*_TEXTS, "地震、" * 300 + "。"])
    arguments = ["run", "corpus.jsonl", "--language", "zh", *sets(parser="pyltp", parser_model=models), "--", "triples"]
    causalvec(*arguments, cwd=tmp_path)
    parses = pd.read_parquet(tmp_path / "results" / "parses")
    assert len(parses) >= len(_TEXTS) and all("HED" in labels for labels in parses["labels"])
    assert len(pd.read_parquet(tmp_path / "results" / "word_counts"))

    (models / "parser.model").write_bytes(b"not a model")
    assert "pyltp cannot parse with the models" in causalvec(*arguments, cwd=tmp_path, succeeds=False).stderr
