"""The extract command."""

import shutil
import sys
import tempfile
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path

from causalvec.cli.output import answering_model, plain, print_json
from causalvec.corpus.documents import Document, clean_documents
from causalvec.corpus.language import guess_language
from causalvec.corpus.readers import read_raw
from causalvec.corpus.sources import find_sources
from causalvec.errors import UserError
from causalvec.extraction.finder import find_causal_statements
from causalvec.files import read_json
from causalvec.workflow.config import merged, resolve
from causalvec.workflow.resources import DEFAULT_PARSERS

_DOCUMENTS_SAMPLED = 20


def extract(arguments: Namespace) -> None:
    reading = {"encoding": arguments.encoding, "id_column": arguments.id_column, "text_column": arguments.text_column}
    settings = resolve({"documents": reading})[0]
    skipped: Counter[str] = Counter()
    with ExitStack() as stack:
        files = [_standard_input(stack) if name == "-" else name for name in arguments.files]
        if remote := [name for name in files if "://" in name]:
            raise UserError(f"extract reads local files. Download {remote[0]} first.")
        sources = find_sources(
            [str(Path(name).absolute()) for name in files], Path(settings["cache"]), Path("results").absolute()
        )
        raw = chain.from_iterable(
            read_raw(settings["documents"], path, label, skipped)
            for source in sources.values()
            for path, label in zip(source.files, source.labels or [path.name for path in source.files], strict=True)
        )
        first = list(islice(raw, _DOCUMENTS_SAMPLED))
        found = guess_language(" ".join(document.text[:2000] for document in first))
        model = answering_model(arguments.model or arguments.language, "汉" * (found == "zh"))
        if found in DEFAULT_PARSERS and found != model.language and not arguments.language:
            raise UserError(
                f"The text looks like {found}, but the model is for {model.language}. Give --model {found}."
            )
        settings |= {"language": model.language, "parser_model": DEFAULT_PARSERS[model.language]}
        if model.results:
            settings = merged(settings, read_json(model.results / "results.json")["parser"])
        documents: Iterator[Document] = clean_documents(chain(first, raw), model.language, skipped)
        count = 0
        for row in islice(find_causal_statements(settings, model, documents), arguments.n):
            count += 1
            if arguments.json:
                print_json([row])
            else:
                marks = "".join(
                    f" ({mark})"
                    for mark in ("hedged", "inhibitory")
                    if row["hedged" if mark == "hedged" else "polarity"] in (True, mark)
                )
                print(plain(f"{row['doc_id']}: {row['cause']} → {row['effect']}  [{row['pattern']}]{marks}"))
    notes = "".join(f" Skipped {reason}: {number:,}." for reason, number in (+skipped).items())
    print(f"Found {count:,} causal statement{'s' * (count != 1)}.{notes}", file=sys.stderr)


def _standard_input(stack: ExitStack) -> str:
    path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "stdin.txt"
    with path.open("wb") as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
    return str(path)
