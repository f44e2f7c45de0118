"""The export command."""

import sys
from argparse import Namespace
from pathlib import Path

from causalvec.cli.output import answering_model
from causalvec.files import atomic
from causalvec.model import export as formats


def export(arguments: Namespace) -> None:
    stored = answering_model(arguments.model).stored
    if arguments.format == "word2vec":
        written = formats.write_word2vec(stored, arguments.out or Path())
        print(f"Wrote {' and '.join(map(str, written))}", file=sys.stderr)
        return
    write = formats.write_csv if arguments.format == "csv" else formats.write_graphml
    if not arguments.out:
        return write(stored, arguments.min_documents, sys.stdout)
    if arguments.out.is_dir():
        arguments.out /= f"links.{arguments.format}"
    # Without the byte-order mark, spreadsheets misread Chinese.
    encoding = "utf-8-sig" if arguments.format == "csv" else "utf-8"
    with atomic(arguments.out) as partial, partial.open("w", encoding=encoding, newline="") as file:
        write(stored, arguments.min_documents, file)
    print(f"Wrote {arguments.out}", file=sys.stderr)
