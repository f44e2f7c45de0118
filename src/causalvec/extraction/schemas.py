"""The tables that extraction writes."""

import pyarrow as pa

from causalvec.tables import HOPS, STRINGS


def _statements(first: str, name: str, second: str, **extra: pa.DataType) -> pa.Schema:
    def phrase(side: str) -> dict[str, pa.DataType]:
        return {
            f"{side}_words": STRINGS,
            f"{side}_pos": STRINGS,
            f"{side}_hops": HOPS,
            f"{side}_terms": STRINGS,
            f"{side}_start": pa.int32(),
            f"{side}_end": pa.int32(),
        }

    source = {"doc_id": pa.string(), "sentence_id": pa.int32(), "sentence": pa.string()}
    return pa.schema({**source, **phrase(first), name: pa.string(), **phrase(second), "hedged": pa.bool_(), **extra})


TRIPLES = _statements("subject", "pattern", "object", strong=pa.bool_())
STRONG_PAIRS = _statements("cause", "rule", "effect")
WORD_COUNTS = pa.schema({"form": pa.string(), "lemma": pa.string(), "pos": pa.string(), "count": pa.int64()})
