"""The weighted pairs: strong pairs at weight 1, and the triples of passing patterns at their pattern's score."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from causalvec.files import atomic
from causalvec.pairs.table import MERGED_FILES, PAIRS, pattern_ids
from causalvec.settings import Settings
from causalvec.tables import read_tables, table_writer


def merge_pairs(settings: Settings, encoded: Path, inverted: Path, patterns: Path, weighted_pairs: Path) -> None:
    passing = pq.read_table(patterns).filter(pc.field("passes"))
    with atomic(weighted_pairs) as partial:
        strong_file, triples_file = (partial / name for name in MERGED_FILES)
        with table_writer(strong_file, PAIRS) as write:
            for pairs in read_tables(encoded):
                write(pairs)
        with table_writer(triples_file, PAIRS) as write:
            for triples in read_tables(inverted):
                ids = pattern_ids(triples, passing["pattern"])
                # A triple that a strong rule matched is among the strong pairs already.
                new = (ids >= 0) & ~triples["strong"].to_numpy()
                weights = pa.array(passing["score"].to_numpy()[ids[new]])
                write(triples.filter(new).drop_columns("weight").append_column("weight", weights))
