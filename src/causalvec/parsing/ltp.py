"""Parsing with pyltp, in a process of its own: it needs an older Python, and some inputs crash it."""

import hashlib
import json
import logging
import mmap
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

from causalvec.errors import UserError
from causalvec.fetch.environments import create_environment
from causalvec.locations import PIPELINE
from causalvec.parsing import ltp_worker
from causalvec.parsing.parsed import Parsed, Token

_PROBE = "地震导致房屋倒塌。"
# A name padded to 16 bytes, and the number of 8-byte weights that follow.
_WEIGHTS_HEADER = re.compile(rb"param-(?:avg\0{7}|nonavg\0{4}|details\0{3})(.{4})", re.DOTALL)
_TAGS = {
    "NOUN": "n nl nt nd j i",
    "PROPN": "nh ni ns nz ws",
    "VERB": "v",
    "ADJ": "a b z",
    "ADV": "d",
    "ADP": "p",
    "CCONJ": "c",
    "PRON": "r",
    "NUM": "m q",
    "PART": "u h k",
    "PUNCT": "wp",
}
POS_OF_TAG = {tag: pos for pos, tags in _TAGS.items() for tag in tags.split()}


def ltp_environment(cache: Path) -> Path:
    spec = PIPELINE / "envs" / "pyltp.yaml"
    prefix = cache / "environments" / f"pyltp-{hashlib.sha256(spec.read_bytes()).hexdigest()[:8]}"
    create_environment(spec, prefix)
    return prefix


class LtpParser:
    def __init__(self, models: Path, environment: Path) -> None:
        self.command = [str(environment / "bin" / "python"), "-I", ltp_worker.__file__, str(models)]
        self.worker: Any = None
        # pyltp never says that a model is wrong: it answers with nothing, or crashes.
        if _lacks_weights(models / "pos.model") or not self._ask(_PROBE):
            self.close()
            raise UserError(
                f"pyltp cannot parse with the models in {models}. cws.model, pos.model and parser.model must be "
                "whole LTP 3.4 models: a file may be cut short, or from another version. Download them again."
            )

    def __call__(self, texts: list[str]) -> Parsed:
        try:
            parsed = [_tokens(text, self._ask(text)) for text in texts]
        finally:
            self.close()
        if skipped := sum(not tokens for tokens in parsed):
            logging.warning("Skipped %d sentences that are too long for pyltp or crash it.", skipped)
        return Parsed.from_tokens(parsed)

    def close(self) -> None:
        if self.worker:
            with suppress(BrokenPipeError):
                self.worker.stdin.close()
            self.worker.stdout.close()
            self.worker.wait()
            self.worker = None

    def _ask(self, text: str) -> list[list]:
        pipe = subprocess.PIPE
        self.worker = self.worker or subprocess.Popen(self.command, stdin=pipe, stdout=pipe, text=True)
        with suppress(BrokenPipeError):
            print(json.dumps(text.replace("\0", " ")), file=self.worker.stdin, flush=True)
        if answer := self.worker.stdout.readline():
            return json.loads(answer)
        self.close()
        return []


def _lacks_weights(model: Path) -> bool:
    """A tagger that is cut short within its weights still loads, and then tags wrongly."""
    if not model.is_file() or not model.stat().st_size:
        return True
    with model.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        header = _WEIGHTS_HEADER.search(data)
        return header is not None and header.end() + 8 * int.from_bytes(header[1], "little") > len(data)


def _tokens(text: str, rows: list[list]) -> list[Token]:
    tokens, end = [], 0
    for index, (word, tag, head, label) in enumerate(rows):
        start = max(text.find(word, end), end)
        end = start + len(word)
        tokens.append(Token(word, start, word, POS_OF_TAG.get(tag, "X"), tag, head - 1 if head else index, label))
    return tokens
