"""Pattern scores: by their triples' causal affinity (Eq. 6-7), or with the initial model's view of them too."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.special import expit

from causalvec.boosting.judge import Judge
from causalvec.boosting.weights import PATTERN_WEIGHTS, causal_affinity, pattern_shares
from causalvec.languages import LEXICONS
from causalvec.model.names import ANCHORED
from causalvec.pairs.table import INVERTED, flat, pattern_ids
from causalvec.settings import Settings
from causalvec.spill import scratch_folder
from causalvec.tables import count_rows, read_tables, write_table

PATTERNS = pa.schema(
    [*PATTERN_WEIGHTS, ("score", pa.float64()), ("polarity", pa.string()), ("passes", pa.bool_())]  # type: ignore[list-item]
)
_MODEL_SHARE, _MODEL_THRESHOLD, _PAPER_THRESHOLD = 0.65, 0.5, 0.55
_INHERITED_TRIPLES = 200  # a bundled score counts as this many of the corpus's own triples

# Given triples and the place of the first among all, each one's value, or nan if it has none.
TripleValues = Callable[[pa.Table, int], np.ndarray]


def triple_affinities(pattern_counts: Path, weights: np.ndarray, affinities: np.ndarray) -> None:
    """Eq. 7, into an array of zeros with a place for each triple."""
    for rows in read_tables(pattern_counts, columns=["patterns", "triples"]):
        triples, word_pairs = flat(rows["triples"])
        values = causal_affinity(pattern_shares(rows, len(weights)), weights).astype(np.float32)
        np.maximum.at(affinities, triples, values[word_pairs])


def pattern_means(inverted: Path, patterns: pa.ChunkedArray, values_of: TripleValues) -> np.ndarray:
    """Eq. 6."""
    sums, counts, first = np.zeros(len(patterns)), np.zeros(len(patterns)), 0
    for triples in read_tables(inverted):
        ids, values = pattern_ids(triples, patterns), values_of(triples, first)
        counted = (ids >= 0) & ~np.isnan(values)
        sums += np.bincount(ids[counted], values[counted], len(patterns))
        counts += np.bincount(ids[counted], minlength=len(patterns))
        first += len(triples)
    return sums / np.maximum(counts, 1)


def model_probabilities(judge: Judge, triples: pa.Table) -> np.ndarray:
    """For each triple, σ of the soft maximum over its word pairs."""
    scored = judge.word_pairs(triples)
    totals = np.bincount(scored.rows, np.exp(scored.scores.clip(-30, 30)), len(triples))
    with np.errstate(invalid="ignore"):
        return expit(np.log(totals / np.bincount(scored.rows, minlength=len(triples))))


def stronger_directions(patterns: pd.DataFrame) -> pd.DataFrame:
    """Best first, and only the better of each pattern and its inverse."""
    ranked = patterns.sort_values(["score", "pattern"], ascending=[False, True])
    return ranked[~ranked["pattern"].str.removesuffix(INVERTED).duplicated()]


def score_patterns(
    settings: Settings,
    pattern_weights: Path,
    pattern_counts: Path,
    seeds: Path,
    inverted: Path,
    vocabulary: Path,
    model: Path,
    patterns: Path,
) -> None:
    options, weighted = settings["patterns"], pq.read_table(pattern_weights)
    judge, found = Judge(settings, model, vocabulary), weighted.to_pandas()
    with scratch_folder(patterns) as folder:
        affinities = np.memmap(folder / "affinities", np.float32, "w+", shape=count_rows(inverted) + 1)
        triple_affinities(pattern_counts, found["weight"].to_numpy(), affinities)

        def affinity(triples: pa.Table, first: int) -> np.ndarray:
            own = affinities[first : first + len(triples)]
            return np.where(own > 0, own, np.nan)

        found["score"] = pattern_means(inverted, weighted["pattern"], affinity)
    by_model = judge.model.info["model"] in ANCHORED if options["scoring"] == "auto" else options["scoring"] == "model"
    if by_model:
        probabilities = pattern_means(inverted, weighted["pattern"], lambda t, _: model_probabilities(judge, t))
        found["score"] = _MODEL_SHARE * probabilities + (1 - _MODEL_SHARE) * found["score"]
    least = (
        (_MODEL_THRESHOLD if by_model else _PAPER_THRESHOLD) if options["min_score"] == "auto" else options["min_score"]
    )
    found = stronger_directions(_with_inherited(found, judge.model.patterns))
    verbs = found["pattern"].str.removesuffix(INVERTED)
    inhibitory = LEXICONS[settings["language"]].inhibitory_verbs
    # "Pain decreases with rest" inhibits too, while "pain stems from strain" does not.
    inhibits = verbs.isin(inhibitory) | found["pattern"].str.replace(r"_(with|as|by|after)_inv$", "", regex=True).isin(
        inhibitory
    )
    found["polarity"] = np.where(inhibits, "inhibitory", "excitatory")
    found["passes"] = (found["score"] >= least) & (options["include_inhibitory"] | ~inhibits)
    found["passes"] &= count_rows(seeds) > 0
    write_table(pa.Table.from_pandas(found, PATTERNS), patterns, PATTERNS)


def _with_inherited(found: pd.DataFrame, inherited: list[dict]) -> pd.DataFrame:
    """A warm-started model brings the bundled patterns, which a small corpus can add to but hardly overturn."""
    if not inherited:
        return found
    prior = pd.DataFrame(inherited)[["pattern", "score"]].rename(columns={"score": "prior"})
    both = found.merge(prior, "outer", "pattern").fillna({"count": 0, "weight": 0, "score": 0})
    share = (both["count"] / (both["count"] + _INHERITED_TRIPLES)).where(both["prior"].notna(), 1)
    return both.assign(score=share * both["score"] + (1 - share) * both["prior"].fillna(0)).astype({"count": int})
