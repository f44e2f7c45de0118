"""The extract rule: one shard of parses to its triples, strong pairs and word counts."""

import gc
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from causalvec.extraction import chinese_rules, english_rules
from causalvec.extraction.phrases import Phrases
from causalvec.extraction.schemas import STRONG_PAIRS, TRIPLES, WORD_COUNTS
from causalvec.extraction.stance import Stance
from causalvec.extraction.statement import Statement
from causalvec.extraction.tree import NONE, Tree
from causalvec.extraction.triples import find_triples
from causalvec.languages import LEXICONS
from causalvec.settings import Settings
from causalvec.tables import write_table

_STRONG_RULES = {"en": english_rules, "zh": chinese_rules}


class Extracted(NamedTuple):
    triples: pa.Table
    strong_pairs: pa.Table
    word_counts: pa.Table


class Extractor:
    def __init__(self, settings: Settings, parses: pa.Table) -> None:
        self.settings = settings
        self.tree = Tree(parses, LEXICONS[settings["language"]])
        self.stance = Stance(self.tree)
        self.phrases = Phrases(self.tree, settings["extraction"]["terms"])

    def extract(self) -> Extracted:
        rules = _STRONG_RULES[self.settings["language"]]
        triples = find_triples(self.tree)
        strong = list(rules.find_strong_pairs(self.tree, triples))
        if self.settings["extraction"]["strong_rules"] == "paper":
            strong = [pair for pair in strong if pair.name in rules.PAPER_RULES]
        strong.sort()
        taken = {pair.trigger for pair in strong}
        return Extracted(
            self.table(triples, "subject", "pattern", "object", strong=[t.trigger in taken for t in triples]),
            self.table(strong, "cause", "rule", "effect"),
            self._word_counts(),
        )

    def table(self, statements: list[Statement], first: str, name: str, second: str, **extra: list) -> pa.Table:
        """Rows for the statements that are asserted and have a content word on each side."""
        numbers = chain.from_iterable((s.trigger, s.predicate, *s.first, *s.second) for s in statements)
        tokens = np.fromiter(numbers, np.int64, 10 * len(statements)).reshape(-1, 10)
        triggers, predicates = tokens[:, 0].copy(), tokens[:, 1]
        source = self.tree.parses.select(["doc_id", "sentence_id", "text"]).take(self.tree.sentences[triggers])
        table = pa.table(
            {
                **dict(zip(["doc_id", "sentence_id", "sentence"], source.columns, strict=True)),
                **self.phrases.columns(first, tokens[:, 2:6].copy(), triggers),
                name: pa.array([statement.name for statement in statements], pa.string()),
                **self.phrases.columns(second, tokens[:, 6:].copy(), triggers),
                "hedged": self.stance.hedged[predicates],
                **{column: pa.array(values, pa.bool_()) for column, values in extra.items()},
            }
        )
        keep = ~self.stance.denied[predicates]
        for side, heads in ((first, tokens[:, 2]), (second, tokens[:, 6])):
            keep &= pc.list_value_length(table[f"{side}_words"]).to_numpy() > 0
            keep &= (heads == NONE) | ~self.stance.absent[heads]
        return table.filter(keep)

    def _word_counts(self) -> pa.Table:
        tree, content = self.tree, np.flatnonzero(self.phrases.content)
        columns = {"form": tree.words, "lemma": tree.lemmas, "pos": tree.parts}
        keys = np.ravel_multi_index(
            [column.ids[content] for column in columns.values()], [len(c.values) or 1 for c in columns.values()]
        )
        _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
        return pa.table({**{name: column.take(content[firsts]) for name, column in columns.items()}, "count": counts})


def extract_shard(settings: Settings, parses: Path, triples: Path, strong_pairs: Path, word_counts: Path) -> None:
    gc.disable()  # millions of small tuples and no cycles: collecting would take a third of the time
    try:
        extracted = Extractor(settings, pq.read_table(parses)).extract()
    finally:
        gc.enable()
    write_table(extracted.triples, triples, TRIPLES)
    write_table(extracted.strong_pairs, strong_pairs, STRONG_PAIRS)
    write_table(extracted.word_counts, word_counts, WORD_COUNTS)
