import json
import random
import re
import textwrap

import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from servers import dump_xml

from causalvec.corpus import shards
from causalvec.corpus.chunks import content_defined_chunks
from causalvec.corpus.shards import DOCUMENTS
from causalvec.corpus.sources import find_sources
from causalvec.corpus.summary import summarise
from causalvec.errors import UserError
from causalvec.files import read_json

CAP = 20_000
GENERATOR = random.Random(0)
TEXTS = [f"Storm {n} caused {'very ' * GENERATOR.randrange(40)}heavy floods in the town." for n in range(3000)]
LAYOUTS = {
    "a.jsonl": lambda texts: "".join(json.dumps({"text": text}) + "\n" for text in texts),
    "lines.txt": "\n".join,
    "wrapped.txt": lambda texts: "\n\n".join(textwrap.fill(text, 60) for text in texts),
}


@pytest.fixture
def cut(tmp_path, write, settings_for):
    """Cut one file, and return its manifest."""

    def run(name, content, **arguments):
        (source,) = find_sources([str(write(name, content))], tmp_path / "cache", tmp_path / "results").values()
        manifest = tmp_path / f"{name}.manifest"
        shards.cut_source(settings_for(shard_megabytes=CAP / 1e6), source, tmp_path / "shards", manifest, **arguments)
        return read_json(manifest)

    return run


def names(manifest):
    return [shard["name"] for shard in manifest["shards"]]


@pytest.mark.parametrize("name", [*LAYOUTS, "one-document.jsonl"])
def test_shards_hold_all_the_text_in_order_under_the_cap(cut, tmp_path, name):
    manifest = cut(name, LAYOUTS[name](TEXTS) if name in LAYOUTS else json.dumps({"text": "\n".join(TEXTS)}))
    tables = [pq.read_table(tmp_path / "shards" / f"{shard}.parquet") for shard in names(manifest)]
    rows = [row for table in tables for row in table.to_pylist()]
    assert "\n".join(row["text"] for row in rows).split("\n") == TEXTS
    assert len({row["doc_id"] for row in rows}) == manifest["documents"] == len(rows)
    assert all(table.schema == DOCUMENTS for table in tables)
    assert all(re.fullmatch("[a-z0-9]+", shard) for shard in names(manifest))
    sizes = [shard["characters"] for shard in manifest["shards"]]
    assert 0.65 * CAP < sum(sizes) / len(sizes) <= max(sizes) <= CAP


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("edit", [slice(0, 0), slice(1500, 1500), slice(700, 701), slice(3000, None)], ids=str)
def test_an_edit_changes_only_nearby_shards(cut, name, edit):
    before = names(cut(name, LAYOUTS[name](TEXTS)))
    edited = list(TEXTS)
    edited[edit] = ["A new row says that heat causes fires."]
    after = names(cut(name, LAYOUTS[name](edited)))
    assert len(before) > 25
    assert 1 <= len(set(after) - set(before)) <= 3


def test_an_existing_shard_is_left_untouched_when_its_corpus_moves(cut, tmp_path):
    first = cut("a.txt", "Rain causes floods.")
    (shard,) = (tmp_path / "shards").iterdir()
    inode = shard.stat().st_ino
    assert cut("moved/a.txt", "Rain  causes floods.\r\n") == first
    assert shard.stat().st_ino == inode


def test_several_workers_give_the_same_result(cut, monkeypatch):
    monkeypatch.setattr(shards, "_BATCH_CHARACTERS", 5000)
    dump = dump_xml({f"Page {n}": text if n % 7 else "It {{x}} rains." for n, text in enumerate(TEXTS[:600])})
    assert cut("a.xml", dump, threads=2) == cut("a.xml", dump)


@pytest.mark.parametrize("limit", [0, 5])
def test_a_limit_stops_reading(cut, limit):
    assert cut("a.jsonl", LAYOUTS["a.jsonl"](TEXTS[:5]) + "not JSON", threads=2, limit=limit)["documents"] == limit


@given(st.lists(st.integers(0, 30)), st.integers(1, 50))
def test_chunks_keep_every_item_and_pass_the_cap_only_alone(sizes, cap):
    chunks = list(content_defined_chunks(sizes, cap, size=int, rank=lambda size: size % 7))
    assert [size for chunk in chunks for size in chunk] == sizes
    assert all(chunk and (sum(chunk) <= cap or len(chunk) == 1) for chunk in chunks)


def test_a_stray_file_does_not_stop_a_good_corpus(cut, tmp_path, settings_for):
    manifests = [cut("a.txt", "\n".join(TEXTS[:5])), cut("b.txt", "暴雨导致洪水。"), cut("c.txt", "")]
    assert summarise(settings_for(), sorted(tmp_path.glob("*.manifest")) * 2) == {
        "shards": sorted(names(manifests[0]) + names(manifests[1])),
        "documents": 2,
        "characters": sum(manifest["characters"] for manifest in manifests),
        "skipped": {"empty documents": 2},
    }


@pytest.mark.parametrize(
    ("text", "language", "message"),
    [
        ("暴雨导致洪水。", "en", "--language zh"),
        ("Rain causes floods.", "zh", "--language en"),
        ("Дождь вызывает наводнения.", "en", "--language takes only"),
        ("Der Regen ist die Ursache von Hochwasser.", "en", "--language takes only"),
        ("大雨によって洪水がおこりました。", "zh", "--language takes only"),
        ("", "en", "no documents.*empty documents: 1"),
    ],
)
def test_a_corpus_that_cannot_be_used_is_refused(cut, tmp_path, settings_for, text, language, message):
    cut("a.txt", text)
    with pytest.raises(UserError, match=message):
        summarise(settings_for(language), [tmp_path / "a.txt.manifest"])
