"""Answer reranking: retrieve five answers to each why-question, and let a linear ranker reorder them."""

from pathlib import Path

import numpy as np
import pyarrow as pa
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from causalvec.evaluation import sets
from causalvec.evaluation.collect import METRICS
from causalvec.evaluation.metrics import bootstrap
from causalvec.files import read_json
from causalvec.model.folder import AS_CAUSE, AS_EFFECT
from causalvec.model.locate import load_model
from causalvec.model.names import ANCHORED
from causalvec.model.queries import Model
from causalvec.settings import Settings
from causalvec.tables import write_table
from causalvec.vectors import unit

_CANDIDATES, _FOLDS, _QUESTIONS_AT_ONCE = 5, 5, 1000


def retrieve(questions: list[str], pool: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each question's best answers by TF-IDF cosine: their places in the pool, and their scores."""
    vectoriser = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit(pool)
    asked, answers = vectoriser.transform(questions), vectoriser.transform(pool).T
    places, scores = [], []
    for start in range(0, len(questions), _QUESTIONS_AT_ONCE):
        block = (asked[start : start + _QUESTIONS_AT_ONCE] @ answers).toarray()
        places.append(np.argsort(-block, axis=1, kind="stable")[:, :_CANDIDATES])
        scores.append(np.take_along_axis(block, places[-1], axis=1))
    return np.vstack(places), np.vstack(scores)


def embedding_features(model: Model, questions: list[str], pool: list[str], candidates: np.ndarray) -> np.ndarray:
    """The paper's four: the greatest, least and mean cosine of the word pairs, and that of the mean vectors."""

    def vectors(text: str, table: np.ndarray, side: int) -> np.ndarray:
        rows = np.array(model.lookup.phrase(text), int)
        return table[rows[model.stored.flags[rows] & side > 0]]

    answers = [vectors(text, model.stored.causes, AS_CAUSE) for text in pool]
    answers = [unit(np.vstack([words, words.sum(axis=0)])) for words in answers]
    features = np.zeros((*candidates.shape, 4))
    for index, question in enumerate(questions):
        words = vectors(question, model.stored.effects, AS_EFFECT)
        effects = unit(np.vstack([words, words.sum(axis=0)])).T
        for place, candidate in enumerate(candidates[index]):
            cosines = answers[candidate] @ effects
            if (pairs := cosines[:-1, :-1]).size:
                features[index, place] = pairs.max(), pairs.min(), pairs.mean(), cosines[-1, -1]
    return features


def ranked_first(features: np.ndarray, right: np.ndarray) -> np.ndarray:
    """For each question, whether a ranking SVM that was trained on the other folds puts the right answer first."""
    features = features / (features.std(axis=(0, 1)) + 1e-9)
    folds, hits = np.random.default_rng(0).permutation(len(right)) % _FOLDS, np.zeros(len(right))
    for fold in range(_FOLDS):
        teach = (folds != fold) & right.any(axis=1)
        gaps = (features[teach][right[teach]][:, None] - features[teach])[~right[teach]]
        signs = np.resize([1, -1], len(gaps))
        weights = LinearSVC(fit_intercept=False, dual=False).fit(gaps * signs[:, None], signs).coef_[0]
        tested = np.flatnonzero(folds == fold)
        hits[tested] = right[tested, (features[tested] @ weights).argmax(axis=1)]
    return hits


def rerank(settings: Settings, labelled_sets: Path, reranking: Path) -> None:
    rows = []
    if files := read_json(labelled_sets)["public"].get("wikiwhy"):
        questions, answers = map(list, zip(*sets.wikiwhy(*map(Path, files)), strict=True))
        pool = sorted(set(answers))
        candidates, retrieval = retrieve(questions, pool)
        right = np.array(pool, object)[candidates] == np.array(answers, object)[:, None]
        folders = {name: folder for name, folder in settings["models"].items() if name != "lookup"}
        own = {name: embedding_features(load_model(f), questions, pool, candidates) for name, f in folders.items()}
        systems = {"retrieval": [], **{name: ["vembed", name] for name in own}}
        systems["all_papers_models"] = [name for name in own if name not in ANCHORED]
        for system, names in systems.items():
            features = np.dstack([retrieval, *(own[name] for name in dict.fromkeys(names))])
            measure = bootstrap(np.mean, ranked_first(features, right))
            rows.append({"model": system, "task": "wikiwhy", "metric": "p_at_1", **measure._asdict()})
    write_table(pa.Table.from_pylist(rows, METRICS), reranking, METRICS)
