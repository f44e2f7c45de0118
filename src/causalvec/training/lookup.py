"""The Look-up baseline: a word pair's score is the number of strong pairs that hold it."""

from pathlib import Path

import numpy as np

from causalvec.model.folder import AS_CAUSE, AS_EFFECT, save
from causalvec.pairs.table import read_words
from causalvec.settings import Settings
from causalvec.spill import scratch_folder
from causalvec.tables import read_tables
from causalvec.training.assemble import Corpus, Tables, assemble


def build_lookup(settings: Settings, vocabulary: Path, forms: Path, shards: Path, links: Path, model: Path) -> None:
    words = read_words(vocabulary)
    sides = np.zeros(len(words), np.uint8)
    for table in read_tables(links):
        sides[table["cause"].to_numpy()] |= AS_CAUSE
        sides[table["effect"].to_numpy()] |= AS_EFFECT
    linked = np.flatnonzero(sides)
    no_vectors = np.zeros((len(linked), 0))
    tables = Tables(words[linked].tolist(), no_vectors, no_vectors, sides=sides[linked])
    with scratch_folder(model) as scratch:
        save(assemble(settings, Corpus(vocabulary, forms, shards, links), tables, scratch), model)
