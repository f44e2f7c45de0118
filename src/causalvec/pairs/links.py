"""Links: how often the corpus states that one word causes another."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from causalvec.pairs.table import pair_files, phrase_filter, word_pairs
from causalvec.settings import Settings
from causalvec.spill import database
from causalvec.tables import ROWS_AT_ONCE, read_tables, table_writer

LINKS = pa.schema({"cause": pa.int32(), "effect": pa.int32(), "count": pa.int32(), "documents": pa.int32()})
_MENTIONS = pa.schema({"cause": pa.int32(), "effect": pa.int32(), "document": pa.uint64()})
_COUNT = """
SELECT cause, effect, sum(count)::INTEGER AS count, count(*)::INTEGER AS documents
FROM (SELECT cause, effect, document, count(*) AS count FROM mentions WHERE cause != effect GROUP BY ALL)
GROUP BY ALL ORDER BY cause, effect
"""


def count_links(settings: Settings, pairs: Path, vocabulary: Path, links: Path) -> None:
    keep = phrase_filter(settings, vocabulary)

    def mentions() -> Iterator[pa.RecordBatch]:
        for table in read_tables(*pair_files(pairs)):
            causes, effects, rows = word_pairs(table, keep)
            yield pa.record_batch([causes, effects, table["document"].to_numpy()[rows]], schema=_MENTIONS)

    with database(links) as db, table_writer(links, LINKS) as write:
        db.register("mentions", pa.RecordBatchReader.from_batches(_MENTIONS, mentions()))
        for batch in db.sql(_COUNT).to_arrow_reader(ROWS_AT_ONCE):
            write(pa.table(batch))
