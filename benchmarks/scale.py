"""The stages after parsing, at 1 and at 10 times the reference corpus: how time and memory grow."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from benchmarks.measuring import Places, Row
from benchmarks.workflow import parsed_reference, placeholder_shards, run_seconds
from causalvec.files import read_json, remove

_COPIES, _RENAMED_SHARE = 10, 0.2


def renamed_copy(parses: pa.Table, copy: int) -> pa.Table:
    """Other documents and sentences, in which a fifth of the nouns and names are new words."""
    mark = "q" + chr(ord("a") + copy)
    is_noun = pc.is_in(pc.list_flatten(parses["pos"]), pa.array(["NOUN", "PROPN"])).combine_chunks()
    lists = parses["lemmas"].combine_chunks()
    lemmas = lists.flatten().dictionary_encode()
    chosen = [
        zlib.crc32(f"{mark}{word}".encode()) % 100 < 100 * _RENAMED_SHARE for word in lemmas.dictionary.to_pylist()
    ]
    renamed = pc.and_(is_noun, pa.array(chosen).take(lemmas.indices))
    words = pc.if_else(renamed, pc.binary_join_element_wise(lists.flatten(), mark, ""), lists.flatten())
    changed = {name: pc.binary_join_element_wise(parses[name], mark, " ") for name in ("doc_id", "text")}
    changed["lemmas"] = pa.ListArray.from_arrays(lists.offsets, words)
    return pa.table({name: changed.get(name, parses[name]) for name in parses.schema.names})


def job_costs(results: Path) -> pd.DataFrame:
    """Each rule's seconds and greatest memory, from the record that its jobs keep."""
    logs = results / "logs"
    jobs = pd.concat(
        pd.read_csv(path, sep="\t").assign(
            rule=path.relative_to(logs).parts[0].removesuffix(".tsv"),
            peak=max(map(int, re.findall(r"Peak memory: (\d+)", path.with_suffix(".log").read_text())), default=0),
        )
        for path in logs.rglob("*.tsv")
    )
    costs = jobs.groupby("rule").agg(seconds=("s", "sum"), megabytes=("peak", "max"))
    return costs.drop(["cut", "parse"], errors="ignore")


def scale(places: Places) -> Iterator[Row]:
    corpus, once = parsed_reference(places, "en")
    originals = [once / "parses" / f"{name}.parquet" for name in read_json(once / "shards.json")["shards"]]

    many = places.work / "tenfold"
    placeholder, options, shards = placeholder_shards(many, _COPIES * len(originals))
    for place, shard in enumerate(shards):
        copy, parses = place // len(originals), pq.read_table(originals[place % len(originals)])
        pq.write_table(renamed_copy(parses, copy) if copy else parses, many / "parses" / f"{shard}.parquet")
    large, small = run_seconds(placeholder, many, *options), run_seconds(corpus, once)

    costs = job_costs(once).join(job_costs(many), lsuffix="_1", rsuffix="_10")
    for rule, cost in costs.iterrows():
        figures = (
            f"{cost[f'seconds_{size}']:.0f} s, {cost[f'megabytes_{size}']:,.0f} MB at {size}x" for size in (10, 1)
        )
        yield f"scale_{rule}", *figures, f"{cost['seconds_10'] / cost['seconds_1']:.1f}x"
    rows = [pq.read_metadata(folder / "pattern_counts.parquet").num_rows for folder in (many, once)]
    yield "scale_word_pairs", f"{rows[0]:,} at 10x", f"{rows[1]:,} at 1x", f"{rows[0] / rows[1]:.1f}x"
    yield "scale_memory", f"{(peak := costs['megabytes_10'].max()):,.0f} MB", "limit 4,000 MB", f"{4000 / peak:.2f}x"
    yield "scale", f"{large:.0f} s at 10x", f"{small:.0f} s at 1x", f"{large / small:.1f}x"
    remove(many)
