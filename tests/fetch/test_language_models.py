import json
import subprocess
import sys

import pytest

from causalvec.errors import UserError
from causalvec.fetch import conda
from causalvec.fetch.language_models import fetch_model, locate_model, model_version

NAME = "xx_toy_sm"


def write_package(folder, version="3.8.0"):
    model = folder / NAME / f"{NAME}-{version}"
    model.mkdir(parents=True)
    (model.parent / "__init__.py").touch()
    (model / "config.cfg").touch()
    (model / "meta.json").write_text(json.dumps({"version": version}))
    return model


def test_a_model_is_fetched_once_to_where_it_was_expected(tmp_path, monkeypatch):
    asked = []

    def unpack(name, version, folder):
        asked.append((name, version))
        write_package(folder / "site-packages")

    monkeypatch.setattr(conda, "unpack_package", unpack)
    place, version = locate_model(NAME, tmp_path), model_version(NAME, tmp_path)
    assert fetch_model(NAME, tmp_path) == fetch_model(NAME, tmp_path) == place
    assert (place / "config.cfg").exists()
    assert model_version(NAME, tmp_path) == version
    assert asked == [(f"spacy-model-{NAME}", "3.8.0")]


def test_a_failed_fetch_leaves_no_model(tmp_path, monkeypatch):
    def unpack(name, version, folder):
        write_package(folder)
        raise UserError("Cut off.")

    monkeypatch.setattr(conda, "unpack_package", unpack)
    with pytest.raises(UserError, match="name its folder"):
        fetch_model(NAME, tmp_path)
    assert not list(tmp_path.rglob("config.cfg"))


@pytest.mark.parametrize("version", ["3.8.0", "3.8.1"])
def test_an_installed_package_comes_before_the_cache(tmp_path, monkeypatch, version):
    cached_version = model_version(NAME, tmp_path)
    model = write_package(tmp_path / "site", version)
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert fetch_model(NAME, tmp_path) == model
    assert (model_version(NAME, tmp_path) == cached_version) == (version == "3.8.0")


def test_the_version_of_a_named_folder_follows_its_files(tmp_path):
    model = write_package(tmp_path)
    assert locate_model(str(model), tmp_path) == locate_model(str(model.parent), tmp_path) == model
    before = model_version(str(model), tmp_path)
    assert model_version(str(model), tmp_path) == before
    (model / "config.cfg").write_text("changed")
    assert model_version(str(model), tmp_path) != before


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"config\.cfg"):
        locate_model(str(tmp_path), tmp_path)


def test_what_the_snakefile_imports_is_light():
    code = "import sys, causalvec.fetch.language_models, causalvec.corpus.sources; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"spacy", "gensim", "pyarrow", "rattler", "requests"} & set(loaded)
