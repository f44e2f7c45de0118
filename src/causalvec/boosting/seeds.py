"""Seed word pairs (section 3.2 of the boosting paper)."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import expit

from causalvec.boosting.judge import Judge, Scored
from causalvec.settings import Settings
from causalvec.tables import count_rows, read_tables, write_table

SEEDS = pa.schema({"cause": pa.string(), "effect": pa.string(), "count": pa.int64(), "score": pa.float64()})
_PAPER_PAIRS, _PAPER_COUNT, _LEAST_COUNT = 815_233, 30, 2


def default_min_count(strong_pairs: int) -> int:
    """λ1, in the paper's proportion to the strong pairs."""
    return max(_LEAST_COUNT, int(_PAPER_COUNT * strong_pairs / _PAPER_PAIRS))


def dominant_pairs(scored: Scored) -> Scored:
    """Eq. 2."""
    order = np.lexsort((-scored.scores, scored.rows))
    best = order[np.unique(scored.rows[order], return_index=True)[1]]
    return Scored(*(column[best] for column in scored))


def pruned(candidates: pd.DataFrame) -> pd.DataFrame:
    """Causation is irreflexive and antisymmetric: a word pair goes if its reverse is there, even as itself."""
    forward, backward = (pd.MultiIndex.from_frame(candidates[s]) for s in (["cause", "effect"], ["effect", "cause"]))
    return candidates[~forward.isin(backward)]


def find_seeds(settings: Settings, encoded: Path, vocabulary: Path, model: Path, seeds: Path) -> None:
    options, judge = settings["seeds"], Judge(settings, model, vocabulary)
    least = default_min_count(count_rows(encoded)) if options["min_count"] == "auto" else options["min_count"]
    dominant = pd.concat(pd.DataFrame(dominant_pairs(judge.word_pairs(p))._asdict()) for p in read_tables(encoded))
    counted = dominant.groupby(["causes", "effects"])["scores"].agg(["size", "first"]).reset_index()
    counted = counted[(counted["size"] >= least) & (expit(counted["first"]) >= options["min_score"])]
    words = np.array(judge.model.words, object)
    columns = (words[counted["causes"]], words[counted["effects"]], counted["size"], expit(counted["first"]))
    found = pruned(pd.DataFrame(dict(zip(SEEDS.names, columns, strict=True))))
    # A warm-started model brings the bundled seeds, which this corpus may never state.
    inherited = pa.Table.from_pylist(judge.model.seeds, SEEDS).to_pandas().assign(count=0)
    found = pruned(pd.concat([found, inherited]).drop_duplicates(["cause", "effect"]))
    found = found.sort_values(["count", "score", "cause", "effect"], ascending=[False, False, True, True])
    write_table(pa.Table.from_pandas(found, SEEDS), seeds, SEEDS)
