"""Triples of scored patterns, turned so that they read like strong pairs."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from causalvec.pairs.table import INVERTED


def oriented_triples(triples: pa.Table, patterns: list[dict[str, Any]]) -> pa.Table:
    """The triples that have one of these patterns, with it as their `rule` and its score as their `weight`."""
    parts = []
    for inverse, sides in ((False, ("cause", "effect")), (True, ("effect", "cause"))):
        own = [row for row in patterns if row["pattern"].endswith(INVERTED) == inverse]
        names, scores = pa.array([row["pattern"] for row in own], pa.string()), [row["score"] for row in own]
        places = pc.index_in(
            triples["pattern"], pc.utf8_slice_codeunits(names, 0, -len(INVERTED)) if inverse else names
        )
        table, places = triples.filter(places.is_valid()).drop_columns("pattern"), places.drop_null()
        table = table.rename_columns(
            [n.replace("subject", sides[0]).replace("object", sides[1]) for n in table.schema.names]
        )
        table = table.append_column("rule", names.take(places))
        table = table.append_column("weight", pa.array(scores, pa.float32()).take(places))
        parts.append(table.select(sorted(table.schema.names)))
    return pa.concat_tables(parts).combine_chunks()
