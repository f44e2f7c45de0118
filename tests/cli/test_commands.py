import json

import pytest
from running import causalvec, rows

from causalvec.cli import main


def test_outside_a_results_folder_the_bundled_models_answer_by_script(tmp_path):
    english, chinese = (
        causalvec("effects", "earthquakes", cwd=tmp_path),
        causalvec("causes", "洪水", "-n", 20, cwd=tmp_path),
    )
    assert "bundled en" in english.stderr and "tsunami" in english.stdout and len(english.stdout.splitlines()) == 10
    assert "bundled zh" in chinese.stderr and "暴雨" in chinese.stdout


def test_beside_a_results_folder_its_model_answers_and_says_what_is_attested(finished):
    best, *others = rows("effects", "Zorbatine", cwd=finished)
    assert (best["word"], best["statements"], best["documents"]) == ("flurgitis", 6, 3)
    assert not any(row["statements"] for row in others)
    assert rows("effects", "zorbatine", "--attested", cwd=finished) == [pytest.approx(best)]
    assert rows("patterns", "-n", 3, cwd=finished)[0].keys() >= {"pattern", "count", "weight", "score", "polarity"}


def test_explain_shows_the_sentences_and_their_documents(finished):
    best = rows("explain", "a dose of zorbatine", "bad flurgitis", cwd=finished)[0]
    assert (best["cause"], best["effect"]) == ("zorbatine", "flurgitis")
    assert all(
        s["doc_id"].startswith("doc90") and "zorbatine caused flurgitis" in s["sentence"] for s in best["sentences"]
    )
    assert "] In 190" in causalvec("explain", "zorbatine", "flurgitis", cwd=finished).stdout


def test_score_takes_words_phrases_and_a_file(tmp_path):
    (tmp_path / "pairs.csv").write_text(
        "\ufeffCause,Effect\r\nvirus,fever\r\nheavy rain fell,the river flooded\r\nqqqq,fever\r\n"
    )
    word, phrase, unknown = (row["score"] for row in rows("score", "--pairs", "pairs.csv", cwd=tmp_path))
    assert float(causalvec("score", "the viruses", "Fever!", cwd=tmp_path).stdout) == pytest.approx(word, abs=0.01)
    assert isinstance(phrase, float) and unknown is None


def test_extract_gives_spans_and_marks_hedged_and_inhibitory_statements(tmp_path):
    text = "Heavy rain caused severe floods. Stress may worsen the pain. "
    text += "The drug reduces inflammation. Cats do not cause storms."
    (tmp_path / "new.txt").write_text(text)
    found = [
        (r["doc_id"].partition("#")[0], r["cause"], r["effect"], r["hedged"], r["polarity"])
        for r in rows("extract", "new.txt", cwd=tmp_path)
    ]
    assert found == [
        ("new.txt", "Heavy rain", "severe floods", False, "excitatory"),
        ("new.txt", "Stress", "the pain", True, "excitatory"),
        ("new.txt", "The drug", "inflammation", False, "inhibitory"),
    ]


def test_extract_reads_chinese_from_standard_input(tmp_path):
    found = json.loads(causalvec("extract", "-", "--json", cwd=tmp_path, input="連日暴雨導致河水上漲。").stdout)
    assert (found["cause"], found["effect"]) == ("连日暴雨", "河水上涨")


def test_export_writes_the_attested_graph(finished, tmp_path):
    causalvec("export", "--format", "csv", "--out", tmp_path / "links.csv", cwd=finished)
    line = next(line for line in (tmp_path / "links.csv").read_text().splitlines() if line.startswith("zorbatine,"))
    assert line.startswith("zorbatine,flurgitis,") and line.endswith(",6,3")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("effects erthquake", "Did you mean earthquake"),
        ("score rain", "a cause and an effect"),
        ("effects rain --model nowhere", "neither a results folder"),
        ("extract missing.txt", "missing.txt"),
        ("run missing.txt", "missing.txt"),
        ("run --set seeds.min_cuont=3", "Did you mean seeds.min_count"),
        ("run --set seed=many", "whole number"),
        ("run --set report.sentences=maybe", "true or false"),
        ("run --set evaluation.pairs=missing.csv", "missing.csv"),
        ("run --preset nothing", "The presets are"),
        ("run --language zh", "name a corpus"),
        ("run --set parser=pyltp", "--language zh"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(command, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 1
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())
