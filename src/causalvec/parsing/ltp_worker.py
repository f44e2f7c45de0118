"""Runs under pyltp's own Python 3.10: a JSON sentence a line in, its JSON tokens a line out."""

import json
import os
import sys
from pathlib import Path

MOST_WORDS = 1000  # the parser crashes at 1,024


def main(folder: Path) -> None:
    # pyltp prints its complaints on standard output.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    from pyltp import Parser, Postagger, Segmentor

    segmentor = Segmentor(str(folder / "cws.model"))
    tagger = Postagger(str(folder / "pos.model"))
    parser = Parser(str(folder / "parser.model"))
    for line in sys.stdin:
        words = [word for run in json.loads(line).split() for word in segmentor.segment(run)]
        tags = list(tagger.postag(words)) if 0 < len(words) <= MOST_WORDS else []
        arcs = list(parser.parse(words, tags)) if tags else []
        tokens = [[word, tag, *arc] for word, tag, arc in zip(words, tags, arcs, strict=False)]
        print(json.dumps(tokens), file=answers, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
