"""From a file to normalised documents."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from causalvec.chinese import to_simplified
from causalvec.corpus.markdown import markdown_prose
from causalvec.corpus.normalise import normalise, normalise_phrase
from causalvec.corpus.readers import RawDocument, read_raw
from causalvec.corpus.wikitext import wikitext_prose


class Document(NamedTuple):
    doc_id: str
    title: str
    text: str


def read_documents(settings: dict[str, Any], path: Path, skipped: Counter[str]) -> Iterator[Document]:
    """The documents of one file. What is left out is counted in `skipped`, by reason."""
    return clean_documents(read_raw(settings["documents"], path, path.name, skipped), settings["language"], skipped)


def clean_documents(documents: Iterable[RawDocument], language: str, skipped: Counter[str]) -> Iterator[Document]:
    for doc_id, title, text, markup in documents:
        if markup == "wikitext":
            text = wikitext_prose(text, skipped)
        elif markup == "markdown":
            text = markdown_prose(text)
        if not (text := normalise(text, language, skipped, wrapped=markup == "none")):
            skipped["empty documents"] += 1
            continue
        title = normalise_phrase(title)
        yield Document(normalise_phrase(doc_id), to_simplified(title) if language == "zh" else title, text)
