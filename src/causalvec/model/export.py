"""A model in the formats that other tools read."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO
from xml.sax.saxutils import quoteattr

import numpy as np

from causalvec.errors import UserError
from causalvec.files import atomic
from causalvec.model.folder import AS_CAUSE, AS_EFFECT, Stored

_LINKS_AT_ONCE = 1 << 16
_FORMULA_STARTS = tuple("=+-@\t\r")
_GRAPHML_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="score" for="edge" attr.name="score" attr.type="double"/>
<key id="statements" for="edge" attr.name="statements" attr.type="int"/>
<key id="documents" for="edge" attr.name="documents" attr.type="int"/>
<graph edgedefault="directed">
"""


def write_word2vec(model: Stored, folder: Path) -> list[Path]:
    """causes.vec and effects.vec, as text. The format cannot hold a space, so terms are joined by _."""
    if not model.causes.shape[1]:
        raise UserError("The Look-up model has counts and no vectors. Export it as csv or graphml.")
    written = []
    for name, table, side in (("causes", model.causes, AS_CAUSE), ("effects", model.effects, AS_EFFECT)):
        rows = np.flatnonzero(model.flags & side)
        rows = rows[np.argsort(-model.counts[rows].astype(np.int64), kind="stable")]
        keyed = {model.words[row].replace(" ", "_"): row for row in rows.tolist()}
        line = "%s" + " %.6g" * table.shape[1] + "\n"
        written.append(folder / f"{name}.vec")
        with atomic(written[-1]) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
            file.write(f"{len(keyed)} {table.shape[1]}\n")
            file.writelines(line % (key, *table[row].tolist()) for key, row in keyed.items())
    return written


def _edges(model: Stored, least_documents: int) -> Iterator[tuple[str, str, float, int, int]]:
    for start in range(0, model.links.shape[1], _LINKS_AT_ONCE):
        links = model.links[:, start : start + _LINKS_AT_ONCE]
        links = links[:, links[3] >= least_documents]
        scores = model.scores(links[0], links[1])
        for (cause, effect, *counts), score in zip(links.T.tolist(), scores.tolist(), strict=True):
            if score == score:  # the papers' models know some words on one side only
                yield model.words[cause], model.words[effect], round(score, 3), counts[0], counts[1]


def write_csv(model: Stored, least_documents: int, file: TextIO) -> None:
    def text(word: str) -> str:
        """A spreadsheet would run a cell that starts like a formula."""
        return "'" + word if word.startswith(_FORMULA_STARTS) else word

    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["cause", "effect", "score", "statements", "documents"])
    writer.writerows((text(cause), text(effect), *rest) for cause, effect, *rest in _edges(model, least_documents))


def write_graphml(model: Stored, least_documents: int, file: TextIO) -> None:
    file.write(_GRAPHML_HEAD)
    nodes = {word: quoteattr(word) for word in sorted({w for edge in _edges(model, least_documents) for w in edge[:2]})}
    file.writelines(f"<node id={node}/>\n" for node in nodes.values())
    for cause, effect, score, statements, documents in _edges(model, least_documents):
        file.write(
            f'<edge source={nodes[cause]} target={nodes[effect]}><data key="score">{score}</data>'
            f'<data key="statements">{statements}</data><data key="documents">{documents}</data></edge>\n'
        )
    file.write("</graph>\n</graphml>\n")
