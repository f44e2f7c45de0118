"""The fast path put together, and the test of whether a spaCy pipeline can take it."""

from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
from spacy import attrs
from spacy.language import Language

from causalvec.parsing.fast import segmenter
from causalvec.parsing.fast.decoder import Decoder
from causalvec.parsing.fast.encoder import PIECES, Encoder, nodes
from causalvec.parsing.fast.lemmas import RULER_ATTRIBUTES, Lemmatiser, ruler_conditions
from causalvec.parsing.fast.tokens import FORM_ATTRIBUTES, ChineseTokeniser, SpacedTokeniser
from causalvec.parsing.parsed import Parsed

_BATCH_TOKENS = 1000  # keeps a batch's matrices in the processor's cache
_COMPONENTS = ["tok2vec", "tagger", "parser", "attribute_ruler"]
_LISTENER = {"@architectures": "spacy.Tok2VecListener.v1"}
_ARCHITECTURE: dict[str, Any] = {
    "tok2vec": {
        "model": {
            "@architectures": "spacy.Tok2Vec.v2",
            "embed": {"@architectures": "spacy.MultiHashEmbed.v2", "include_static_vectors": False},
            "encode": {"@architectures": "spacy.MaxoutWindowEncoder.v2", "window_size": 1, "maxout_pieces": PIECES},
        }
    },
    "tagger": {"model": {"@architectures": "spacy.Tagger.v2", "tok2vec": _LISTENER}},
    "parser": {
        "factory": "parser",
        "learn_tokens": False,
        "model": {
            "@architectures": "spacy.TransitionBasedParser.v2",
            "extra_state_tokens": False,
            "maxout_pieces": 2,
            "use_upper": True,
            "tok2vec": _LISTENER,
        },
    },
}


def is_supported(nlp: Language) -> bool:
    components = nlp.config["components"]
    if nlp.pipe_names not in (_COMPONENTS, [*_COMPONENTS, "lemmatizer"]) or not _holds(components, _ARCHITECTURE):
        return False
    pkuseg = getattr(nlp.tokenizer, "pkuseg_seg", None)
    spaced = nlp.lang == "en" and getattr(nlp.tokenizer, "token_match", True) is None
    return (
        (segmenter.is_supported(pkuseg) if pkuseg else spaced)
        and set(components["tok2vec"]["model"]["embed"]["attrs"]) <= {*FORM_ATTRIBUTES, "SPACY"}
        and components.get("lemmatizer", {"mode": "rule"}).get("mode") == "rule"
        and not nlp.get_pipe("parser").model.attrs["unseen_classes"]  # type: ignore[attr-defined]
        and all(set(condition) <= RULER_ATTRIBUTES for condition in ruler_conditions(nlp))
    )


def _holds(config: Any, expected: Any) -> bool:
    if isinstance(expected, dict):
        return all(key in config and _holds(config[key], value) for key, value in expected.items())
    return config == expected


class FastParser:
    """Takes over `nlp`. Texts are not empty, and have single spaces between words and none at their ends."""

    def __init__(self, nlp: Language) -> None:
        pipes: dict[str, Any] = dict(nlp.pipeline)
        # Flags such as like_url are most of the cost of a new word, and nothing here reads them.
        needed = {attrs.IDS[name] for name in FORM_ATTRIBUTES}
        vocab: Any = nlp.vocab
        vocab.lex_attr_getters = {key: getter for key, getter in vocab.lex_attr_getters.items() if key in needed}
        self.tokenise = ChineseTokeniser(nlp) if nlp.lang == "zh" else SpacedTokeniser(nlp)
        self.encoder = Encoder(pipes["tok2vec"].model)
        self.decoder = Decoder(pipes["parser"])
        softmax = nodes(pipes["tagger"].model, "softmax")[0]
        self.tag_weights, self.tag_bias = np.asarray(softmax.get_param("W")).T, softmax.get_param("b")
        self.tags = list(pipes["tagger"].labels)
        self.lemmatise = Lemmatiser(nlp, self.tags, self.decoder.labels)

    def __call__(self, texts: list[str]) -> Parsed:
        if not texts:
            return Parsed.from_tokens([])
        tokens = self.tokenise(texts)
        vectors, rows = self.encoder.embed(tokens)
        heads, labels, tags = np.empty((3, len(rows)), np.int64)
        firsts = np.unique(tokens.bounds[:-1] // _BATCH_TOKENS, return_index=True)[1]
        for first, last in pairwise([*firsts.tolist(), len(texts)]):
            bounds = tokens.bounds[first : last + 1]
            batch = slice(bounds[0], bounds[-1])
            encoded = self.encoder.encode(vectors[rows[batch]], bounds - batch.start)
            tags[batch] = (encoded @ self.tag_weights + self.tag_bias).argmax(axis=1)
            heads[batch], labels[batch] = self.decoder(encoded, bounds - batch.start)
            heads[batch] += batch.start
        strings = self.lemmatise(tokens, tags, labels)
        strings["tags"], strings["labels"] = pa.array(self.tags).take(tags), pa.array(self.decoder.labels).take(labels)
        return Parsed(tokens.bounds, tokens.starts, heads, strings)
