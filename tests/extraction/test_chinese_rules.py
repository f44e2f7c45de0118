import pytest
from trees import extract, strong_pairs, triples

from causalvec.extraction import chinese_rules

MAKE = {"使", "使得", "促使"}
# Each construction as spaCy labels it, and as LTP does.
ACTIVE = [
    "暴雨/NN/nsubj/2 {}/VV/ROOT 了/AS/aux:asp/2 洪水/NN/dobj/2",
    "暴雨/n/SBV/2 {}/v/HED 了/u/RAD/2 洪水/n/VOB/2",
]
PIVOT = [
    "暴雨/NN/nsubj/2 {}/VV/ROOT 河水/NN/dobj/2 上涨/VV/ccomp/2",
    "暴雨/n/SBV/2 {}/v/HED 河水/n/DBL/2 上涨/v/VOB/2",
]
BEI = [
    "桥梁/NN/nsubjpass/4 被/LB/auxpass/4 洪水/NN/nsubj/4 冲毁/VV/ROOT",
    "桥梁/n/FOB/4 被/p/ADV/4 洪水/n/POB/2 冲毁/v/HED",
]
YOU = [
    "流感/NN/nsubj/4 由/P/case/3 病毒/NN/nmod:prep/4 引起/VV/ROOT",
    "流感/n/FOB/4 由/p/ADV/4 病毒/n/POB/2 引起/v/HED",
    "流感/NN/nsubj/5 是/VC/cop/5 由/P/case/4 病毒/NN/nmod:prep/5 引起/VV/ROOT 的/SP/discourse/5",
    "流感/n/SBV/2 是/v/HED 由/p/ADV/5 病毒/n/POB/3 引起/v/VOB/2 的/u/RAD/5",
    "由/P/case/2 病毒/NN/nmod:prep/3 引起/VV/acl/5 的/DEC/mark/3 流感/NN/ROOT",
    "由/p/ADV/3 病毒/n/POB/1 引起/v/ATT/5 的/u/RAD/3 流感/n/HED",
]
RELATIVE = [
    "地震/NN/nsubj/2 造成/VV/acl/4 的/DEC/mark/2 损失/NN/nsubj/6 很/AD/advmod/6 大/VA/ROOT",
    "地震/n/SBV/2 造成/v/ATT/4 的/u/RAD/2 损失/n/SBV/6 很/d/ADV/6 大/a/HED",
]
PREPOSITION = [
    "事故/NN/nsubj/2 起因/VV/ROOT 于/P/case/4 短路/NN/nmod:prep/2",
    "事故/n/SBV/2 起因/v/HED 于/p/CMP/2 短路/n/POB/3",
]
BECAUSE_SO = [
    "{}/P/case/3 道路/NN/nsubj/3 中断/VV/dep/7 ，/PU/punct/7 {}/AD/advmod/7 救援/NN/nsubj/7 推迟/VV/ROOT",
    "{}/c/ADV/3 道路/n/SBV/3 中断/v/HED ，/wp/WP/3 {}/c/ADV/7 救援/n/SBV/7 推迟/v/COO/3",
]
SO = [
    "道路/NN/nsubj/2 中断/VV/dep/6 ，/PU/punct/6 {}/AD/advmod/6 救援/NN/nsubj/6 推迟/VV/ROOT",
    "道路/n/SBV/2 中断/v/HED ，/wp/WP/2 {}/c/ADV/6 救援/n/SBV/6 推迟/v/COO/2",
]
THE_REASON = [
    "之所以/AD/advmod/2 停课/VV/dep/4 ，/PU/punct/4 是/VC/ROOT 因为/P/case/6 台风/NN/nmod:prep/4",
    "之所以/c/ADV/2 停课/v/HED ，/wp/WP/2 是因为/c/ADV/5 台风/n/COO/2",
]
BECAUSE_THEN = [
    "航班/NN/nsubj/5 因/P/case/3 大雾/NN/nmod:prep/5 而/MSP/aux:prtmod/5 取消/VV/ROOT",
    "航班/n/FOB/5 因/p/ADV/5 大雾/n/POB/2 而/c/ADV/5 取消/v/HED",
]


def flat(text):
    """A broken parse: each `word/TAG` is a root."""
    return " ".join(f"{token}/ROOT" for token in text.split())


@pytest.mark.parametrize("labels", [0, 1], ids=["spacy", "ltp"])
@pytest.mark.parametrize("verb", sorted(chinese_rules.VERBS))
def test_each_verb(verb, labels):
    tree, effect = (PIVOT[labels], "河水上涨") if verb in MAKE else (ACTIVE[labels], "洪水")
    assert strong_pairs(tree.format(verb)) == [f"暴雨 <{verb}> {effect}"]
    assert bool(strong_pairs(tree.format(verb), strong_rules="paper")) == (verb not in {"致使", "引致", "诱发", "酿成"})


@pytest.mark.parametrize("labels", [0, 1], ids=["spacy", "ltp"])
@pytest.mark.parametrize(
    ("trees", "fill", "pair"),
    [
        (BECAUSE_SO, ["因为", "所以"], "道路中断 <因为_所以> 救援推迟"),
        (BECAUSE_SO, ["由于", "因此"], "道路中断 <由于_因此> 救援推迟"),
        (SO, ["所以"], "道路中断 <所以> 救援推迟"),
        (SO, ["因此"], "道路中断 <因此> 救援推迟"),
        (SO, ["因而"], "道路中断 <因而> 救援推迟"),
        (THE_REASON, [], "台风 <之所以_是因为> 停课"),
        (BECAUSE_THEN, [], "大雾 <因_而> 取消"),
        (RELATIVE, [], "地震 <造成> 损失"),
    ],
)
def test_each_connective_and_the_relative_form(trees, fill, pair, labels):
    assert strong_pairs(trees[labels].format(*fill)) == [pair]


@pytest.mark.parametrize("tree", YOU)
def test_the_passive_puts_the_cause_first(tree):
    assert strong_pairs(tree) == triples(tree) == ["病毒 <引起> 流感"]
    assert extract(tree).triples["strong"].to_pylist() == [True]


@pytest.mark.parametrize("labels", [0, 1], ids=["spacy", "ltp"])
@pytest.mark.parametrize(
    ("trees", "verb", "triple"),
    [
        (ACTIVE, "带来", "暴雨 <带来> 洪水"),
        (PIVOT, "使", "暴雨 <使> 河水上涨"),
        (BEI, "", "洪水 <冲毁> 桥梁"),
        (RELATIVE, "", "地震 <造成> 损失"),
        (PREPOSITION, "", "事故 <起因_于> 短路"),
    ],
)
def test_each_form_of_triple(trees, verb, triple, labels):
    assert triples(trees[labels].format(verb)) == [triple]


@pytest.mark.parametrize(
    "tree",
    ["吸烟/NN/nsubj/3 {}/AD/advmod/3 导致/VV/ROOT 癌症/NN/dobj/3", "吸烟/n/SBV/3 {}/d/ADV/3 导致/v/HED 癌症/n/VOB/3"],
)
@pytest.mark.parametrize(("adverb", "hedged"), [("常", [False]), ("可能", [True]), ("不会", []), ("是否", [])])
def test_stance(tree, adverb, hedged):
    found = extract(tree.format(adverb))
    assert found.strong_pairs["hedged"].to_pylist() == found.triples["hedged"].to_pylist() == hedged


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("堤坝/NN 决口/VV ，/PU 这/PN 导致/VV 洪水/NN", "堤坝决口 <导致> 洪水"),
        ("由于/P 下雨/VV ，/PU 路面/NN 湿滑/VA ，/PU 导致/VV 车祸/NN", "下雨，路面湿滑 <导致> 车祸"),
        ("下雨/VV ，/PU 加上/VV 大雾/NN ，/PU 导致/VV 车祸/NN", "下雨，加上大雾 <导致> 车祸"),
        ("医生/NN 认为/VV 吸烟/NN 导致/VV 癌症/NN", "吸烟 <导致> 癌症"),
        ("风暴/NN 对/P 沿岸/NN 造成/VV 破坏/NN", "风暴 <造成> 破坏"),
        ("超速/NN 是/VC 造成/VV 车祸/NN 的/DEC 原因/NN", "超速 <造成> 车祸"),
        ("造成/VV 车祸/NN 的/DEC 原因/NN 是/VC 超速/NN", "超速 <造成> 车祸"),
        ("地震/NN 造成/VV 1/CD ,/PU 740/CD 人/NN 死亡/VV", "地震 <造成> 1,740人死亡"),
        ("停电/VV （/PU 大风/NN 造成/VV 断线/NN ）/PU 三/CD 天/NN", "大风 <造成> 断线"),
        ("台风/NN （/PU 很/AD 强/VA ，/PU 罕见/VA ）/PU 登陆/VV 造成/VV 停电/NN", "台风（很强，罕见）登陆 <造成> 停电"),
    ],
)
def test_phrase_edges_are_found_on_the_surface(text, pair):
    assert strong_pairs(flat(text)) == [pair]


@pytest.mark.parametrize(
    "text",
    [
        "河东/NR 节度/NN 使/VV 张三/NR 去世/VV",
        "张三/NR 任/VV 盐铁/NN 使/VV 期间/NN 去世/VV",
        "仓库/NN 改/VV 造成/VV 画廊/NN",
        "工人/NN 加固/VV 堤坝/NN 以/AD 使/VV 村庄/NN 安全/VA",
        "咖啡/NN 是/VC 一/CD 种/M 使/VV 人/NN 兴奋/VA 的/DEC 饮料/NN",
        "更新/NN 修补/VV 了/AS 可能/VV 导致/VV 死机/NN 的/DEC 漏洞/NN",
        "小镇/NN 因/P 温泉/NN 而/MSP 闻名/VV",
        "会议/NN 因/P 种种/DT 原因/NN 而/MSP 取消/VV",
        "因为/P 她/PN 聪明/JJ 而/CC 勤快/JJ",
        "地面/NN 潮湿/VA ，/PU 所以/AD 昨夜/NT 可能/VV 下雨/VV",
        "堤坝/NN 决口/VV ；/PU 导致/VV 洪水/NN",
        "它/PN 导致/VV 洪水/NN",
    ],
)
def test_lookalikes_give_no_pair(text):
    assert strong_pairs(flat(text)) == []
