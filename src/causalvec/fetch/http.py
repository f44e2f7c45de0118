"""Downloads that survive a cut connection, a busy server and a killed run."""

import hashlib
import sys
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import TypeVar

import requests
import urllib3
from tqdm import tqdm

from causalvec.errors import UserError
from causalvec.fetch.locks import lock_for

# Wikimedia blocks the generic agents of HTTP libraries.
USER_AGENT = "causalvec/0.1 (a research tool that learns causal word embeddings from text)"
ATTEMPTS = 6
FIRST_WAIT_SECONDS = 2.0
LONGEST_WAIT_SECONDS = 900.0

_TIMEOUT_SECONDS = (20, 120)
_PASSING_STATUSES = (408, 425, 429, 500, 502, 503, 504)

Result = TypeVar("Result")


class NotFound(UserError):
    """The server has no such file."""


class _TryAgain(Exception):
    def __init__(self, cause: str, wait: float = 0.0) -> None:
        super().__init__(cause)
        self.wait = wait


def download(url: str, target: Path, sha256: str | None = None) -> None:
    """Fetch `url` unless `target` is there. The file takes that name only once it is whole and checked."""
    if target.exists():
        return
    partial = target.with_name(f".{target.name}.partial")
    validator = target.with_name(f".{target.name}.validator")
    try:
        with lock_for(target):
            if target.exists():
                return
            # A second try tells damage on the way from a file that is wrong at its source.
            for _ in range(2):
                _retry(url, lambda: _resume(url, partial, validator, target.name), progress=lambda: _size(partial))
                validator.unlink(missing_ok=True)
                if sha256 is None or (found := _checksum(partial)) == sha256.lower():
                    partial.replace(target)
                    return
                partial.unlink()
    except OSError as error:
        raise UserError(f"Cannot write {target}: {error.strerror}. Free some space, or change `cache`.") from None
    raise UserError(f"{url} arrived twice with a wrong SHA-256 ({found}, not {sha256}). Try later or another mirror.")


def read_text(url: str) -> str:
    def attempt() -> str:
        with _get(url, {}) as response:
            _check_status(url, response)
            return response.content.decode("utf-8", "replace")

    return _retry(url, attempt)


def _get(url: str, headers: dict[str, str]) -> requests.Response:
    return requests.get(url, headers={"User-Agent": USER_AGENT} | headers, stream=True, timeout=_TIMEOUT_SECONDS)


def _resume(url: str, partial: Path, validator: Path, name: str) -> None:
    have = _size(partial)
    headers = {"Accept-Encoding": "identity"}
    if have:
        headers["Range"] = f"bytes={have}-"
        # With this, a server whose file has changed sends all of it.
        if validator.exists() and (version := validator.read_text()):
            headers["If-Range"] = version
    with _get(url, headers) as response:
        span = response.headers.get("Content-Range", "")
        if response.status_code == 416 and span == f"bytes */{have}":
            return
        if response.status_code == 416 or (response.status_code == 206 and not span.startswith(f"bytes {have}-")):
            partial.unlink(missing_ok=True)
            raise _TryAgain("the server cannot resume")
        _check_status(url, response)
        if response.status_code != 206:
            have = 0
            partial.write_bytes(b"")
            tag = response.headers.get("ETag", "")
            validator.write_text(tag if tag.startswith('"') else response.headers.get("Last-Modified", ""))
        total = span.rpartition("/")[2] if have else response.headers.get("Content-Length", "")
        _append(response, partial, name, int(total) if total.isdigit() else None)


def _append(response: requests.Response, partial: Path, name: str, total: int | None) -> None:
    # A log file gets a line now and then, where a terminal gets a moving bar.
    interval = 0.2 if sys.stderr.isatty() else 30
    with (
        partial.open("ab") as file,
        tqdm(desc=name, total=total, initial=file.tell(), unit="B", unit_scale=True, mininterval=interval) as bar,
    ):
        for block in response.raw.stream(1 << 16, decode_content=False):
            bar.update(file.write(block))
    if total is not None and _size(partial) < total:
        raise _TryAgain("the connection was cut")


def _check_status(url: str, response: requests.Response) -> None:
    answer = f"the server answered {response.status_code} {response.reason}"
    if response.status_code in _PASSING_STATUSES:
        raise _TryAgain(answer, _seconds(response.headers.get("Retry-After", "0")))
    if not response.ok:
        kind = NotFound if response.status_code in (404, 410) else UserError
        raise kind(f"Cannot download {url}: {answer}. Check the address.")


def _seconds(retry_after: str) -> float:
    if retry_after.strip().isdigit():
        return float(retry_after)
    try:
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except ValueError:
        return 0.0


def _retry(url: str, attempt: Callable[[], Result], progress: Callable[[], int] = lambda: 0) -> Result:
    """Only failures in a row count, so a long download outlasts any number of cuts as long as it gets further."""
    failures = 0
    furthest = progress()
    while True:
        try:
            return attempt()
        except _TryAgain as error:
            cause, wait = str(error), error.wait
        except requests.exceptions.SSLError:
            raise UserError(f"Cannot download {url}: no trusted TLS connection. See REQUESTS_CA_BUNDLE.") from None
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            if isinstance(error, ValueError):
                raise UserError(f"Cannot download {url}: this is not a valid address.") from None
            cause, wait = f"the connection failed ({type(error).__name__})", 0.0
        failures = 1 if progress() > furthest else failures + 1
        furthest = max(furthest, progress())
        if failures == ATTEMPTS:
            raise UserError(f"Cannot download {url}: {cause}, in {ATTEMPTS} tries. Run the command again to resume.")
        wait = min(max(wait, FIRST_WAIT_SECONDS * 2 ** (failures - 1)), LONGEST_WAIT_SECONDS)
        print(f"{url}: {cause}; trying again in {wait:.0f} s", file=sys.stderr)
        time.sleep(wait)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
