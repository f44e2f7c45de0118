import csv
import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from encoded import stored_model
from gensim.models import KeyedVectors

import causalvec
from causalvec.errors import UserError
from causalvec.locations import BUNDLED
from causalvec.model import export
from causalvec.model.folder import read, save

WORDS = ['"<a>&', "=cmd()", "brake failure", "洪水"]


@pytest.fixture
def stored():
    links = [("=cmd()", "洪水", 5, 3), ('"<a>&', "brake failure", 1, 1)]
    patterns = [{"pattern": "spark", "score": 0.7}]
    return stored_model(
        WORDS, np.random.default_rng(0).normal(size=(4, 4)), links, forms={"a": "洪水"}, patterns=patterns
    )


@pytest.mark.parametrize("compressed", [False, True])
def test_a_model_reads_back_whole(stored, tmp_path, compressed):
    save(stored, tmp_path / "model", compressed)
    again = read(tmp_path / "model")
    assert (again.words, again.forms, again.patterns) == (stored.words, stored.forms, stored.patterns)
    np.testing.assert_array_equal(again.links, stored.links)
    np.testing.assert_allclose(again.causes, stored.causes, atol=0.02 * compressed)


def test_a_model_that_diverged_is_not_saved(stored, tmp_path):
    stored.effects[1, 1] = np.nan
    with pytest.raises(UserError, match="diverged"):
        save(stored, tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_a_damaged_or_newer_model_is_refused(stored, tmp_path):
    save(stored, tmp_path / "model")
    (tmp_path / "model" / "causes.npy").write_bytes(b"")
    with pytest.raises(UserError, match="damaged"):
        causalvec.load(tmp_path / "model")
    (tmp_path / "model" / "model.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(UserError, match="Upgrade"):
        causalvec.load(tmp_path / "model")
    with pytest.raises(UserError, match="neither"):
        causalvec.load(tmp_path)


def test_gensim_loads_the_exported_vectors(stored, tmp_path):
    causes, effects = map(KeyedVectors.load_word2vec_format, export.write_word2vec(stored, tmp_path))
    assert causes["brake_failure"] @ effects["洪水"] == pytest.approx(stored.causes[2, 3], rel=1e-4)


def test_the_graph_s_words_stay_text(stored):
    table, graph = io.StringIO(), io.StringIO()
    export.write_csv(stored, 2, table)
    export.write_graphml(stored, 1, graph)
    (row,) = csv.DictReader(io.StringIO(table.getvalue()))
    assert (row["cause"], row["effect"], row["statements"], row["documents"]) == ("'=cmd()", "洪水", "5", "3")
    root = ElementTree.fromstring(graph.getvalue())
    assert [node.get("id") for node in root.findall(".//{*}node")] == WORDS
    assert [edge.get("target") for edge in root.findall(".//{*}edge")] == ["brake failure", "洪水"]


@pytest.mark.parametrize(("language", "cause", "effect"), [("en", "earthquake", "tsunami"), ("zh", "暴雨", "洪水")])
def test_a_bundled_model_is_small_and_knows_cause_from_effect(language, cause, effect):
    model = causalvec.load(language)
    assert sum(path.stat().st_size for path in (BUNDLED / language).iterdir()) <= 12_000_000
    assert effect in dict(model.effects(cause, n=20)) and model.score(cause, effect) > model.score(effect, cause)
    assert model.patterns[0]["passes"] and "/" not in json.dumps(model.stored.info)
