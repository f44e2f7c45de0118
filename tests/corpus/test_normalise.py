import textwrap
import unicodedata
from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from causalvec.chinese import to_simplified
from causalvec.corpus.holes import HOLE
from causalvec.corpus.normalise import LONGEST_PARAGRAPH, normalise

ENGLISH = [
    "Heavy rain in the hills caused a flood that swept through Lower Brook on Tuesday. The well-known mill lost its "
    "wheel, and the road to the coast was closed for a week. Nobody was hurt, although many animals drowned.",
    "Engineers later found that a blocked drain had led to the failure of the old dam. Repairs will take a year, and "
    "the cost has forced the council to raise its taxes.",
]
CHINESE = [
    "连日的暴雨导致山区发生了严重的洪水，许多道路因此中断。当地政府组织居民转移，没有人员伤亡，但是农田受到了很大的损失。",
    "工程师后来发现，堵塞的排水管引起了旧水坝的垮塌。修复工作需要一年时间，费用由省里承担。",
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ufeffCafe\u0301 smo\u200bke\0 cau\xadses\t \xa0harm. ", "Café smoke causes harm."),
        ("One.\r\n\r\n\r\nTwo.\rThree.\u2029Four.", "One.\nTwo.\nThree.\nFour."),
        ("Salt &amp; ice<br>R&D at x < 3 and y > 2 &notes;", "Salt & ice\nR&D at x < 3 and y > 2 &notes;"),
        ("Ann ( ; ) and Bo (; born 1900) call f().", "Ann and Bo (born 1900) call f()."),
        ("It is hot. Then formula_1 causes rain. It is wet.", "It is hot. It is wet."),
        ("Rain caused\nsevere floods in the whole county.", "Rain caused severe floods in the whole county."),
        ("\x1b[32mRain\x1b[0m falls.\n1||2||3||4", "Rain falls."),
        ("Section::::History.\nBULLET::::- It rained.\n[[Category:Rain]]", "It rained."),
    ],
)
def test_english(text, expected, skipped):
    assert normalise(text, "en", skipped) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("颱風導致ＡＢ１２．５級災害，對嗎？", "台风导致AB12.5级灾害，对吗？"),
        ("-{zh-hans:软件;zh-hant:軟體}-和-{zh-tw:滑鼠; zh-cn:鼠标;}-", "软件和鼠标"),
        ("-{H|zh-cn:甲;zh-tw:乙}--{A|zh-cn:丙;zh-tw:丁}--{戊}-", "丙戊"),
        ("蜗牛（学名：）和蛤（，又名蚌）。", "蜗牛和蛤（又名蚌）。"),
    ],
)
def test_chinese(text, expected, skipped):
    assert normalise(text, "zh", skipped) == expected


def test_a_word_in_either_script_has_one_form():
    words = ["乾燥", "干燥", "後果", "后果", "ｐＨ"]
    assert [to_simplified(word) for word in words] == ["干燥", "干燥", "后果", "后果", "pH"]


@given(st.integers(30, 120), st.booleans())
def test_hard_wrapped_english_is_joined(width, capitals):
    paragraphs = [paragraph.upper() if capitals else paragraph for paragraph in ENGLISH]
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    # At some widths every line ends a sentence, which is the same as a sentence a line.
    assume(any(line and not line.endswith(".") for line in wrapped.split("\n")))
    assert normalise(wrapped, "en", Counter()) == "\n".join(paragraphs)


@given(st.integers(15, 40))
def test_hard_wrapped_chinese_is_joined_without_spaces(width):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in CHINESE)
    assert normalise(wrapped, "zh", Counter()) == "\n".join(CHINESE)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(["Floods", *ENGLISH]),
        "Weather report\nRain causes floods.\nFloods cause damage.\nDamage causes debt.",
        "Storm causes floods in the north\nStrike leads to delays at ports\nWill prices rise again next year?",
        "rain causes floods\nsmoking causes cancer\nviruses cause fever",
        "暴雨导致洪水\n地震引发海啸\n吸烟引起癌症",
    ],
)
def test_a_paragraph_sentence_or_headline_a_line_stays(text, skipped):
    assert normalise(text, "en", skipped) == text


@pytest.mark.parametrize(("sentence", "language"), [("Rain causes floods. ", "en"), ("暴雨导致洪水。", "zh")])
def test_a_huge_paragraph_is_split_at_sentence_ends(sentence, language, skipped):
    lines = normalise(sentence * 100_000, language, skipped).split("\n")
    assert max(map(len, lines)) <= LONGEST_PARAGRAPH
    assert sum(line.count(sentence.strip()) for line in lines) == 100_000


@pytest.mark.parametrize("token", ["x" * 50_000, "啊" * 50_000], ids=["latin", "han"])
def test_monsters_are_skipped_and_counted(token, skipped):
    text = f"Rain falls. A {token} causes harm. Stop{'!' * 10_000} Ice melts."
    assert normalise(text, "en", skipped) == "Rain falls. Stop! Ice melts."
    assert +skipped == {"overlong tokens": 1, "punctuation runs": 1, "sentences with a gap": 1}


@given(st.text() | st.text(" \n\r\t\0\u200b\u0301()（），;.aeA國" + HOLE), st.sampled_from(["en", "zh"]))
def test_any_text_becomes_tidy_lines(text, language):
    result = normalise(text, language, Counter())
    for line in result.split("\n") if result else []:
        assert line
        assert line == " ".join(line.split())
        assert HOLE not in line
        assert not any(unicodedata.category(character) == "Cc" for character in line)
