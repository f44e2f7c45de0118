"""Finding the sentences that state a link."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from causalvec.tables import read_tables

BEST_LENGTH = 70


def clearest_first(statements: pa.Table) -> pa.Table:
    """Plain assertions by strong rules, in sentences that are short but no fragments, come first."""
    distances = pc.abs(pc.subtract(pc.utf8_length(statements["sentence"]), BEST_LENGTH))
    keys = pa.table([statements["hedged"], statements["weight"], distances], list("hwl"))
    return statements.take(pc.sort_indices(keys, [("h", "ascending"), ("w", "descending"), ("l", "ascending")]))


def _holds(column: pa.ChunkedArray, word: str) -> np.ndarray:
    found = np.zeros(len(column), bool)
    found[pc.list_parent_indices(column).filter(pc.equal(pc.list_flatten(column), word)).to_numpy()] = True
    return found


def find_statements(statements: Path, cause: str, effect: str, count: int) -> list[dict[str, Any]]:
    best: list[pa.Table] = []
    for table in read_tables(statements):
        linked = _holds(table["cause_words"], cause) & _holds(table["effect_words"], effect)
        best = [clearest_first(pa.concat_tables([*best, table.filter(linked & table["counted"].to_numpy())]))[:count]]
    return [readable(row) for table in best for row in table.to_pylist()]


def readable(row: dict[str, Any]) -> dict[str, Any]:
    """A statement with its cause and effect as the sentence words them."""
    spans = {side: row["sentence"][row[f"{side}_start"] : row[f"{side}_end"]] for side in ("cause", "effect")}
    return {
        "doc_id": row["doc_id"],
        "sentence": row["sentence"],
        **spans,
        "pattern": row["rule"],
        "hedged": row["hedged"],
    }
