import bz2
import gzip
import io
import json
import lzma

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from servers import dump_xml

from causalvec.corpus.documents import Document, read_documents
from causalvec.corpus.ready_pairs import read_ready_pairs
from causalvec.corpus.tables import read_rows
from causalvec.errors import UserError

FIRST, SECOND = 'Rain, they say, causes "floods".\nFloods cause damage.', "Heat melts the café's ice."
DOCUMENTS = [Document("1", "Rain", FIRST), Document("2", "Heat", SECOND)]
ROWS = [{"id": int(doc_id), "title": title, "text": text} for doc_id, title, text in DOCUMENTS]
QUOTED = '"' + FIRST.replace('"', '""') + '"'
TEXT_FILES = {
    "a.jsonl": "".join(json.dumps(row) + "\n\n" for row in ROWS),
    "a.json": json.dumps(ROWS, indent=1),
    "a.csv": f"id,title,text\n1,Rain,{QUOTED}\n2,Heat,{SECOND}",
    "spreadsheet.csv": f"sep=;\nReport;;\n\nID; Title ;Text;\n1;Rain; {QUOTED};\n;;;\n2;Heat;{SECOND};\n",
    "a.tsv": f"doc_id\ttitle\tcontent\n1\tRain\t{QUOTED}\n2\tHeat\t{SECOND}\n",
    "a.xml": dump_xml({"Rain": FIRST.replace("\n", "\n\n"), "Heat": SECOND}),
    "wiki_00": "".join(f'<doc id="{i}" url="u" title="{t}">\n{t}\n\n{text}\n</doc>\n' for i, t, text in DOCUMENTS),
    "wiki_01": "".join(json.dumps(row) + "\n" for row in ROWS),
}
COMPRESSORS = {
    ".gz": gzip.compress,
    ".bz2": bz2.compress,
    ".xz": lzma.compress,
    ".zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}


@pytest.mark.parametrize("name", TEXT_FILES)
def test_every_format_gives_the_same_documents_however_it_is_saved(read, name):
    text = TEXT_FILES[name]
    assert read(name, text) == DOCUMENTS
    assert read(name, "\ufeff" + text.replace("\n", "\r\n")) == DOCUMENTS
    for suffix, compress in COMPRESSORS.items():
        assert read(name + suffix, compress(text.encode()[:40]) + compress(text.encode()[40:])) == DOCUMENTS
    if name != "a.xml":
        assert read(name, text.encode("utf-16"), encoding="utf-16") == DOCUMENTS


def test_parquet(read):
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(ROWS), file)
    assert read("a.parquet", file.getvalue()) == DOCUMENTS


def test_named_columns_come_before_the_usual_ones(read):
    table = "id,Case No,text,Narrative\n1,A7,no,Ice causes falls.\n"
    assert read("a.csv", table, id_column="Case No", text_column="narrative") == [("A7", "", "Ice causes falls.")]


def test_quotes_in_a_plain_tsv_file_are_text(read):
    documents = read("a.tsv", 'id\ttext\n1\t"Stop," he said.\n2\t"Go.\n3\tNo.\n')
    assert [document.text for document in documents] == ['"Stop," he said.', '"Go.', "No."]


def test_made_ids_tell_files_apart_and_survive_an_inserted_row(read):
    ids = [document.doc_id for document in read("a.csv", "text\nOne.\nTwo.\n")]
    assert [document.doc_id for document in read("a.csv", "text\nZero.\nOne.\nTwo.\n")][1:] == ids
    assert len({*ids, *(document.doc_id for document in read("b.csv", "text\nOne.\nTwo.\n"))}) == 4


def test_markdown_keeps_what_a_reader_sees(read):
    markdown = (
        "---\ntitle: x\n---\n# Floods\n\n**Rain** causes [floods](u)[^1]\nand `mud`. ![a dam](dam.png)\n\n"
        "```\ncode causes bugs\n```\n\n- Wind &amp; hail\n> Ice _melts_.\n\n"
        "| a | b |\n|---|---|\n| c | d |\n<!-- x -->\n"
    )
    assert read("a.md", markdown)[0].text == "Floods\nRain causes floods and mud.\nWind & hail\nIce melts.\na\nb\nc\nd"


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv", "a.jsonl", "a.xml", "a", "a.txt.gz"])
def test_an_empty_file_has_no_documents(read, name):
    assert read(name, "") == []


def test_skips_are_counted_by_reason(read, skipped):
    pages = {"A": "Kept.", "Talk:A": "Chat.", "B": "#REDIRECT [[A]]", "C": "", "D": "{{stub}}"}
    assert [document.text for document in read("a.xml", dump_xml(pages))] == ["Kept."]
    assert len(read("a.jsonl", '{"text": "Kept."}\n{"text": null}\n{"id": 3}\n{"text": NaN}\n')) == 1
    assert read("program", b"\x7fELF\0\0") == []
    assert skipped == {
        "pages outside the article namespace": 1,
        "redirects": 1,
        "empty documents": 5,
        "files of other types": 1,
    }


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"secret\n" * 5000 + b"secret caf\xe9\n", "line 5001.*documents.encoding"),
        ("a.txt", "secret\n".encode("utf-16-le"), "line 1.*documents.encoding"),
        ("a.jsonl", '{"text": "a"}\n{"text": "secret\n', "line 2.*not valid JSON"),
        ("a.jsonl", '"secret"\n', "line 1.*JSON object"),
        ("a.jsonl", '{"text": {"a": "secret"}}\n', "line 1.*documents.text_column"),
        ("a.csv", 'id,text\n1,"a\nb"\n2,secret, more\n', "line 4: 3 cells"),
        ("a.csv", 'id,text\n1,"secret\n2,b\n', "line 2.*not closed"),
        ("a.csv", "id,narrative\n1,secret\n", "documents.text_column to one of: id, narrative"),
        ("a.csv", "1,The secret is out.\n2,b\n", "starts with a header"),
        ("a.csv", "body,content\nsecret,b\n", "several columns.*documents.text_column"),
        ("a.csv", "text,Text\nsecret,b\n", "two columns"),
        ("a.parquet", "secret", "not in the format"),
        ("a.txt.gz", gzip.compress(b"secret" * 99)[:-9], "cut short"),
        ("a.txt.zst", COMPRESSORS[".zst"](b"secret" * 99)[:-3], "cut short"),
        ("a.xml", dump_xml({"A": "secret"})[:-30], "cut short"),
        ("a.xml", dump_xml({"A": "a", "B": "secret"}).replace("secret", "secret &"), "line 17.*XML"),
        ("a.xml", "<notes>secret</notes>", "not a MediaWiki dump"),
        ("wiki_00", '<doc id="1" title="A">\nsecret\n', "line 1.*no </doc>"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_errors_name_the_file_and_cause_and_quote_no_text(read, tmp_path, name, content, message):
    with pytest.raises(UserError, match=message) as error:
        read(name, content)
    assert str(tmp_path / name) in str(error.value)
    assert "secret" not in str(error.value).replace(str(tmp_path), "")


def test_rows_carry_the_line_on_which_they_start(write):
    rows = read_rows(write("a.csv", 'Pairs\n\nCause,Effect\n"a\nb",c\n\nd\n'), "utf-8")
    assert list(rows) == [(4, {"cause": "a\nb", "effect": "c"}), (7, {"cause": "d", "effect": ""})]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\ufeffheavy  rain ---- floods\r\n\r\n地震----海啸"),
        ("a.csv", "effect;cause\nfloods;heavy rain\n海啸;地震\n"),
        ("a.txt", "cause\teffect\nheavy rain\tfloods\n地震\t海啸\n"),
        ("a.jsonl", '{"cause": ["heavy", "rain"], "effect": "floods"}\n{"cause": "地震", "effect": "海啸"}\n'),
    ],
)
def test_ready_pairs(write, name, content):
    assert list(read_ready_pairs(write(name, content), "utf-8")) == [("heavy rain", "floods"), ("地震", "海啸")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "a----b\nc--d\n", "line 2: expected cause----effect"),
        ("a.txt", "a----\n", "line 1: the effect is empty"),
        ("a.csv", "from,to\na,b\n", "columns named cause and effect"),
    ],
)
def test_broken_ready_pairs(write, name, content, message):
    with pytest.raises(UserError, match=message):
        list(read_ready_pairs(write(name, content), "utf-8"))


@pytest.mark.parametrize(
    ("name", "count", "opening"),
    [
        ("enwiki-repacked-multistream.xml.bz2", 105, "Anarchism is"),
        ("enwiki-table-markup.xml.bz2", 5, "The constructive vote"),
        ("wikiextractor-doc-en", 37, "Anarchism is"),
        ("wikiextractor-json-en", 184, "On Monday"),
        ("wikiextractor-doc-zh", 689, "美国新闻署（缩写"),
        ("zhwiki-one-page.xml", 1, "数学"),
    ],
)
def test_real_files_leave_no_markup(shared, settings_for, skipped, name, count, opening):
    documents = list(read_documents(settings_for("zh" if "zh" in name else "en"), shared / "samples" / name, skipped))
    assert len(documents) == count
    assert documents[0].text.startswith(opening)
    text = "\n".join(document.text for document in documents)
    assert [mark for mark in ("{{", "[[", "<ref", "&lt;", "thumb|", "colspan", "-{", "'''") if mark in text] == []
