"""The train rule for the papers' models: the matching models, and the cEmbed family on single word pairs."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from causalvec.errors import UserError
from causalvec.model.folder import AS_CAUSE, AS_EFFECT, save
from causalvec.pairs.table import WordFilter, pair_files, phrase_filter, phrase_words, read_words
from causalvec.settings import Settings
from causalvec.tables import read_tables
from causalvec.training import objectives
from causalvec.training.assemble import Corpus, Tables, assemble
from causalvec.training.cembed import word_pair_examples
from causalvec.training.pairs import Pairs, mapped, padded
from causalvec.training.state import workspace
from causalvec.training.tables import TableLearner
from causalvec.training.trainer import Schedule, default_batch_size, prepare_device, train
from causalvec.vectors import unit

_CEMBED = ("cembed", "cembed_bi", "cembed_bi_noise")


def objective(model: str, options: Settings) -> tuple[objectives.Matching, objectives.Focal]:
    focal = objectives.Focal(options["focal_alpha"], 1 - options["focal_alpha"], options["focal_gamma"])
    return {
        "max_matching": (objectives.max_matching, focal),
        "attentive_matching": (objectives.attentive_matching, focal),
        "boosted_max_matching": (objectives.max_matching, objectives.CROSS_ENTROPY),
    }.get(model, (objectives.pairwise_matching, objectives.CROSS_ENTROPY))


def train_matching(
    settings: Settings,
    stage: str,
    vocabulary: Path,
    forms: Path,
    shards: Path,
    pairs: Path,
    links: Path,
    state: Path,
    model: Path,
    patterns: Path | None = None,
    seeds: Path | None = None,
) -> None:
    name, options, device = settings["model"], settings["matching"], prepare_device(settings)
    keep, files = phrase_filter(settings, vocabulary), pair_files(pairs)
    sides = _frequent_words(files, keep, options["min_count"])
    ids = np.flatnonzero(sides.any(axis=0))
    rows = np.where(sides, np.cumsum(sides.any(axis=0)) - 1, -1)

    def examples() -> Iterator[Pairs]:
        if name in _CEMBED:
            return word_pair_examples(links, rows, noise_aware=name == "cembed_bi_noise")
        return (padded(table, keep.mapped(*rows)) for table in read_tables(*files))

    with workspace(state, stage, [*files, links]) as space:
        if not (data := mapped(examples(), space.scratch / "pairs")):
            raise UserError(
                f"No pair has a word seen {options['min_count']} times on each side, so {name} has nothing to learn "
                "from. Add more text, lower matching.min_count, or use the default model."
            )
        size = default_batch_size(len(data.ids), device) if options["batch_size"] == "auto" else options["batch_size"]
        schedule = Schedule(options["epochs"], size, options["negatives"], settings["seed"])

        def fit(data: Pairs, schedule: Schedule, checkpoint: str) -> tuple[np.ndarray, np.ndarray, list[float]]:
            torch.manual_seed(schedule.seed)
            learner = TableLearner((len(ids), len(ids)), options, *objective(name, options))
            losses = train(learner, data, schedule, device, space.checkpoints / checkpoint)
            return learner.causes.vectors.cpu().numpy(), learner.effects.vectors.cpu().numpy(), losses

        causes, effects, losses = fit(data, schedule, "forward.pt")
        if name in _CEMBED:  # scored by cosine
            causes, effects = unit(causes), unit(effects)
        if name in _CEMBED[1:]:  # the inner product of the joined halves is the mean of the two cosines
            targets, contexts, _ = fit(data.reversed(), schedule._replace(seed=schedule.seed + 1), "backward.pt")
            causes, effects = unit(np.hstack([causes, unit(contexts)])), unit(np.hstack([effects, unit(targets)]))
        has_cause, has_effect = sides[:, ids]
        tables = Tables(
            read_words(vocabulary)[ids].tolist(),
            causes * has_cause[:, None],
            effects * has_effect[:, None],
            sides=AS_CAUSE * has_cause | AS_EFFECT * has_effect,
        )
        corpus = Corpus(vocabulary, forms, shards, links, patterns, seeds)
        save(assemble(settings, corpus, tables, space.scratch, losses=losses, pairs=len(data.ids)), model)


def _frequent_words(files: list[Path], keep: WordFilter, least: int) -> np.ndarray:
    """(cause, effect) × vocabulary: each side has its own words."""
    counts = np.zeros((2, len(keep.cause_ids)), np.int64)
    for table in read_tables(*files):
        for index, side in enumerate(("cause", "effect")):
            counts[index] += np.bincount(phrase_words(table, side, keep).ids, minlength=counts.shape[1])
    return counts >= least
