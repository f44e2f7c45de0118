"""The query commands."""

import math
import sys
from argparse import Namespace
from itertools import islice

from causalvec.cli.output import answering_model, has_chinese, plain, print_json, print_rows
from causalvec.errors import UserError
from causalvec.model.queries import Model

_SENTENCES_PER_PAIR = 3


def effects(arguments: Namespace) -> None:
    _ranking(arguments, "effects")


def causes(arguments: Namespace) -> None:
    _ranking(arguments, "causes")


def _ranking(arguments: Namespace, side: str) -> None:
    text = " ".join(arguments.words)
    model, rows = answering_model(arguments.model, has_chinese(text)), []
    for word, value in getattr(model, side)(text, arguments.n, arguments.attested):
        statements, documents = model.stated(text, word) if side == "effects" else model.stated(word, text)
        rows.append({"word": word, "score": value, "statements": statements, "documents": documents})
    if text not in model:
        print(f"Read as: {', '.join(model.words[row] for row in model.lookup.phrase(text))}", file=sys.stderr)
    if not rows:
        print(f"The corpus states no {side} of '{plain(text)}'.", file=sys.stderr)
    print_rows(rows, arguments.json)


def score(arguments: Namespace) -> None:
    if len(arguments.texts) != (0 if arguments.pairs else 2):
        raise UserError(
            'Give a cause and an effect, each in quotes if it has spaces ("heavy rain" flood), or --pairs FILE.'
        )
    pairs = [tuple(arguments.texts)]
    if arguments.pairs:
        from causalvec.corpus.ready_pairs import read_ready_pairs

        pairs = list(islice(read_ready_pairs(arguments.pairs, arguments.encoding), arguments.n))
    model = answering_model(arguments.model, bool(pairs) and has_chinese(*pairs[0]))
    scores = zip(pairs, model.score_pairs(pairs).tolist(), strict=True)
    rows = [
        {"cause": cause, "effect": effect, "score": _text_score(model, cause, effect) if math.isnan(value) else value}
        for (cause, effect), value in scores
    ]
    if arguments.pairs:
        print_rows(rows, arguments.json)
    elif math.isnan(rows[0]["score"]):
        raise _unknown(model, *pairs[0])
    elif arguments.json:
        print_json(rows)
    else:
        print(plain(rows[0]["score"]))


def _text_score(model: Model, cause: str, effect: str) -> float:
    """ "The virus" is still one word, and stays on the words' scale."""
    word_pairs = model.explain(cause, effect)
    return word_pairs[0].score if len(word_pairs) == 1 else model.score_phrases(cause, effect)


def explain(arguments: Namespace) -> None:
    model = answering_model(arguments.model, has_chinese(arguments.cause, arguments.effect))
    if not (pairs := model.explain(arguments.cause, arguments.effect)[: arguments.n]):
        raise _unknown(model, arguments.cause, arguments.effect)
    rows = [pair._asdict() for pair in pairs]
    sources = [model.sentences(p.cause, p.effect, _SENTENCES_PER_PAIR) if p.statements else [] for p in pairs]
    if arguments.json:
        return print_json({**row, "sentences": sentences} for row, sentences in zip(rows, sources, strict=True))
    print_rows(rows, as_json=False)
    for pair, sentences in zip(pairs, sources, strict=True):
        if sentences:
            print(f"\n{pair.cause} → {pair.effect}")
        for source in sentences:
            print(f"  [{plain(source['doc_id'])}] {plain(source['sentence'])}")


def patterns(arguments: Namespace) -> None:
    model = answering_model(arguments.model)
    if not model.patterns:
        print("This model has no ranked patterns: it is not boosted, or its corpus gave none.", file=sys.stderr)
    columns = ("pattern", "score", "count", "weight", "polarity", "passes")
    print_rows([{name: row[name] for name in columns} for row in model.patterns[: arguments.n]], arguments.json)


def _unknown(model: Model, cause: str, effect: str) -> UserError:
    known = [bool(model.lookup.phrase(text)) for text in (cause, effect)]
    if all(known):
        return UserError(f"The model has no vector for '{plain(cause)}' as a cause, or '{plain(effect)}' as an effect.")
    return model.unknown(effect if known[0] else cause)
