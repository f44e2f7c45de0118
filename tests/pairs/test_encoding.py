import pandas as pd
import pyarrow as pa
import pytest
from encoded import write_vocabulary

from causalvec.extraction.schemas import TRIPLES
from causalvec.files import write_json
from causalvec.pairs import encoding
from causalvec.tables import write_table

WORDS = ["crack", "frost", "hard frost", "pipe"]


def triple(doc_id, sentence):
    subject = {"words": ["frost", "unlisted"], "hops": [0, 1], "terms": ["hard frost"], "start": 0}
    target = {"words": ["crack", "pipe"], "hops": [0, 2], "terms": [], "start": 9}
    phrases = {f"{side}_{key}": v for side, own in (("subject", subject), ("object", target)) for key, v in own.items()}
    return {"doc_id": doc_id, "sentence": sentence, "pattern": "make", "strong": False, **phrases}


def inverted(folder, shards):
    for name, rows in shards.items():
        write_table(pa.Table.from_pylist(rows, TRIPLES), folder / f"{name}.parquet", TRIPLES)
    write_json(folder / "shards.json", {"tables": list(shards)})
    vocabulary = write_vocabulary(folder / "vocabulary", WORDS)
    encoding.invert_triples({}, folder / "shards.json", folder, vocabulary, folder / "inverted")
    return pd.read_parquet(folder / "inverted")


def test_a_triple_is_given_both_ways_and_boilerplate_counts_once(tmp_path):
    found = inverted(tmp_path, {"a": [triple("1", "Same.")], "empty": [], "b": [triple("2", "Same.")]})
    rows = [(row.cause_ids.tolist(), row.pattern, row.effect_ids.tolist()) for row in found.itertuples()]
    assert rows == [([1, 2], "make", [0, 3]), ([0, 3], "make_inv", [1, 2])]


@pytest.mark.parametrize("rows_per_partition", [7, 1000])
def test_neither_shards_nor_partitions_change_the_result(tmp_path, monkeypatch, rows_per_partition):
    rows = [triple(str(number), f"Sentence {number}.") for number in range(60)]
    whole = inverted(tmp_path, {"all": rows})
    monkeypatch.setattr(encoding, "_ROWS_PER_PARTITION", rows_per_partition)
    pd.testing.assert_frame_equal(inverted(tmp_path, {"late": rows[25:], "early": rows[:25]}), whole)
    assert len(whole) == 120
