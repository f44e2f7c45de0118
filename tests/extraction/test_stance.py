import pytest
from trees import extract

DENIED = {
    "not": (
        "the/DT/det/drug drug/NN/nsubj/cause does=do/VBZ/aux/cause not/RB/neg/cause cause/VB/ROOT cancer/NN/dobj/cause"
    ),
    "never": "the/DT/det/drug drug/NN/nsubj/caused never/RB/neg/caused caused=cause/VBD/ROOT cancer/NN/dobj/caused",
    "no subject": "no/DT/det/drug drug/NN/nsubj/causes causes=cause/VBZ/ROOT cancer/NN/dobj/causes",
    "no object": "the/DT/det/drug drug/NN/nsubj/causes causes=cause/VBZ/ROOT no/DT/det/pain pain/NN/dobj/causes",
    "fail": (
        "the/DT/det/drug drug/NN/nsubj/failed failed=fail/VBD/ROOT to/TO/aux/cause cause/VB/xcomp/failed "
        "pain/NN/dobj/cause"
    ),
    "unlikely": (
        "the/DT/det/drug drug/NN/nsubj/is is=be/VBZ/ROOT unlikely/JJ/acomp/is to/TO/aux/cause "
        "cause/VB/xcomp/unlikely pain/NN/dobj/cause"
    ),
    "without": (
        "the/DT/det/drug drug/NN/nsubj/works works=work/VBZ/ROOT without/IN/prep/works "
        "causing=cause/VBG/pcomp/without pain/NN/dobj/causing"
    ),
    "conjunct": (
        "the/DT/det/drug drug/NN/nsubj/harm does=do/VBZ/aux/harm not/RB/neg/harm harm/VB/ROOT the/DT/det/liver "
        "liver/NN/dobj/harm or/CC/cc/harm cause/VB/conj/harm pain/NN/dobj/cause"
    ),
    "no evidence": (
        "there/EX/expl/is is=be/VBZ/ROOT no/DT/det/evidence evidence/NN/attr/is that/IN/mark/causes "
        "the/DT/det/drug drug/NN/nsubj/causes causes=cause/VBZ/acl/evidence cancer/NN/dobj/causes"
    ),
    "question": (
        "does=do/VBZ/aux/cause the/DT/det/drug drug/NN/nsubj/cause cause/VB/ROOT cancer/NN/dobj/cause ?/./punct/cause"
    ),
    "whether": (
        "doctors=doctor/NNS/nsubj/asked asked=ask/VBD/ROOT whether/IN/mark/causes the/DT/det/drug "
        "drug/NN/nsubj/causes causes=cause/VBZ/ccomp/asked cancer/NN/dobj/causes"
    ),
    "copula": (
        "the/DT/det/drug drug/NN/nsubj/is is=be/VBZ/ROOT not/RB/neg/is the/DT/det/cause cause/NN/attr/is "
        "of/IN/prep/cause the/DT/det/pain pain/NN/pobj/of"
    ),
    "due to": (
        "the/DT/det/delay delay/NN/nsubj/was was=be/VBD/ROOT not/RB/neg/was due/JJ/acomp/was to/IN/prep/due "
        "the/DT/det/fog fog/NN/attr/was"
    ),
}
HEDGED = {
    "modal": "the/DT/det/drug drug/NN/nsubj/cause may/MD/aux/cause cause/VB/ROOT cancer/NN/dobj/cause",
    "adverb": (
        "the/DT/det/drug drug/NN/nsubj/caused probably/RB/advmod/caused caused=cause/VBD/ROOT the/DT/det/pain "
        "pain/NN/dobj/caused"
    ),
    "thought": (
        "the/DT/det/drug drug/NN/nsubjpass/thought is=be/VBZ/auxpass/thought thought=think/VBN/ROOT "
        "to/TO/aux/cause cause/VB/xcomp/thought cancer/NN/dobj/cause"
    ),
    "if": (
        "if/IN/mark/causes the/DT/det/drug drug/NN/nsubj/causes causes=cause/VBZ/advcl/stop pain/NN/dobj/causes "
        ",/,/punct/stop stop/VB/ROOT"
    ),
}
ASSERTED = {
    "can": "the/DT/det/drug drug/NN/nsubj/cause can/MD/aux/cause cause/VB/ROOT cancer/NN/dobj/cause",
    "not only": (
        "the/DT/det/drug drug/NN/nsubj/causes not/RB/preconj/causes only/RB/advmod/not causes=cause/VBZ/ROOT "
        "pain/NN/dobj/causes"
    ),
    "denied effect": (
        "the/DT/det/school school/NN/nsubj/open did=do/VBD/aux/open not/RB/neg/open open/VB/ROOT "
        "because/IN/prep/open of/IN/pcomp/because the/DT/det/snow snow/NN/pobj/because"
    ),
    "but": (
        "the/DT/det/drug drug/NN/nsubj/kill does=do/VBZ/aux/kill not/RB/neg/kill kill/VB/ROOT but/CC/cc/kill "
        "can/MD/aux/cause cause/VB/conj/kill pain/NN/dobj/cause"
    ),
}


def hedged(tree):
    return extract(tree).strong_pairs["hedged"].to_pylist()


@pytest.mark.parametrize("case", DENIED)
def test_a_denied_or_questioned_statement_is_dropped(case):
    assert hedged(DENIED[case]) == []


@pytest.mark.parametrize("case", HEDGED)
def test_a_hedged_statement_is_marked(case):
    assert hedged(HEDGED[case]) == [True]


@pytest.mark.parametrize("case", ASSERTED)
def test_an_asserted_statement_is_kept(case):
    assert hedged(ASSERTED[case]) == [False]


def test_stance_stays_within_its_sentence():
    found = extract(DENIED["question"], ASSERTED["can"], HEDGED["modal"]).strong_pairs
    assert found.select(["sentence_id", "hedged"]).to_pydict() == {"sentence_id": [1, 2], "hedged": [False, True]}
