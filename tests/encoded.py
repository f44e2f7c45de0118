"""Encoded pairs and small models, written out for the stages that follow extraction."""

import numpy as np
import pyarrow as pa

from causalvec.model.folder import AS_CAUSE, AS_EFFECT, LISTED, LISTED_IF_ATTESTED, Stored
from causalvec.pairs.table import PAIRS
from causalvec.pairs.vocabulary import VOCABULARY
from causalvec.tables import write_table


def write_vocabulary(path, words):
    rows = [{"word": word, "count": 9, "pos": "NOUN", "is_name": False} for word in words]
    write_table(pa.Table.from_pylist(rows, VOCABULARY), path, VOCABULARY)
    return path


def write_pairs(path, triples, strong=()):
    """`triples` holds (cause ids, pattern, effect ids), and `strong` the patterns that a strong rule also took."""
    rows = [
        {
            "key": key,
            "document": key // 2,
            "cause_ids": causes,
            "cause_hops": [0] * len(causes),
            "effect_ids": effects,
            "effect_hops": [0] * len(effects),
            "pattern": pattern,
            "strong": pattern in strong,
            "weight": 1,
        }
        for key, (causes, pattern, effects) in enumerate(triples)
    ]
    write_table(pa.Table.from_pylist(rows, PAIRS), path, PAIRS)
    return path


def stored_model(words, scores, links=(), name="max_matching", language="en", **more):
    """A model in which word i causes word j with scores[i][j]. A link is (cause, effect, statements, documents)."""
    rows = sorted((words.index(cause), words.index(effect), *counts) for cause, effect, *counts in links)
    fields = {
        "info": {"model": name, "language": language},
        "words": words,
        "flags": np.full(len(words), AS_CAUSE | AS_EFFECT | LISTED | LISTED_IF_ATTESTED, np.uint8),
        "counts": np.ones(len(words), np.uint32),
        "causes": np.array(scores, np.float32),
        "effects": np.eye(len(words), dtype=np.float32),
        "topics": np.zeros((len(words), 0), np.float32),
        "links": np.array(rows, np.int32).reshape(-1, 4).T.copy(),
        "forms": {},
    }
    return Stored(**fields | more)
