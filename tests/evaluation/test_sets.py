import hashlib
import io
import json
import tarfile

import pytest
from servers import FileServer

from causalvec.errors import UserError
from causalvec.evaluation import fetch, sets
from causalvec.evaluation.catalogue import PUBLIC_FILES, PublicFile
from causalvec.evaluation.tasks import parts


def test_semeval_gives_the_papers_865_pairs_and_as_many_others(shared):
    labels = [pair.causal for pair in sets.semeval_pairs(shared / "eval" / "TRAIN_FILE.TXT")]
    assert (labels.count(True), labels.count(False)) == (865, 865)


def test_the_catalogue_s_checksums_are_those_of_the_files(shared):
    for file in (file for files in PUBLIC_FILES.values() for file in files if not file.member):
        assert hashlib.sha256((shared / "eval" / file.name).read_bytes()).hexdigest() == file.sha256


def test_semeval_pairs_follow_the_relation_s_direction(tmp_path):
    items = [
        ("The <e1>Smoke</e1> came from a <e2>fire</e2>.", "Cause-Effect(e2,e1)"),
        ("<e1>Fires</e1> make <e2>smoke</e2>.", "Cause-Effect(e1,e2)"),
        ("A <e1>tidal wave</e1> made a <e2>mess</e2>.", "Cause-Effect(e1,e2)"),
        ("A <e1>cat</e1> saw a <e2>dog</e2>.", "Other"),
        ("The <e1>door</e1> of a <e2>car</e2>.", "Component-Whole(e1,e2)"),
    ]
    path = tmp_path / "TRAIN_FILE.TXT"
    path.write_text("".join(f'{n}\t"{text}"\n{label}\nComment:\n\n' for n, (text, label) in enumerate(items)))
    assert sets.semeval_pairs(path) == [("fire", "smoke", True), ("door", "car", False)]


def test_a_choice_puts_the_cause_first_whichever_is_asked_for(tmp_path):
    path = tmp_path / "val.jsonl"
    rows = [{"premise": "P", "choice1": "A", "choice2": "B", "question": q, "label": 1} for q in ("cause", "effect")]
    path.write_text("\n".join(map(json.dumps, rows)))
    assert sets.xcopa(path) == [(("B", "P"), ("A", "P")), (("P", "B"), ("P", "A"))]


def test_cec_keeps_causal_relations_within_one_sentence(tmp_path):
    (tmp_path / "a.xml").write_text(
        """<Body><Sentence><Event eid="1">昨夜 <Denoter>地震</Denoter></Event>
        <Event eid="2">房屋<Denoter>倒塌</Denoter>了</Event></Sentence>
        <Sentence><Event eid="3"><Denoter>救援</Denoter></Event></Sentence>
        <eRelation relType="Causal" cause_eid="1" effect_eid="2"/>
        <eRelation relType="Causal" cause_eid="1" effect_eid="3"/></Body>""",
        encoding="utf-8",
    )
    assert sets.cec(tmp_path) == [(("昨夜地震", (2, 4)), ("房屋倒塌了", (2, 4)))]


def test_own_pairs_read_as_a_spreadsheet_saves_them(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_bytes("\ufeffCause;Effect;Label\r\nfrost; crack ;TRUE\r\ncat;mat;0\r\n".encode())
    assert sets.own_pairs(path, "utf-8") == [("frost", "crack", True), ("cat", "mat", False)]
    path.write_text("cause,effect,label\nfrost,crack,maybe\n")
    with pytest.raises(UserError, match=r"mine\.csv, line 2"):
        sets.own_pairs(path, "utf-8")


def test_the_halves_share_no_key():
    keys = [f"word{number % 40}" for number in range(200)]
    _, (_, tuning), (_, held_out) = parts("task", keys)
    halves = [{key for key, chosen in zip(keys, half, strict=True) if chosen} for half in (tuning, held_out)]
    assert all(halves) and not halves[0] & halves[1] and (tuning ^ held_out).all()


def test_a_set_is_unpacked_from_its_archive_and_a_missing_one_is_skipped_with_a_note(tmp_path, monkeypatch):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        member = tarfile.TarInfo("inside/dev.xml")
        member.size = 4
        archive.addfile(member, io.BytesIO(b"<a/>"))
    file = PublicFile("copa-dev.xml", "sets/all.tgz", hashlib.sha256(packed.getvalue()).hexdigest(), member.name)
    monkeypatch.setitem(PUBLIC_FILES, "copa", [file])
    with FileServer() as server:
        server.add("/sets/all.tgz", packed.getvalue())
        options = {"sets": ["copa", "ecare"], "folder": None, "pairs": [], "mirror": server.url}
        fetch.fetch_sets({"language": "en", "evaluation": options, "files": ""}, tmp_path, tmp_path / "sets.json")
    listing = json.loads((tmp_path / "sets.json").read_text())
    assert list(listing["public"]) == ["copa"] and (tmp_path / "evaluation" / "copa-dev.xml").read_bytes() == b"<a/>"
    assert listing["incomplete"] and listing["notes"][0].startswith("Skipped ecare")
