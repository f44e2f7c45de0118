"""Opening files, compressed or not, so that every failure names the file."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from causalvec.errors import UserError


def _open_zstd(path: Path) -> IO[bytes]:
    return io.BufferedReader(pa.CompressedInputStream(path.open("rb"), "zstd"))


_OPENERS: dict[str, Callable[[Path], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": _open_zstd,
    ".zstd": _open_zstd,
}


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    opener = _OPENERS.get(path.suffix.lower())
    try:
        with opener(path) if opener else path.open("rb") as stream:
            yield stream
    except (OSError, EOFError, lzma.LZMAError, zlib.error, pa.ArrowException) as error:
        cause = getattr(error, "strerror", None) or "it is cut short, damaged, or not in the format that its name says"
        raise UserError(f"Cannot read {path}: {cause}.") from None


def read_lines(path: Path, encoding: str, longest: int = -1) -> Iterator[str]:
    """Lines with their ends as "\\n" and no byte-order mark. One of over `longest` characters comes in pieces."""
    advice = "Set documents.encoding to the file's encoding (such as cp1252, gb18030 or utf-16), or save it as UTF-8."
    finished = 0
    with open_bytes(path) as stream:
        try:
            text = io.TextIOWrapper(stream, encoding)
        except LookupError:
            raise UserError(f"documents.encoding is '{encoding}', which is not a known encoding.") from None
        try:
            while line := text.readline(longest):
                # UTF-16 without its mark is valid UTF-8, in which every other character is NUL.
                if not finished and line.count("\0") * 3 > len(line):
                    raise UnicodeError
                finished += line.endswith("\n")
                yield line.removeprefix("\ufeff")
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                finished += error.object[: error.start].count(b"\n")
            raise UserError(f"{path}, line {finished + 1}: not valid {encoding} text. {advice}") from None
