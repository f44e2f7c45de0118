import shutil

import pytest
from ltp_models import unpack

from causalvec.errors import UserError
from causalvec.extraction.stage import Extractor
from causalvec.parsing.parsed import PARSES
from causalvec.parsing.stage import load_parser, parse_documents

SETTINGS = {"parser": "pyltp", "language": "zh", "extraction": {"terms": [], "strong_rules": "wide"}}
MODEL_FILES = ["cws.model", "pos.model", "parser.model"]


@pytest.fixture(scope="module")
def models(shared, tmp_path_factory):
    return unpack(shared, tmp_path_factory.mktemp("ltp"))


@pytest.fixture(scope="module")
def parser(models, cache):
    parser = load_parser(SETTINGS, str(models), cache)
    yield parser
    parser.close()


@pytest.fixture(scope="module")
def listed(shared):
    blocks = (shared / "ltp" / "sentences.conll").read_text("utf-8").strip().split("\n\n")
    return [[line.split("\t") for line in block.splitlines()] for block in blocks]


@pytest.fixture
def copied(models, tmp_path):
    return shutil.copytree(models, tmp_path / "models")


def text_of(sentence):
    return "".join(row[1] for row in sentence)


def test_parses_equal_the_listed_ones(parser, listed):
    parsed = parser([text_of(sentence) for sentence in listed])
    assert len(listed) == 40
    for sentence, first, end in zip(listed, parsed.bounds[:-1], parsed.bounds[1:], strict=True):
        for name, field in (("words", 1), ("tags", 3), ("labels", 7)):
            assert parsed.strings[name][first:end].to_pylist() == [row[field] for row in sentence]
        assert (parsed.heads[first:end] - first).tolist() == [(int(row[6]) or int(row[0])) - 1 for row in sentence]


def test_triples_come_out_of_real_parses(parser, listed):
    parses = parse_documents(parser, "zh", [(str(i), text_of(sentence)) for i, sentence in enumerate(listed)])
    triples = Extractor(SETTINGS, parses).extract().triples.to_pylist()
    assert len(triples) >= 20
    for row in triples:
        assert row["subject_words"][0] in row["sentence"].lower()
        assert row["object_words"][0] in row["sentence"].lower()


@pytest.mark.parametrize("name", MODEL_FILES)
@pytest.mark.parametrize("damage", ["missing", "wrong", "truncated"])
def test_a_bad_model_is_refused(copied, cache, name, damage):
    model = copied / name
    if damage == "missing":
        model.unlink()
    elif damage == "wrong":
        shutil.copy(copied / MODEL_FILES[MODEL_FILES.index(name) - 1], model)
    else:
        model.write_bytes(model.read_bytes()[: model.stat().st_size // 2])
    with pytest.raises(UserError, match=name):
        load_parser(SETTINGS, str(copied), cache)


def test_a_sentence_too_long_for_pyltp_is_skipped_and_counted(parser, caplog):
    parses = parse_documents(parser, "zh", [("a", "下雨了。"), ("long", "雨 " * 1100), ("b", "河水上涨。")])
    assert parses["doc_id"].to_pylist() == ["a", "b"]
    assert "Skipped 1 " in caplog.text


@pytest.mark.parametrize("odd", ["\0", "\n", "\t", "\u3000", "😀", "\u2028", "\x1f"])
def test_odd_characters_lose_no_text(parser, odd):
    text = f"暴雨{odd}导致洪水。"
    parsed = parser([text])
    words = parsed.strings["words"].to_pylist()
    assert "".join(words).replace("😀", "") == "暴雨导致洪水。"
    assert [text[start : start + len(word)] for start, word in zip(parsed.starts, words, strict=True)] == words


def test_empty_text_gives_no_rows(parser):
    assert parser(["", "\0"]).bounds.tolist() == [0, 0, 0]
    assert parse_documents(parser, "zh", [("a", ""), ("b", "\0")]) == PARSES.empty_table()


def test_a_dead_worker_costs_one_sentence(models, cache):
    parser = load_parser(SETTINGS, str(models), cache)
    parser.worker.kill()
    parser.worker.wait()
    assert parse_documents(parser, "zh", [("a", "下雨了。"), ("b", "河水上涨。")])["doc_id"].to_pylist() == ["b"]
