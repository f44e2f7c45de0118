import time
from types import SimpleNamespace

import pytest
from servers import FileServer

from causalvec.fetch import http


@pytest.fixture
def server(monkeypatch, waits):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with FileServer() as running:
        yield running


@pytest.fixture
def waits(monkeypatch):
    """The pauses between tries, recorded rather than taken."""
    recorded = []
    monkeypatch.setattr(http, "time", SimpleNamespace(sleep=recorded.append, time=time.time))
    return recorded
