from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from causalvec.corpus.normalise import normalise
from causalvec.corpus.wikitext import wikitext_prose


def prose(wikitext, language="en", skipped=None):
    skipped = Counter() if skipped is None else skipped
    return normalise(wikitext_prose(wikitext, skipped), language, skipped, wrapped=False)


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("The dam is {{convert|30|m}} high.", "The dam is 30 m high."),
        ("It is {{convert|3|to|5|km|mi|abbr=on}} long.", "It is 3 to 5 km long."),
        ("{{lang|fr|grippe}} causes fever.", "grippe causes fever."),
        ("{{nowrap|[[Acid rain|Rain]] {{lang|fr|acide}}}} kills.", "Rain acide kills."),
        ("'''Rain''' causes ''[[flood]]s''{{citation needed|date=May}} and\nmud.", "Rain causes floods and mud."),
        ("Rain<ref name=a/> falls.<ref name=b>{{cite web|title=[[X]]}}</ref><!-- a\n\nb --> Yes.", "Rain falls. Yes."),
        ("See [http://127.0.0.1/a the report][http://127.0.0.1/b].", "See the report."),
        ("[[File:a.jpg|thumb|A [[flood]] in 1953]]Rain falls.\n[[Category:Rain]]\n[[fr:Pluie]]", "Rain falls."),
        ("[[Datei:a.jpg|mini|A [[flood]] in 1953]]Rain falls.", "Rain falls."),
        ("[[Alien: Covenant]] scares.", "Alien: Covenant scares."),
        ("{{Infobox\n|a={{b}}\n\n|c=d\n}}\n== Rain ==\nIt falls.\n== References ==\nSmith, 1990.", "It falls."),
        ("Before.\n{|\n|-\n| a\n{|\n| b\n|}\ncell text\n|}\nAfter.", "Before.\nAfter."),
        ("* Paris\n* Rain causes floods.\nAfter.", "Rain causes floods.\nAfter."),
        ("Write <nowiki>{{a}}</nowiki> for H<sub>2</sub>O&nbsp;here.", "Write {{a}} for H2O here."),
    ],
)
def test_visible_text_stays(wikitext, expected):
    assert prose(wikitext) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "In winter {{unknown|flu}} causes fever.",
        "{{unknown|flu}} causes fever.",
        "In winter '''{{unknown}}''' causes fever.",
        "Smoke causes {{unknown}} and cities grow.",
        "In the U.S. {{unknown}} causes fever.",
        "Heat raises <math>x</math> every day.",
    ],
)
def test_a_sentence_with_a_hole_goes_and_its_neighbours_stay(sentence, skipped):
    result = prose(f"It is cold. {sentence} Ice melts.", skipped=skipped)
    assert result == "It is cold. Ice melts."
    assert skipped == {"sentences with a gap": 1}


def test_a_hole_outside_the_clause_costs_no_sentence():
    wikitext = "{{unknown}}\nFlu ({{IPA|x}}; from Latin) causes fever.{{unknown}} Ice melts.{{unknown}}"
    assert prose(wikitext) == "Flu causes fever. Ice melts."


def test_chinese():
    wikitext = (
        "{{甲}}'''-{zh-hans:软件;zh-hant:軟體}-'''導致\n[[問題]]。冬天{{乙}}引起發燒。[[檔案:a|[[圖]]]]冰會融化。"
    )
    assert prose(wikitext, "zh") == "软件导致问题。冰会融化。"


@pytest.mark.parametrize("opening", ["<ref>", "{{cite", "[[File:a.jpg|", "<math>", "<!--", "\n{|\n|", "''"])
def test_damage_ends_with_the_paragraph(opening):
    lines = prose(f"Rain falls.{opening} lost\n\nIce melts.<ref>{{{{cite}}}}</ref><!-- c --> It is [[wet]].").split(
        "\n"
    )
    assert lines == ["Rain falls. lost" if opening == "''" else "Rain falls.", "Ice melts. It is wet."]


@given(st.lists(st.sampled_from(["{{", "}}", "[[", "]]", "|", "<ref>", "</ref>", "''", "a", " ", "\n", "=", "-{"])))
def test_markup_never_reaches_back_into_an_earlier_paragraph(pieces):
    assert prose("Rain falls.\n\n" + "".join(pieces)).split("\n")[0] == "Rain falls."
