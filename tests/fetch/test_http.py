import hashlib
import random
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from causalvec.errors import UserError
from causalvec.fetch.http import ATTEMPTS, download

CONTENT = random.Random(0).randbytes(300_000)
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def url(server):
    return server.add("/file", CONTENT)


@pytest.fixture
def target(tmp_path):
    return tmp_path / "cache" / "file"


@pytest.mark.parametrize(
    "faults",
    [[], ["cut"], ["cut"] * 10, ["cut", "ignore-range"], [429, 503], ["corrupt"], ["cut", "corrupt"], ["cut", 416]],
    ids=str,
)
def test_the_file_arrives_whole(server, url, target, faults):
    server.faults["/file"] = list(faults)
    download(url, target, SHA256)
    assert target.read_bytes() == CONTENT
    assert not server.faults["/file"]


def test_a_cut_download_resumes(server, url, target, capsys):
    server.faults["/file"] = ["cut"]
    download(url, target)
    assert [headers.get("Range") for _, headers in server.requests] == [None, "bytes=150000-"]
    assert target.read_bytes() == CONTENT
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("later", [CONTENT, CONTENT[::-1]], ids=["same file", "changed file"])
def test_a_later_run_finishes_what_a_failed_one_began(server, url, target, later):
    server.faults["/file"] = ["cut"] + [503] * (ATTEMPTS - 1)
    with pytest.raises(UserError, match="503"):
        download(url, target)
    assert not target.exists()
    server.add("/file", later)
    download(url, target)
    assert server.requests[-1][1]["Range"] == "bytes=150000-"
    assert target.read_bytes() == later


def test_a_run_killed_after_the_last_byte_fetches_nothing_again(server, url, target):
    target.parent.mkdir()
    target.with_name(".file.partial").write_bytes(CONTENT)
    download(url, target, SHA256)
    assert (target.read_bytes(), len(server.requests)) == (CONTENT, 1)


def test_waits_double(server, url, target, waits):
    server.faults["/file"] = [500] * 3
    download(url, target)
    assert waits == [2, 4, 8]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(server, url, target, waits, as_date):
    server.faults["/file"] = [429]
    server.retry_after = formatdate(time.time() + 600, usegmt=True) if as_date else "600"
    download(url, target)
    assert waits == [pytest.approx(600, abs=60)]


def test_a_wrong_checksum_is_never_kept(url, target):
    with pytest.raises(UserError, match="wrong SHA-256"):
        download(url, target, "0" * 64)
    assert [path.name for path in target.parent.iterdir() if path.stat().st_size] == []


def test_a_missing_file_is_not_retried(server, target):
    with pytest.raises(UserError, match=r"/absent.*404"):
        download(server.url + "/absent", target)
    assert len(server.requests) == 1


def test_runs_that_share_a_cache_download_once(server, url, target):
    with ThreadPoolExecutor(4) as runs:
        list(runs.map(lambda _: download(url, target, SHA256), range(8)))
    assert (target.read_bytes(), len(server.requests)) == (CONTENT, 1)
