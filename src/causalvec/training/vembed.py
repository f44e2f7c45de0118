"""vEmbed: skip-gram vectors of the corpus's lemmas, scored by cosine."""

import zlib
from pathlib import Path

import pyarrow.compute as pc
from gensim.models import Word2Vec

from causalvec.errors import UserError
from causalvec.files import read_json
from causalvec.model.folder import save
from causalvec.pairs.table import read_words
from causalvec.settings import Settings
from causalvec.spill import scratch_folder
from causalvec.tables import read_tables
from causalvec.training.assemble import Corpus, Tables, assemble
from causalvec.vectors import unit


def train_vembed(
    settings: Settings, vocabulary: Path, forms: Path, shards: Path, links: Path, parses: Path, model: Path
) -> None:
    options = settings["vembed"]
    with scratch_folder(model) as scratch:
        _write_lemmas([parses / f"{name}.parquet" for name in read_json(shards)["shards"]], scratch / "lemmas.txt")
        skip_gram = Word2Vec(
            vector_size=options["dimensions"],
            window=options["window"],
            min_count=options["min_count"],
            sg=1,
            sample=1e-4,
            seed=settings["seed"],
            workers=1,  # more would make each run differ
            hashfxn=lambda word: zlib.crc32(word.encode()),
        )
        text = str(scratch / "lemmas.txt")
        skip_gram.build_vocab(corpus_file=text)
        if not (words := [word for word in read_words(vocabulary) if word in skip_gram.wv]):
            raise UserError(f"No word occurs {options['min_count']} times. Add more text, or lower vembed.min_count.")
        skip_gram.train(corpus_file=text, total_words=skip_gram.corpus_total_words, epochs=options["epochs"])
        vectors = unit(skip_gram.wv[words])
        corpus = Corpus(vocabulary, forms, shards, links)
        save(assemble(settings, corpus, Tables(words, vectors, vectors), scratch), model)


def _write_lemmas(parses: list[Path], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for sentences in read_tables(*parses, columns=["lemmas"]):
            lines = pc.utf8_lower(pc.binary_join(sentences["lemmas"], " "))
            file.writelines(f"{line}\n" for line in pc.replace_substring_regex(lines, r"\s\pP+(\s|$)", " ").to_pylist())
