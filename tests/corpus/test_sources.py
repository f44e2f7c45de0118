import re
import sys

import pytest

from causalvec.corpus.sources import BIG_FILE_BYTES, BUNDLES, find_sources
from causalvec.errors import UserError


@pytest.fixture
def find(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *entries: find_sources(list(entries), tmp_path / "cache", tmp_path / "corpus" / "results")


def places(sources):
    return {label: name for name, source in sources.items() for label in source.labels}


def test_a_folder_gives_its_visible_readable_files(find, write):
    wanted = ["a b.txt", "子目录/报告.MD", "AA/wiki_00", "x.jsonl.gz", "enwiki1.xml-p1p9.bz2"]
    for name in [*wanted, ".hidden.txt", ".git/HEAD", "results/documents/a.parquet", "photo.jpg", "b.pdf"]:
        write(f"corpus/{name}", "text")
    sources = find("corpus")
    assert sorted(places(sources)) == sorted(wanted)
    assert sum(source.other_files for source in sources.values()) == 2


def test_globs_look_in_subfolders_but_not_in_the_results(find, write):
    for name in ["a.txt", "deep/er/b.txt", "c.md", "results/d.txt"]:
        write(f"corpus/{name}", "text")
    assert sorted(places(find("corpus/**/*.txt"))) == ["a.txt", "deep/er/b.txt"]


def test_a_file_named_twice_counts_once(find, write, tmp_path):
    path = write("corpus/a[1].txt", "text")
    (tmp_path / "corpus" / "loop").symlink_to(tmp_path / "corpus")
    assert find("corpus", str(path), "corpus/../corpus/*.txt") == find("corpus/a[1].txt")


def test_adding_files_moves_no_others(find, write):
    for number in range(60):
        write(f"corpus/{number}.txt", "text")
    before = find("corpus")
    write("corpus/0-new.txt", "text")
    write("corpus/大 file.txt", b"x" * BIG_FILE_BYTES)
    after = find("corpus")
    assert places(before).items() <= places(after).items()
    assert (len(before), len(after)) == (BUNDLES, BUNDLES + 1)
    assert sum(before[name].stamp != after[name].stamp for name in before) == 1
    assert all(re.fullmatch(r"[A-Za-z0-9_-]+", name) and name == source.name for name, source in after.items())


def test_the_sample_is_found_without_importing_gensim(find, monkeypatch):
    monkeypatch.delitem(sys.modules, "gensim", raising=False)
    assert find("sample", "sample")["sample"].files[0].is_file()
    assert "gensim" not in sys.modules


def test_each_url_has_its_own_place_in_the_cache(find, tmp_path):
    sources = find("http://127.0.0.1/a/my%20text.csv.gz?v=1", "http://127.0.0.1/b/my%20text.csv.gz")
    files = {source.files[0] for source in sources.values()}
    assert len(files) == 2
    assert all(file.name == "my_text.csv.gz" and file.is_relative_to(tmp_path / "cache") for file in files)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("absent.txt", "does not exist"),
        ("", "does not exist"),
        ("corpus/*.txt", "No file matches"),
        ("corpus", "no readable file"),
        ("corpus/a.pdf", "format is not read"),
        ("corpus/results", "results folder"),
    ],
)
def test_an_entry_with_nothing_to_read_is_refused(find, write, entry, message):
    write("corpus/a.pdf", "text")
    write("corpus/results/a.txt", "text")
    with pytest.raises(UserError, match=message):
        find(entry)
