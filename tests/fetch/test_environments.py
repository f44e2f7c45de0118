import pytest

from causalvec.errors import UserError
from causalvec.fetch import environments
from causalvec.fetch.environments import create_environment

SPEC = "channels: [conda-forge]\ndependencies:\n  - python=3.10\n  - pip:\n      - pyltp==0.4.0\n"


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "spec.yaml").write_text(SPEC)
    return tmp_path / "spec.yaml"


@pytest.fixture
def builds(monkeypatch):
    """Stands in for conda-forge, with a Python whose pip knows only pyltp."""
    recorded = []

    def install(packages, prefix):
        recorded.append(packages)
        python = prefix / "bin" / "python"
        python.parent.mkdir()
        python.write_text('#!/bin/sh\nfor last; do :; done\ngrep -q pyltp "$last" || { echo No match >&2; exit 1; }\n')
        python.chmod(0o755)

    monkeypatch.setattr(environments, "install_packages", install)
    return recorded


def test_an_environment_is_built_again_only_when_its_file_changes(spec, builds, tmp_path):
    create_environment(spec, tmp_path / "env")
    create_environment(spec, tmp_path / "env")
    spec.write_text(SPEC.replace("3.10", "3.9"))
    create_environment(spec, tmp_path / "env")
    assert builds == [["python=3.10", "pip"], ["python=3.9", "pip"]]
    assert (tmp_path / "env" / ".complete").exists()


def test_a_failed_build_is_not_complete(spec, builds, tmp_path):
    spec.write_text(SPEC.replace("pyltp", "other"))
    with pytest.raises(UserError, match="No match"):
        create_environment(spec, tmp_path / "env")
    assert not (tmp_path / "env" / ".complete").exists()


def test_a_folder_of_other_files_is_left_alone(spec, builds, tmp_path):
    (tmp_path / "env").mkdir()
    (tmp_path / "env" / "notes.txt").touch()
    with pytest.raises(UserError, match="other files"):
        create_environment(spec, tmp_path / "env")
    assert (tmp_path / "env" / "notes.txt").exists()
