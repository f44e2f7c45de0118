import shutil
from pathlib import Path

import planted
import pytest
from hypothesis import settings
from running import causalvec

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the reference material in ../shared")
    return folder


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A folder in which the whole workflow has run on planted text, under the defaults and as two experiments."""
    folder = tmp_path_factory.mktemp("a run 因果")
    planted.write_project(folder)
    done = causalvec("run", "--config", "settings.yaml", cwd=folder)
    (folder / "console.txt").write_text(done.stdout + done.stderr, encoding="utf-8")
    return folder


@pytest.fixture
def copy_of_finished(finished, tmp_path):
    """A copy of the results that a test may change. It still reads the original corpus."""
    return shutil.copytree(finished / "results", tmp_path / "results")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share the finished run share a worker, so that it runs once."""
    for item in items:
        if "finished" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("finished"))
