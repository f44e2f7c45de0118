"""From text to Parquet parses, against tuned spaCy; and what reading dumps and extracting add to that."""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.measuring import CACHE, Places, Row, afresh, baseline
from causalvec.fetch.language_models import fetch_model
from causalvec.workflow.config import resolve

_INPUTS = {
    "en": {"": ("enwiki-08.parquet", 3), "_small": ("simplewiki-02.parquet", 0.2)},
    "zh": {"": ("zhwiki-03.parquet", 2), "_small": ("zhwiki-04.parquet", 0.2)},
}


def _documents(path: Path, megabytes: float) -> pa.Table:
    """The same text as the baseline takes."""
    table = pq.read_table(path, columns=["id", "text"]).rename_columns(["doc_id", "text"])
    sizes = np.cumsum([len(text.encode()) for text in table["text"].to_pylist()])
    return table[: np.searchsorted(sizes, megabytes * 1e6) + 1].cast(
        pa.schema(dict.fromkeys(table.schema.names, "string"))
    )


def _parse(language: str, documents: pa.Table, work: Path) -> tuple[int, float, float]:
    """Tokens, and the CPU seconds to parse and to extract. As in the baseline, loading the model is not timed."""
    from causalvec.extraction.stage import extract_shard
    from causalvec.parsing.stage import load_parser, write_parses

    settings = resolve({"language": language, "corpus": "unread"})[0]
    parser, parses = load_parser(settings, f"{language}_core_web_sm", CACHE), work / "parses.parquet"
    for table in (documents[:1].set_column(1, "text", [["Rain causes floods. 地震导致海啸。"]]), documents):
        times = [time.process_time()]
        write_parses(parser, language, table, parses)
        times.append(time.process_time())
        extract_shard(settings, parses, *(work / f"{name}.parquet" for name in ("triples", "pairs", "counts")))
        times.append(time.process_time())
    return len(pq.read_table(parses)["words"].combine_chunks().flatten()), *np.diff(times)


def _agreement(language: str, documents: pa.Table) -> dict[str, float]:
    from causalvec.parsing.spacy_parser import load_pipeline, load_spacy_parser, parse_with_pipeline
    from causalvec.parsing.stage import split_text

    folder = fetch_model(f"{language}_core_web_sm", CACHE)
    texts = [unit for text in documents["text"].to_pylist() for unit in split_text(text, language)]
    ours, theirs = (
        load_spacy_parser(folder, language)(texts),
        parse_with_pipeline(load_pipeline(folder, language), texts),
    )
    assert np.array_equal(ours.starts, theirs.starts), "the tokens differ"
    same = {name: np.array(ours.strings[name]) == np.array(theirs.strings[name]) for name in ("labels", "lemmas")}
    return {"heads": (ours.heads == theirs.heads).mean(), **{name: equal.mean() for name, equal in same.items()}}


def _parsing(places: Places, language: str) -> Iterator[Row]:
    for size, (name, megabytes) in _INPUTS[language].items():
        path = places.shared / "corpus" / language / name
        documents = _documents(path, megabytes)
        theirs = baseline(places, "tuned_spacy.py", fetch_model(f"{language}_core_web_sm", CACHE), path, megabytes)
        tokens, parsing, extraction = afresh(_parse, language, documents, places.work)
        ours = tokens / parsing
        yield f"parse_{language}{size}", f"{ours:,.0f} tokens/s", f"tuned spaCy {theirs:,.0f}", f"{ours / theirs:.2f}x"
        yield (
            f"extract_{language}{size}",
            f"{extraction:.2f} s",
            f"parsing {parsing:.2f} s",
            f"{extraction / parsing:.1%}",
        )
    for column, share in afresh(_agreement, language, documents).items():
        yield f"same_{column}_{language}", "", "spaCy's own pipeline", f"{share:.3%}"


def parse_en(places: Places) -> Iterator[Row]:
    return _parsing(places, "en")


def parse_zh(places: Places) -> Iterator[Row]:
    return _parsing(places, "zh")


def _read_dump(path: Path) -> tuple[pa.Table, float]:
    from causalvec.corpus.documents import read_documents

    started = time.process_time()
    documents = list(read_documents(resolve({})[0], path, Counter()))
    taken = time.process_time() - started
    return pa.table({"doc_id": [d.doc_id for d in documents], "text": [d.text for d in documents]}), taken


def dump(places: Places) -> Iterator[Row]:
    for name, file in (("dump", "enwiki-repacked-multistream.xml.bz2"), ("dump_small", "enwiki-table-markup.xml.bz2")):
        documents, reading = afresh(_read_dump, places.shared / "samples" / file)
        parsing = afresh(_parse, "en", documents, places.work)[1]
        yield name, f"{reading:.2f} s", f"parsing {parsing:.2f} s", f"{reading / parsing:.1%}"
