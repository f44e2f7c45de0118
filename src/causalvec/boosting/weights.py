"""Pattern weights: logistic regression from a word pair's patterns to whether it is a seed (Eq. 4-5)."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from causalvec.boosting.counts import PATTERN_LIST
from causalvec.pairs.table import read_words
from causalvec.settings import Settings
from causalvec.tables import count_rows, read_tables, write_table

PATTERN_WEIGHTS = PATTERN_LIST.append(pa.field("weight", pa.float64()))


def pattern_shares(rows: pa.Table, pattern_count: int) -> sparse.csr_array:
    """f_k / Σ f_k for each word pair."""
    patterns = rows["patterns"].combine_chunks()
    lengths = pc.list_value_length(patterns).to_numpy()
    bounds = patterns.offsets.to_numpy()
    entries = (np.repeat(1 / lengths, lengths), patterns.flatten().to_numpy(), bounds - bounds[0])
    return sparse.csr_array(entries, shape=(len(rows), pattern_count))


def causal_affinity(shares: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
    """Eq. 4."""
    return expit(shares @ weights)


def loss_and_gradient(
    weights: np.ndarray, shares: sparse.csr_array, labels: np.ndarray, importance: np.ndarray, penalty: float
) -> tuple[float, np.ndarray]:
    """Eq. 5, with each row's 1/N replaced by its importance."""
    logits = shares @ weights
    loss = importance @ np.logaddexp(0, np.where(labels, -logits, logits)) + penalty * weights @ weights
    return loss, shares.T @ (importance * (expit(logits) - labels)) + 2 * penalty * weights


def weigh_patterns(
    settings: Settings, pattern_list: Path, pattern_counts: Path, seeds: Path, vocabulary: Path, pattern_weights: Path
) -> None:
    options, patterns = settings["pattern_weights"], pq.read_table(pattern_list)
    words = read_words(vocabulary)
    causes, effects = (words.get_indexer(pq.read_table(seeds)[side].to_pylist()) for side in ("cause", "effect"))
    # Inherited seeds may have words that the corpus lacks.
    seed_keys = pd.Index((causes.astype(np.int64) << 32 | effects)[(causes >= 0) & (effects >= 0)])

    # Every seed row, and a sample of the others that the word pair's hash decides.
    share = min(1, options["max_rows"] / max(count_rows(pattern_counts), 1))
    blocks, flags, other_rows = [sparse.csr_array((0, len(patterns)))], [np.zeros(0, bool)], 0
    for rows in read_tables(pattern_counts, columns=["cause", "effect", "patterns"]):
        rows = rows.filter(pc.greater_equal(pc.list_value_length(rows["patterns"]), options["min_pair_count"]))
        keys = rows["cause"].to_numpy().astype(np.int64) << 32 | rows["effect"].to_numpy()
        is_seed = seed_keys.get_indexer(keys) >= 0
        kept = is_seed | (pd.util.hash_array(keys).astype(np.uint32) < share * 2**32)
        other_rows += int((~is_seed).sum())
        if kept.any():
            blocks.append(pattern_shares(rows.filter(kept), len(patterns)))
            flags.append(is_seed[kept])
    shares, labels = sparse.vstack(blocks, format="csr"), np.concatenate(flags)

    weights = np.zeros(len(patterns))
    if labels.any() and not labels.all():
        seed_share = 0.5 if options["balance_classes"] else labels.sum() / (labels.sum() + other_rows)
        importance = np.where(labels, seed_share / labels.sum(), (1 - seed_share) / (~labels).sum())
        arguments = (shares, labels, importance, options["penalty"])
        weights = minimize(loss_and_gradient, weights, arguments, "L-BFGS-B", jac=True, options={"gtol": 1e-7}).x
    write_table(patterns.append_column("weight", pa.array(weights)), pattern_weights, PATTERN_WEIGHTS)
