"""The vocabulary rule: every content word and frequent term of the corpus, and the forms that each is written in."""

from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds

from causalvec.extraction.schemas import STRONG_PAIRS, WORD_COUNTS
from causalvec.languages import LEXICONS, fold
from causalvec.pairs.table import TERM
from causalvec.settings import Settings
from causalvec.shard_list import shard_files
from causalvec.spill import database
from causalvec.tables import write_table

VOCABULARY = pa.schema({"word": pa.string(), "count": pa.int64(), "pos": pa.string(), "is_name": pa.bool_()})
FORMS = pa.schema({"form": pa.string(), "lemma": pa.string()})

_WORDS = f"""
WITH by_pos AS (SELECT lemma AS word, pos, sum(count) AS count FROM counts GROUP BY ALL),
words AS (
    SELECT word, sum(count) AS count, first(pos ORDER BY count DESC, pos) AS pos,
        coalesce(sum(count) FILTER (pos = 'PROPN'), 0) > $name_share * sum(count) AS is_name
    FROM by_pos GROUP BY word
),
terms AS (
    SELECT word, count(DISTINCT hash(sentence)) AS count
    FROM (SELECT sentence, unnest(cause_terms || effect_terms) AS word FROM strong_pairs) GROUP BY word
),
listed AS (SELECT unnest($listed::VARCHAR[]) AS word),
together AS (
    SELECT word, count, pos, is_name FROM words
    UNION ALL
    SELECT word, coalesce(count, 1), '{TERM}', false
    FROM terms FULL JOIN listed USING (word) ANTI JOIN words USING (word)
    WHERE count >= $compound_count OR word IN (FROM listed)
)
SELECT word, count::BIGINT AS count, pos, is_name AND word NOT IN (FROM listed) AS is_name
FROM (FROM together ORDER BY word IN (FROM listed) DESC, pos = '{TERM}' DESC, count DESC, word LIMIT $max_words)
ORDER BY word
"""
# A form stands for the lemma that it most often has.
_FORMS = """
SELECT form, first(lemma ORDER BY count DESC, lemma) AS lemma
FROM (SELECT form, lemma, sum(count) AS count FROM counts WHERE lemma IN (SELECT word FROM words) GROUP BY ALL)
GROUP BY form HAVING form != first(lemma ORDER BY count DESC, lemma) ORDER BY form
"""
_NAME_SHARE = 0.75  # common nouns in titles are tagged as names too


def build_vocabulary(
    settings: Settings, shards: Path, word_counts: Path, strong_pairs: Path, vocabulary: Path, forms: Path
) -> None:
    options, lexicon = settings["vocabulary"], LEXICONS[settings["language"]]
    parameters = {
        "name_share": _NAME_SHARE,
        "listed": sorted({fold(term, lexicon) for term in settings["extraction"]["terms"]}),
        "compound_count": options["compound_count"] if options["compounds"] else None,
        "max_words": options["max_words"],
    }
    with database(vocabulary) as db:
        db.register("counts", ds.dataset(shard_files(shards, word_counts), WORD_COUNTS))
        db.register("strong_pairs", ds.dataset(shard_files(shards, strong_pairs), STRONG_PAIRS))
        words = db.sql(_WORDS, params=parameters).to_arrow_table()
        db.register("words", words)
        write_table(db.sql(_FORMS).to_arrow_table(), forms, FORMS)
    write_table(words, vocabulary, VOCABULARY)
