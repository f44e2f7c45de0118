"""Cutting a source into shards that are named by their content, so that an unchanged one is never parsed again."""

import hashlib
import multiprocessing
import os
import threading
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from causalvec.corpus.chunks import content_defined_chunks, digest
from causalvec.corpus.documents import Document, clean_documents
from causalvec.corpus.language import guess_language
from causalvec.corpus.readers import RawDocument, read_raw
from causalvec.corpus.sources import Source
from causalvec.files import write_json
from causalvec.tables import write_table

DOCUMENTS = pa.schema({"doc_id": pa.string(), "title": pa.string(), "text": pa.string()})

_BATCH_CHARACTERS = 2_000_000
# Starting workers costs about as much as cleaning this many batches.
_BATCHES_BEFORE_WORKERS = 4


def cut_source(
    settings: dict[str, Any],
    source: Source,
    documents: Path,
    manifest: Path,
    threads: int = 1,
    limit: int | None = None,
) -> None:
    """Write the shards of at most `limit` documents into the folder `documents`, and then their manifest."""
    skipped = Counter({"files of other types": source.other_files})
    labels = source.labels or [path.name for path in source.files]
    raw = chain.from_iterable(
        read_raw(settings["documents"], path, label, skipped) for path, label in zip(source.files, labels, strict=True)
    )
    # Workers read ahead, and would count skips from beyond the limit.
    if threads > 1 and limit is None:
        cleaned = _clean_in_parallel(raw, settings["language"], skipped, threads)
    else:
        cleaned = islice(clean_documents(raw, settings["language"], skipped), limit)
    cap = int(settings["documents"]["shard_megabytes"] * 1e6)
    pieces = (piece for document in cleaned for piece in _split_oversized(document, cap))
    documents.mkdir(parents=True, exist_ok=True)
    shards = []
    languages: Counter[str] = Counter()
    for rows in content_defined_chunks(pieces, cap, lambda row: _size(row.text), lambda row: digest(row.doc_id)):
        shards.append(_write_shard(rows, documents))
        for row in rows:
            languages[guess_language(row.text)] += len(row.text)
    write_json(
        manifest,
        {
            "shards": shards,
            "documents": sum(shard["documents"] for shard in shards),
            "characters": sum(shard["characters"] for shard in shards),
            "languages": languages,
            "skipped": +skipped,
        },
    )


def _size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode())


def _split_oversized(document: Document, cap: int) -> Iterator[Document]:
    if _size(document.text) <= cap:
        yield document
        return
    for lines in content_defined_chunks(document.text.split("\n"), cap // 4, lambda line: _size(line) + 1, digest):
        text = "\n".join(lines)
        yield Document(f"{document.doc_id}#{digest(text)}", document.title, text)


def _write_shard(rows: list[Document], folder: Path) -> dict[str, Any]:
    content = hashlib.sha256()
    for row in rows:
        # Normalised text holds no NUL.
        content.update("\0".join((*row, "")).encode())
    name = content.hexdigest()[:16]
    path = folder / f"{name}.parquet"
    if not path.exists():
        write_table(pa.table(list(zip(*rows, strict=True)), Document._fields), path, DOCUMENTS)
    return {"name": name, "documents": len(rows), "characters": sum(len(row.text) for row in rows)}


def _clean_in_parallel(
    raw: Iterable[RawDocument], language: str, skipped: Counter[str], threads: int
) -> Iterator[Document]:
    """In order, with a bounded number of batches under way."""
    batches = _batches(raw)
    for batch in islice(batches, _BATCHES_BEFORE_WORKERS):
        yield from clean_documents(batch, language, skipped)
    under_way: deque[Future[tuple[list[Document], Counter[str]]]] = deque()
    # Forking a process in which Arrow has started threads can deadlock.
    with ProcessPoolExecutor(threads, multiprocessing.get_context("spawn"), _end_with_parent) as pool:
        while True:
            for batch in islice(batches, 2 * threads - len(under_way)):
                under_way.append(pool.submit(_clean_batch, batch, language))
            if not under_way:
                return
            documents, counts = under_way.popleft().result()
            skipped.update(counts)
            yield from documents


def _end_with_parent() -> None:
    """A worker would otherwise wait for ever once its job is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _batches(raw: Iterable[RawDocument]) -> Iterator[list[RawDocument]]:
    batch, characters = [], 0
    for document in raw:
        batch.append(document)
        characters += len(document.text)
        if characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _clean_batch(batch: list[RawDocument], language: str) -> tuple[list[Document], Counter[str]]:
    skipped: Counter[str] = Counter()
    return list(clean_documents(batch, language, skipped)), skipped
