from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import auc, average_precision_score, precision_recall_curve, roc_auc_score

from causalvec.evaluation import metrics
from causalvec.evaluation.reranking import ranked_first, retrieve

SCORES = st.sampled_from([0.0, 1.0, 2.0, 2.5, float("nan")])
ROWS = st.lists(st.tuples(st.booleans(), SCORES), min_size=2).filter(lambda rows: len({r[0] for r in rows}) == 2)


@given(ROWS)
def test_measures_agree_with_scikit_learn_and_unknown_words_rank_last(rows):
    labels, scores = map(np.array, zip(*rows, strict=True))
    filled = np.nan_to_num(scores, nan=-1)
    precision, recall, _ = precision_recall_curve(labels, filled)
    assert metrics.average_precision(labels, scores) == pytest.approx(average_precision_score(labels, filled))
    assert metrics.pr_auc(labels, scores) == pytest.approx(auc(recall, precision))
    assert metrics.shares_beaten(scores[labels], scores[~labels]).mean() == pytest.approx(roc_auc_score(labels, filled))


@given(st.lists(st.tuples(st.booleans(), SCORES), min_size=1, max_size=5))
def test_accuracy_and_reciprocal_rank_average_over_the_orders_of_ties(rows):
    right, scores = map(np.array, zip(*rows, strict=True))
    filled = np.nan_to_num(scores, nan=-1)
    orders = [sorted(order, key=lambda item: -filled[item]) for order in permutations(range(len(rows)))]
    ranks = np.array([1 + np.argmax(right[order]) if right.any() else np.inf for order in orders])
    assert metrics.expected_ranking(scores, right) == pytest.approx(((ranks == 1).mean(), (1 / ranks).mean()))


def test_a_tie_or_two_unknowns_count_half():
    nan = float("nan")
    assert metrics.wins(np.array([2, 1, nan, nan, 0]), np.array([1, 1, nan, 0, nan])).tolist() == [1, 0.5, 0.5, 0, 1]


def test_the_interval_of_a_mean_is_about_two_standard_errors_wide_on_each_side():
    measure = metrics.bootstrap(np.mean, np.arange(400) % 2)
    assert measure == pytest.approx((0.5, 0.45, 0.55), abs=0.008)


def test_retrieval_puts_the_answer_with_the_question_s_words_first():
    pool = ["rain fell", "dams burst", "frost killed vines", "wind blew", "prices rose", "snow melted"]
    places, scores = retrieve(["Why were the vines killed?"], pool)
    assert places.shape == (1, 5) and places[0, 0] == 2 and scores[0, 0] > scores[0, 1]


def test_the_reranker_learns_a_telling_feature_and_cannot_learn_noise():
    rng = np.random.default_rng(0)
    right = np.eye(5, dtype=bool)[rng.integers(5, size=300)]
    noise = rng.normal(size=(300, 5, 40))
    assert ranked_first(noise, right).mean() < 0.3
    assert ranked_first(np.dstack([noise, 6 * right]), right).mean() > 0.95
