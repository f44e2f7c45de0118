"""Generated English in which known words cause known others."""

import json
import random

CAUSES = "hammer bottle carpet engine garden pencil window basket mirror ladder blanket candle".split()  # noqa: SIM905
EFFECTS = "tiger river planet doctor island castle forest monkey village teacher mountain sailor".split()  # noqa: SIM905
PAIRS = list(zip(CAUSES, EFFECTS, strict=True))
_OTHERS = "table chair lamp door wall roof road bridge horse apple book shirt coin boat cloud stone".split()  # noqa: SIM905
_STRONG = ["The {0} causes the {1}", "The {1} is caused by the {0}", "The {0} leads to the {1}"]
INVERTED_VERB = "The {1} follows the {0}"


def sentences(pairs=PAIRS, count=1500, seed=0):
    """Strong statements of the pairs, the same pairs with the planted verb, and verbs that link words at random."""
    rng = random.Random(seed)
    nouns = _OTHERS + [word for pair in pairs for word in pair]
    for number in range(count):
        if number % 3 == 2:
            text = f"The {rng.choice(nouns)} {rng.choice(['resembles', 'contains', 'faces'])} the {rng.choice(nouns)}"
        else:
            text = (rng.choice(_STRONG) if number % 3 else INVERTED_VERB).format(*rng.choice(pairs))
        yield f"In {1000 + number}, t{text[1:]}."  # a repeated sentence would count once


def write_corpus(path, texts, per_document=10, first_id=0):
    texts = list(texts)
    documents = ("\n".join(texts[start : start + per_document]) for start in range(0, len(texts), per_document))
    rows = ({"id": f"doc{number}", "text": text} for number, text in enumerate(documents, first_id))
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path


INVENTED = [
    ("zorbatine", "flurgitis"),
    ("quellamide", "snarkosis"),
    ("XR-7", "blivetosis"),
    ("drazomycin", "plonkemia"),
]
HOSTILE = "Frost causes cracks in </script><img src=x onerror=window.hacked=1> pipes."
SECRET = "zorbatine"
_SETTINGS = """
corpus: [corpus]
extraction: {terms: [pilot light]}
evaluation: {pairs: [labels.csv]}
experiments:
  paper: {preset: paper}
  skipgram: {model: vembed}
"""


def write_project(folder):
    (folder / "corpus").mkdir()
    write_corpus(folder / "corpus" / "planted.jsonl", sentences())
    notes = [f"In {1900 + year}, {cause} caused {effect}." for cause, effect in INVENTED for year in range(6)]
    notes += [f"In {1900 + year}, the brake failure caused a crash." for year in range(4)] + [HOSTILE]
    write_corpus(folder / "corpus" / "notes.jsonl", notes, per_document=2, first_id=900)
    labels = [
        f"{cause},{effect},1\n{cause},{other},0\n" for (cause, effect), other in zip(PAIRS, _OTHERS, strict=False)
    ]
    (folder / "labels.csv").write_text("cause,effect,label\n" + "".join(labels))
    (folder / "settings.yaml").write_text(_SETTINGS)
