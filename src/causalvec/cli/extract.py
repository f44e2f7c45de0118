"""The extract command."""

import shutil
import sys
import tempfile
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from causalvec.cli.output import answering_model, plain, print_json
from causalvec.corpus.documents import clean_documents
from causalvec.corpus.language import guess_language
from causalvec.corpus.readers import RawDocument, read_raw
from causalvec.corpus.sources import find_sources
from causalvec.errors import UserError
from causalvec.extraction.finder import find_causal_statements
from causalvec.files import read_json
from causalvec.settings import Settings
from causalvec.workflow.config import merged, resolve
from causalvec.workflow.resources import DEFAULT_PARSERS

_DOCUMENTS_SAMPLED, _CHARACTERS_SAMPLED = 20, 2000


def extract(arguments: Namespace) -> None:
    reading = {"encoding": arguments.encoding, "id_column": arguments.id_column, "text_column": arguments.text_column}
    settings = resolve({"documents": reading})[0]
    skipped: Counter[str] = Counter()
    raw = _read(arguments.files, settings, skipped)
    first = list(islice(raw, _DOCUMENTS_SAMPLED))
    language = arguments.language or guess_language(" ".join(document.text[:_CHARACTERS_SAMPLED] for document in first))
    model = answering_model(arguments.model or arguments.language, chinese=language == "zh")
    if language in DEFAULT_PARSERS and language != model.language:
        raise UserError(
            f"The text looks like {language}, but the model is for {model.language}. Give --model {language}."
        )
    settings |= {"language": model.language, "parser_model": DEFAULT_PARSERS[model.language]}
    if model.results:
        settings = merged(settings, read_json(model.results / "results.json")["parser"])

    documents, count = clean_documents(chain(first, raw), model.language, skipped), 0
    for row in islice(find_causal_statements(settings, model, documents), arguments.n):
        count += 1
        if arguments.json:
            print_json([row])
        else:
            print(_line(row))
    notes = "".join(f" Skipped {reason}: {number:,}." for reason, number in (+skipped).items())
    print(f"Found {count:,} causal statement{'s' * (count != 1)}.{notes}", file=sys.stderr)


def _read(names: list[str], settings: Settings, skipped: Counter[str]) -> Iterator[RawDocument]:
    if remote := [name for name in names if "://" in name]:
        raise UserError(f"extract reads local files. Download {remote[0]} first.")
    with tempfile.TemporaryDirectory() as folder:
        piped = Path(folder) / "stdin.txt"
        if "-" in names:
            with piped.open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer, file)
        paths = [str(piped if name == "-" else Path(name).absolute()) for name in names]
        for source in find_sources(paths, Path(settings["cache"]), Path("results").absolute()).values():
            for path, label in zip(source.files, source.labels or [path.name for path in source.files], strict=True):
                yield from read_raw(settings["documents"], path, label, skipped)


def _line(row: dict[str, Any]) -> str:
    marks = ", ".join(
        [row["pattern"], *["hedged"] * row["hedged"], *["inhibitory"] * (row["polarity"] == "inhibitory")]
    )
    return plain(f"{row['cause']} → {row['effect']}  ({marks})  [{row['doc_id']}]")
