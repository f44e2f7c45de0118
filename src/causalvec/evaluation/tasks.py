"""Each task: a model and labelled items in, measures out."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from causalvec.evaluation import metrics
from causalvec.evaluation.metrics import Measure, bootstrap
from causalvec.evaluation.sets import Choice, Event, LabelledPair
from causalvec.model.names import RANKED_BY_COSINE
from causalvec.model.queries import Model
from causalvec.parsing.parsed import Parser
from causalvec.vectors import unit

_SHUFFLES = 20
# Table 2 of the boosting paper.
PAPER_PATTERNS = frozenset(
    """spark precipitate exacerbate worsen provoke stem trigger aggravate ignite force result_from_inv inflict prompt
    increase_with_inv stir pave arouse reduce fuel alleviate contribute_to""".split()  # noqa: SIM905
)
# Those that a strong rule holds, at least in some uses, and that the seeds therefore favour.
_IN_STRONG_RULES = {
    "arouse",
    "contribute_to",
    "inflict",
    "precipitate",
    "prompt",
    "provoke",
    "result_from_inv",
    "spark",
    "trigger",
}


class Result(NamedTuple):
    task: str
    metric: str
    measure: Measure


def parts(task: str, keys: list[str]) -> Iterator[tuple[str, np.ndarray]]:
    """The whole set; the half on which the defaults were chosen; and the other half."""
    held_out = np.array([zlib.crc32(key.encode()) % 2 for key in keys], bool)
    yield from ((task, np.ones(len(keys), bool)), (f"{task}/tuning", ~held_out), (f"{task}/held_out", held_out))


def _means(task: str, keys: list[str], **columns: np.ndarray) -> Iterator[Result]:
    for name, rows in parts(task, keys):
        for metric, values in columns.items():
            if rows.any():
                yield Result(name, metric, bootstrap(np.mean, values[rows]))


def pair_scores(model: Model, pairs: list[tuple[str, str]]) -> np.ndarray:
    """A pair with a phrase on either side is scored by its best word pair."""
    scores = model.score_pairs(pairs)
    for place in np.flatnonzero(np.isnan(scores)):
        if any(" " in text for text in pairs[place]) and (best := model.explain(*pairs[place])[:1]):
            scores[place] = best[0].score
    return scores


def word_pair_ranking(task: str, model: Model, labelled: list[LabelledPair]) -> Iterator[Result]:
    pairs, labels = [pair[:2] for pair in labelled], np.array([pair.causal for pair in labelled])
    scores = pair_scores(model, pairs)
    rankings = {"": scores}
    if model.name in RANKED_BY_COSINE:
        causes, effects = (model.rows([pair[side] for pair in pairs]) for side in (0, 1))
        cosines = np.vecdot(unit(model.stored.causes[causes]), unit(model.stored.effects[effects]))
        rankings["_cosine"] = np.where(np.isnan(model.stored.scores(causes, effects)), np.nan, cosines)
    keys = [cause.removesuffix("s") for cause, _ in pairs]
    for name, rows in parts(task, keys):
        true = [pair for pair, wanted in zip(pairs, rows & labels, strict=True) if wanted]
        if not true or labels[rows].all():
            continue
        for suffix, ranking in rankings.items():
            yield Result(name, f"ap{suffix}", bootstrap(metrics.average_precision, labels[rows], ranking[rows]))
            yield Result(name, f"pr_auc{suffix}", bootstrap(metrics.pr_auc, labels[rows], ranking[rows]))
        yield Result(name, "coverage", bootstrap(np.mean, ~np.isnan(scores[rows])))
        rng, stated = np.random.default_rng(0), scores[rows & labels]
        orders = [rng.permutation(len(true)) for _ in range(_SHUFFLES)]
        shuffled = [(true[own][0], true[other][1]) for order in orders for own, other in enumerate(order)]
        yield Result(name, "pairing", bootstrap(np.mean, metrics.shares_beaten(stated, pair_scores(model, shuffled))))
        backward = pair_scores(model, [(effect, cause) for cause, effect in true])
        yield Result(name, "direction", bootstrap(np.mean, metrics.wins(stated, backward)))


def choice_accuracy(task: str, model: Model, choices: list[Choice]) -> Iterator[Result]:
    right, wrong = (np.array([model.score_phrases(*choice[side]) for choice in choices]) for side in (0, 1))
    yield from _means(task, ["".join(sorted(choice.right)) for choice in choices], accuracy=metrics.wins(right, wrong))


def word_pair_identification(
    task: str, model: Model, relations: list[tuple[Event, Event]], parser: Parser
) -> Iterator[Result]:
    """Eq. 17. A word pair is right if both its words overlap the words that name the events."""
    events = [event for relation in relations for event in relation]
    parsed = parser([event.text for event in events])
    words = parsed.strings["words"].to_pylist()
    starts, ends = parsed.starts, parsed.starts + np.array(list(map(len, words)))
    outcomes = []
    for index, relation in enumerate(relations):
        tokens = [np.arange(*parsed.bounds[2 * index + side :][:2]) for side in (0, 1)]
        names = [
            (starts[t] < event.denoter[1]) & (ends[t] > event.denoter[0])
            for t, event in zip(tokens, relation, strict=True)
        ]
        scores = model.score_pairs([(words[cause], words[effect]) for cause in tokens[0] for effect in tokens[1]])
        outcomes.append(metrics.expected_ranking(scores, np.outer(*names).ravel()))
    accuracy, mrr = np.array(outcomes).reshape(-1, 2).T
    yield from _means(task, [cause.text for cause, _ in relations], accuracy=accuracy, mrr=mrr)


def paper_patterns_found(model: Model) -> Iterator[Result]:
    found = PAPER_PATTERNS & {row["pattern"] for row in model.patterns[:100]}
    for metric, count in (("in_top_100", len(found)), ("new_in_top_100", len(found - _IN_STRONG_RULES))):
        yield Result("table_2", metric, Measure(count, count, count))
