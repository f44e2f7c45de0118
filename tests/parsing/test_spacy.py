from functools import cache as remembered

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from causalvec.errors import UserError
from causalvec.fetch.language_models import fetch_model
from causalvec.parsing.fast.pipeline import FastParser
from causalvec.parsing.parsed import PARSES
from causalvec.parsing.spacy_parser import load_pipeline, load_spacy_parser, parse_with_pipeline
from causalvec.parsing.stage import load_parser, parse_documents, split_text, write_parses

MODELS = {"en": "en_core_web_sm", "zh": "zh_core_web_sm"}
TEXTS = {
    "en": """Heavy rain caused floods, which didn't recede for weeks. The mice had eaten the cables.
        Dr. Okafor's team (est. 1987) blames drug-induced fevers on "bad batches" -- see https://example.org/a?b=1.
        Why were the geese leaving? Nobody knows; it's 3.5% colder than in the U.S.
        Fire
        The bridge that the engineers who'd been hired in May inspected collapsed as a result of corrosion :)""",
    "zh": """连日暴雨导致山体滑坡，三个村庄被掩埋。因为道路中断，所以救援队无法进入。
        这种病是由H5N1病毒引起的！2019年约有1,740人（占3.5%）感染 COVID-19 吗？
        火
        他说：“价格上涨使许多家庭陷入困境。”《晚报》随后报道了此事……""",
}
PIECES = {
    "en": ["rain", "caused", "The", "n't", "'s", "U.S.", "e.g.", "can", "not", "...", ":)", "3.5", "km", "naïve"],
    "zh": ["暴雨", "导致", "的", "了", "洪水", "。", "，", "２０", "2019", "年", "abc", "Ａ", "《", "》", "臺灣", "𠀀"],
}
ODD = [" ", " ", " ", "\n", "\t", "\xa0", "\u200b", "-", "(", ")", '"', "!", "/", "%", "😀", "é", "я"]


@pytest.fixture(scope="module")
def parsers(cache):
    @remembered
    def load(language):
        folder = fetch_model(MODELS[language], cache)
        nlp = load_pipeline(folder, language)
        fast = load_parser({"parser": "spacy", "language": language}, MODELS[language], cache)
        return fast, lambda texts: parse_with_pipeline(nlp, texts)

    return load


def rows(parser, language, text):
    return parse_documents(parser, language, [("doc", text)]).to_pylist()


@pytest.mark.parametrize("language", MODELS)
def test_the_fast_path_equals_spacy(parsers, language):
    fast, plain = parsers(language)
    assert isinstance(fast, FastParser)
    text = "\n".join([TEXTS[language]] * 20)  # more than one batch
    assert rows(fast, language, text) == rows(plain, language, text)


@pytest.mark.parametrize("language", MODELS)
@given(data=st.data())
def test_the_fast_path_equals_spacy_on_odd_text(parsers, language, data):
    fast, plain = parsers(language)
    text = "".join(data.draw(st.lists(st.sampled_from(PIECES[language] + ODD), min_size=5, max_size=40)))
    assert rows(fast, language, text) == rows(plain, language, text)


@pytest.mark.parametrize("language", MODELS)
def test_rows_rebuild_their_sentences(parsers, language):
    parses = parse_documents(parsers(language)[0], language, [("a", TEXTS[language]), ("b", TEXTS[language])])
    half = list(range(len(parses) // 2))
    assert parses["sentence_id"].to_pylist() == half + half
    for row in parses.to_pylist():
        tokens = zip(row["starts"], row["words"], strict=True)
        assert [row["text"][start : start + len(word)] for start, word in tokens] == row["words"]
        assert -1 in row["heads"]
        assert max(row["heads"]) < len(row["words"])


@pytest.mark.parametrize("language", MODELS)
@pytest.mark.parametrize("texts", [[], ["", " \n "]])
def test_an_empty_shard_writes_an_empty_table(parsers, tmp_path, language, texts):
    documents = pa.table({"doc_id": pa.array(texts, pa.string()), "text": pa.array(texts, pa.string())})
    write_parses(parsers(language)[0], language, documents, tmp_path / "parses.parquet")
    assert pq.read_table(tmp_path / "parses.parquet") == PARSES.empty_table()


def test_chinese_is_split_at_sentence_ends():
    assert split_text("他说：“下雨了。”真的？！是\n好", "zh") == ["他说：“下雨了。”", "真的？！", "是", "好"]


def test_another_architecture_goes_through_spacy(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("parser").add_label("nsubj")
    nlp.initialize()
    nlp.to_disk(tmp_path)
    parser = load_spacy_parser(tmp_path, "en")
    assert not isinstance(parser, FastParser)
    parsed = parser(["Rain causes floods."])
    assert parsed.heads.tolist() == [token.head.i for token in nlp("Rain causes floods.")]
    assert parsed.strings["lemmas"].to_pylist() == ["Rain", "causes", "floods", "."]


@pytest.mark.parametrize(("language", "complaint"), [("zh", "--language"), ("en", "no dependency parser")])
def test_an_unfit_model_is_refused(tmp_path, language, complaint):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(UserError, match=complaint):
        load_spacy_parser(tmp_path, language)
