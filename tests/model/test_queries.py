import math
import subprocess
import sys

import numpy as np
import pytest
from encoded import stored_model
from hypothesis import given
from hypothesis import strategies as st

import causalvec
from causalvec.errors import UserError
from causalvec.model.folder import AS_EFFECT, LISTED, save
from causalvec.model.queries import Model

WORDS = ["brake", "brake failure", "crash", "failure", "fever", "flood", "flooding", "rain", "smith", "virus"]
SCORES = {
    ("virus", "fever"): 4,
    ("rain", "rain"): 9,
    ("rain", "smith"): 8,
    ("rain", "flood"): 5,
    ("rain", "flooding"): 4,
    ("rain", "crash"): 2,
    ("brake failure", "crash"): 6,
}


@pytest.fixture
def model(tmp_path):
    scores = [[SCORES.get((cause, effect), 0) for effect in WORDS] for cause in WORDS]
    stored = stored_model(
        WORDS, scores, [("rain", "crash", 3, 2), ("virus", "fever", 1, 1)], forms={"viruses": "virus"}
    )
    stored.flags[WORDS.index("smith")] = AS_EFFECT
    save(stored, tmp_path / "model")
    return causalvec.load(tmp_path / "model")


@pytest.mark.parametrize("cause", ["virus", "Viruses", " VIRUS "])
def test_any_case_or_inflection_scores_the_same(model, cause):
    assert cause in model
    assert model.score(cause, "Fevers") == model.score_pairs([(cause, "Fevers")])[0] == 4


def test_an_unknown_word_or_side_scores_nan(model):
    assert np.isnan(model.score_pairs([("virus", "zzz"), ("smith", "rain"), ("", "rain")])).all()
    assert math.isnan(model.score_phrases("the of", "fever")) and model.score_pairs([]).shape == (0,)


def test_rankings_leave_out_the_query_names_and_inflections(model):
    assert model.effects("rain", n=2) == [("flood", 5), ("crash", 2)]
    assert model.causes("crashes", n=2) == [("brake failure", 6), ("rain", 2)]
    assert len(model.effects("rain", n=1000)) == 6


def test_attested_rankings_hold_only_stated_links(model):
    assert model.effects("rain", attested=True) == [("crash", 2)]
    assert model.causes("flood", attested=True) == []
    assert (model.stated("rain", "crashes"), model.stated("crash", "rain")) == ((3, 2), (0, 0))


def test_a_rare_word_is_offered_only_where_the_corpus_repeats_the_link(model):
    flags = model.stored.flags = model.stored.flags.copy()
    flags[[WORDS.index("crash"), WORDS.index("fever")]] ^= LISTED
    assert "crash" in dict(model.effects("rain")) and "fever" not in dict(model.effects("virus"))


def test_phrases_are_read_as_their_words_and_terms(model):
    assert model.effects("sudden brake failures", n=1)[0][0] == "crash"
    assert model.score_phrases("The brake failure!", "a crash, and rain") == 6
    pairs = model.explain("It rained on viruses.", "Crashes followed the floods")
    assert [pair[:3] for pair in pairs[:2]] == [("rain", "flood", 5), ("rain", "crash", 2)]
    assert len(pairs) == 4 and (pairs[1].statements, pairs[1].documents) == (3, 2)


def test_an_unknown_word_gets_near_matches(model):
    with pytest.raises(KeyError, match=r"Did you mean virus\?"):
        model.effects("viris")


def test_a_chinese_query_finds_its_words_in_either_script(tmp_path):
    model = Model(stored_model(["台风", "灾害", "风"], np.arange(9).reshape(3, 3), language="zh"), tmp_path)
    assert model.score("颱風", "災害") == model.score("台风", "灾害") == 1
    assert [pair[:2] for pair in model.explain("強烈颱風來了", "造成災害")] == [("台风", "灾害")]


def test_look_up_scores_by_count(tmp_path):
    stored = stored_model(["a1", "b1", "c1"], np.zeros((3, 3)), [("a1", "b1", 2, 1), ("a1", "c1", 7, 1)], "lookup")
    model = Model(stored, tmp_path)
    assert model.effects("a1") == [("c1", 7), ("b1", 2)] and model.score("b1", "a1") == 0


@given(st.dictionaries(st.tuples(st.sampled_from(WORDS), st.sampled_from(WORDS)), st.integers(1, 9)))
def test_every_link_is_found_and_no_other(links):
    stored = stored_model(WORDS, np.zeros((10, 10)), [(*pair, count, 1) for pair, count in links.items()])
    causes, effects = np.divmod(np.arange(100), 10)
    expected = [links.get((WORDS[cause], WORDS[effect]), 0) for cause, effect in zip(causes, effects, strict=True)]
    assert stored.stated(causes, effects)[0].tolist() == expected


def test_a_text_past_the_limit_is_refused():
    model = causalvec.load("en")
    with pytest.raises(UserError, match="1,000 different words"):
        model.explain(" ".join(model.words[5000:8000]), "flood")


def test_a_query_imports_neither_torch_nor_spacy():
    code = "import causalvec, sys; causalvec.load('en').effects('heavy rain'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in modules and not {"torch", "spacy", "pandas", "pyarrow"} & set(modules)
