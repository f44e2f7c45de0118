from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def cache():
    return Path("~/.cache/causalvec").expanduser()
