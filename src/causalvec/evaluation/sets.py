"""Reading each labelled set into plain items."""

import json
import random
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from causalvec.corpus.tables import read_rows
from causalvec.errors import UserError

_SEMEVAL_ITEM = re.compile(r'^\d+\t"(.*)"\s*\n([\w-]+)(?:\((e[12]),e[12]\))?', re.MULTILINE)
_LABELS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


class LabelledPair(NamedTuple):
    cause: str
    effect: str
    causal: bool


class MarkedSentence(NamedTuple):
    """A SemEval sentence, with its two nominals' spans in the order of the relation."""

    text: str
    first: tuple[int, int]
    second: tuple[int, int]
    relation: str


class Choice(NamedTuple):
    """Two (cause text, effect text) alternatives."""

    right: tuple[str, str]
    wrong: tuple[str, str]


class Event(NamedTuple):
    text: str
    denoter: tuple[int, int]  # the span of the word that names the event


def semeval_sentences(path: Path) -> Iterator[MarkedSentence]:
    for marked, relation, first in _SEMEVAL_ITEM.findall(path.read_text(encoding="utf-8")):
        parts = re.split(r"</?e[12]>", marked)
        ends = [len("".join(parts[:count])) for count in range(1, 5)]
        spans = [(ends[0], ends[1]), (ends[2], ends[3])][:: -1 if first == "e2" else 1]
        yield MarkedSentence("".join(parts), spans[0], spans[1], relation)


def semeval_pairs(path: Path) -> list[LabelledPair]:
    """The papers' 865 causal pairs, and as many of the other relations' drawn with a fixed seed."""
    found: dict[bool, set[tuple[str, str]]] = {True: set(), False: set()}
    for text, first, second, relation in semeval_sentences(path):
        pair = (text[slice(*first)].lower(), text[slice(*second)].lower())
        if relation != "Other" and " " not in "".join(pair):
            found[relation == "Cause-Effect"].add(pair)
    causal, others = (sorted(p for p in found[label] if not _has_singular(p, found[label])) for label in (True, False))
    others = [pair for pair in others if pair not in found[True]]
    others = random.Random(0).sample(others, min(len(causal), len(others)))
    return [LabelledPair(*pair, True) for pair in causal] + [LabelledPair(*pair, False) for pair in others]


def _has_singular(pair: tuple[str, str], pairs: set[tuple[str, str]]) -> bool:
    singular = (pair[0].removesuffix("s"), pair[1].removesuffix("s"))
    return singular != pair and singular in pairs


def own_pairs(path: Path, encoding: str) -> list[LabelledPair]:
    pairs = []
    for line, row in read_rows(path, encoding, ("cause", "effect", "label")):
        cells = {name: "" if value is None else str(value).strip() for name, value in row.items()}
        label = _LABELS.get(cells.get("label", "").lower().removesuffix(".0"))
        if not cells.get("cause") or not cells.get("effect") or label is None:
            raise UserError(f"{path}, line {line}: each row needs a cause, an effect, and a label of 1 or 0.")
        pairs.append(LabelledPair(cells["cause"], cells["effect"], label))
    if len({pair.causal for pair in pairs}) < 2:
        raise UserError(f"{path} needs both causal pairs (label 1) and others (label 0) to rank.")
    return pairs


def _choice(premise: str, alternatives: list[str], right: int, asks_for: str) -> Choice:
    pairs = [(other, premise) if asks_for == "cause" else (premise, other) for other in alternatives]
    return Choice(pairs[right], pairs[1 - right])


def copa(path: Path) -> list[Choice]:
    return [
        _choice(
            item.findtext("p", ""),
            [item.findtext("a1", ""), item.findtext("a2", "")],
            int(item.attrib["most-plausible-alternative"]) - 1,
            item.attrib["asks-for"],
        )
        for item in ElementTree.parse(path).iter("item")
    ]


def ecare(path: Path) -> list[Choice]:
    rows = (row for _, row in read_rows(path, "utf-8"))
    return [_choice(r["premise"], [r["hypothesis1"], r["hypothesis2"]], r["label"], r["ask-for"]) for r in rows]


def xcopa(path: Path) -> list[Choice]:
    rows = (row for _, row in read_rows(path, "utf-8"))
    return [_choice(r["premise"], [r["choice1"], r["choice2"]], r["label"], r["question"]) for r in rows]


def wikiwhy(questions: Path, causes: Path) -> list[tuple[str, str]]:
    """(question, answer) pairs."""
    asked, answers = (json.loads(path.read_bytes()) for path in (questions, causes))
    return [(question, answers["cause"][key]) for key, question in asked["question"].items()]


def cec(path: Path) -> list[tuple[Event, Event]]:
    """The cause and effect of each causal relation within one sentence, from a folder or an archive of XML files."""
    if path.is_dir():
        documents = [file.read_bytes() for file in sorted(path.rglob("*.xml"))]
    else:
        with tarfile.open(path) as archive:
            members = sorted((m for m in archive if m.name.endswith(".xml")), key=lambda member: member.name)
            documents = [file.read() for member in members if (file := archive.extractfile(member))]
    return [pair for document in documents for pair in _cec_relations(ElementTree.fromstring(document))]


def _cec_relations(document: ElementTree.Element) -> Iterator[tuple[Event, Event]]:
    events = {
        event.get("eid"): (number, read)
        for number, sentence in enumerate(document.iter("Sentence"))
        for event in sentence.iter("Event")
        if (read := _cec_event(event))
    }
    for relation in document.iterfind("eRelation[@relType='Causal']"):
        cause, effect = events.get(relation.get("cause_eid")), events.get(relation.get("effect_eid"))
        if cause and effect and cause[0] == effect[0]:
            yield cause[1], effect[1]


def _cec_event(event: ElementTree.Element) -> Event | None:
    def squeezed(*texts: str | None) -> str:
        return "".join("".join(filter(None, texts)).split())

    text, denoter = squeezed(event.text), None
    for part in event:
        start, text = len(text), text + squeezed(*part.itertext())
        if part.tag == "Denoter":
            denoter = (start, len(text))
        text += squeezed(part.tail)
    return Event(text, denoter) if denoter else None
