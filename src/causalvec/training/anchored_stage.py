"""The train rule for the anchored model, before and after boosting, and for its anchors alone."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from causalvec.errors import UserError
from causalvec.files import read_json
from causalvec.languages import LEXICONS
from causalvec.model.folder import save
from causalvec.model.phrases import word_weights
from causalvec.pairs.table import INVERTED, WordFilter, pair_files, phrase_filter, read_words
from causalvec.settings import Settings
from causalvec.tables import count_rows, read_tables
from causalvec.training.anchored import BATCH_SIZE, NEGATIVES, AnchoredLearner
from causalvec.training.anchored_tables import calibrated, encode_words
from causalvec.training.assemble import Corpus, Tables, assemble
from causalvec.training.beginnings import cold_beginning, read_anchors, stated_words, warm_beginning
from causalvec.training.pairs import Pairs, mapped, padded
from causalvec.training.state import workspace
from causalvec.training.topics import find_topics
from causalvec.training.trainer import Schedule, prepare_device, train

_MOST_NON_CAUSAL = 2_000_000
_DOUBTFUL_SCORE = 0.4  # a pattern that scores more is no evidence against causation
_USUAL_EPOCHS, _MOST_EPOCHS, _EXAMPLES = 4, 40, (50_000, 2_000_000)
_WHOLE_PHRASE = 3, 12  # hops and words


def train_anchored(
    settings: Settings,
    stage: str,
    vocabulary: Path,
    forms: Path,
    shards: Path,
    pairs: Path,
    links: Path,
    start: Path,
    anchors: Path,
    inverted: Path,
    state: Path,
    model: Path,
    patterns: Path | None = None,
    seeds: Path | None = None,
) -> None:
    corpus, files = Corpus(vocabulary, forms, shards, links, patterns, seeds), pair_files(pairs)
    warm = bool(read_json(start)["bundled"])
    with workspace(state, stage, [*files, start, anchors, inverted, *filter(None, [patterns])]) as space:
        if settings["model"] == "anchors":
            if warm:
                raise UserError("The anchors model needs a cold start. Set warm_start=false.")
            words, vectors = read_anchors(anchors)
            save(assemble(settings, corpus, Tables(words, vectors, vectors), space.scratch), model)
            return
        options, device = settings["anchored"], prepare_device(settings)
        keep = phrase_filter(settings, vocabulary)
        stated = stated_words(files, keep, vocabulary)
        beginning = warm_beginning(settings, stated) if warm else cold_beginning(settings, stated, anchors)
        rows = beginning.words.get_indexer(read_words(vocabulary))
        keep = keep.mapped(rows, rows)
        if not (positives := mapped(_positives(settings, files, keep), space.scratch / "positives")):
            raise UserError("No strong pair has a meaningful word on each side, so there is nothing to learn from.")
        non_causal = mapped(_non_causal(inverted, patterns, keep), space.scratch / "non_causal")

        learner = AnchoredLearner(beginning.encoder, options, non_causal)
        epochs = default_epochs(len(positives.ids)) if options["epochs"] == "auto" else options["epochs"]
        schedule = Schedule(epochs, BATCH_SIZE, NEGATIVES, settings["seed"])
        losses = train(learner, positives, schedule, device, space.checkpoints / "anchored.pt")
        encoded, layout, topics = encode_words(learner.encoder), beginning.layout, beginning.topics
        if beginning.anchors is not None:
            layout = calibrated(layout, encoded, positives, non_causal)
            topics = _topics(beginning.anchors, rows, vocabulary, files, keep)
        tables = Tables(beginning.words.tolist(), *layout.tables(encoded), topics, own_words=beginning.own_words)
        info = {"losses": losses, "pairs": len(positives.ids), "layout": layout._asdict()}
        save(beginning.finished(assemble(settings, corpus, tables, space.scratch, **info)), model)


def default_epochs(pairs: int) -> int:
    """A small corpus is passed over more often, and a large one less."""
    return int(np.clip(np.clip(_USUAL_EPOCHS * pairs, *_EXAMPLES) // pairs, 1, _MOST_EPOCHS))


def _topics(anchors: np.ndarray, rows: np.ndarray, vocabulary: Path, files: list[Path], keep: WordFilter) -> np.ndarray:
    """From whole phrases, whose outer words are as telling of a topic as their heads."""
    counts = pq.read_table(vocabulary)["count"].to_numpy()
    counts = np.bincount(rows[rows >= 0], counts[rows >= 0], len(anchors))
    whole = keep._replace(max_hops=_WHOLE_PHRASE[0], max_words=_WHOLE_PHRASE[1])
    parts = (padded(table, whole) for table in read_tables(*files))
    return find_topics(anchors, word_weights(counts, counts.sum()), parts)


def _positives(settings: Settings, files: list[Path], keep: WordFilter) -> Iterator[Pairs]:
    loose = pa.array(sorted(LEXICONS[settings["language"]].loose_rules), pa.string())
    for table in read_tables(*files):
        is_loose = pc.and_(pc.is_in(table["pattern"], loose), table["strong"]).to_numpy()
        pairs = np.where(is_loose, settings["anchored"]["loose_rule_weight"], table["weight"].to_numpy())
        yield padded(table.drop_columns("weight").append_column("weight", pa.array(pairs, pa.float32())), keep)


def _non_causal(inverted: Path, patterns: Path | None, keep: WordFilter) -> Iterator[Pairs]:
    """A sample, which their keys decide, of the triples that neither a strong rule nor a likely pattern has."""
    doubtful = (
        pq.read_table(patterns).filter(pc.field("score") >= _DOUBTFUL_SCORE)["pattern"].to_pylist() if patterns else []
    )
    verbs = {pattern.removesuffix(INVERTED) for pattern in doubtful}
    excluded = pa.array(sorted(verbs | {verb + INVERTED for verb in verbs}), pa.string())
    share = _MOST_NON_CAUSAL / max(count_rows(inverted), 1)
    for table in read_tables(inverted):
        wanted = table["key"].to_numpy().astype(np.uint32) < share * 2**32
        wanted &= ~pc.or_(table["strong"], pc.is_in(table["pattern"], excluded)).to_numpy()
        yield padded(table.filter(wanted), keep)
