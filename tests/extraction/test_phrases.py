import pyarrow.parquet as pq
import pytest
from trees import extract, parses_of, strong_pairs

from causalvec.extraction.schemas import STRONG_PAIRS, TRIPLES, WORD_COUNTS
from causalvec.extraction.stage import extract_shard

BRAKES = (
    "sudden/JJ/amod/failures brake/NN/compound/failures failures=failure/NNS/nsubj/caused "
    "caused=cause/VBD/ROOT the/DT/det/crash crash/NN/dobj/caused"
)


def pair(tree, **options):
    [row] = extract(tree, **options).strong_pairs.to_pylist()
    return row


def hops(row, side):
    return dict(zip(row[f"{side}_words"], row[f"{side}_hops"], strict=True))


def test_words_come_nearest_first_and_reach_three_hops():
    tree = (
        "the/DT/det/loss sudden/JJ/amod/loss loss/NN/nsubj/causes of/IN/prep/loss blood/NN/pobj/4 in/IN/prep/loss "
        "the/DT/det/legs legs=leg/NNS/pobj/in of/IN/prep/legs very/RB/advmod/old old/JJ/amod/patients "
        "patients=patient/NNS/pobj/9 causes=cause/VBZ/ROOT shock/NN/dobj/causes"
    )
    row = pair(tree)
    assert hops(row, "cause") == {"loss": 0, "sudden": 1, "blood": 1, "leg": 2, "patient": 3}
    assert row["cause_words"] == ["loss", "sudden", "blood", "leg", "patient"]
    assert row["cause_pos"] == ["NOUN", "ADJ", "NOUN", "NOUN", "NOUN"]


def test_conjuncts_and_what_a_light_noun_counts_are_heads():
    tree = (
        "a/DT/det/series series/NN/nsubj/caused of/IN/prep/series storms=storm/NNS/pobj/of caused=cause/VBD/ROOT "
        "floods=flood/NNS/dobj/caused and/CC/cc/floods landslides=landslide/NNS/conj/floods"
    )
    row = pair(tree)
    assert hops(row, "cause") == {"series": 0, "storm": 0}
    assert hops(row, "effect") == {"flood": 0, "landslide": 0}


def test_a_phrase_has_twelve_words_at_most():
    many = " ".join(f"ill{letter}/NN/conj/3" for letter in "abcdefghijklmno")
    assert len(pair(f"mould/NN/nsubj/2 causes=cause/VBZ/ROOT asthma/NN/dobj/2 {many}")["effect_words"]) == 12


SPANS = {
    "the storm <causes> the loss of ships and crews": (
        "the/DT/det/storm storm/NN/nsubj/caused caused=cause/VBD/ROOT the/DT/det/loss loss/NN/dobj/caused "
        "of/IN/prep/loss ships=ship/NNS/pobj/of and/CC/cc/ships crews=crew/NNS/conj/ships"
    ),
    "the storm <causes> a flood": (
        "the/DT/det/storm storm/NN/nsubj/caused caused=cause/VBD/ROOT a/DT/det/flood flood/NN/dobj/caused "
        ",/,/punct/flood which/WDT/nsubj/lasted lasted=last/VBD/relcl/flood a/DT/det/week week/NN/npadvmod/lasted"
    ),
    "the virus <causes> a fever": (
        "the/DT/det/2 virus/NN/nsubj/7 ,/,/punct/2 a/DT/det/5 mutant/NN/appos/2 ,/,/punct/2 causes=cause/VBZ/ROOT "
        "a/DT/det/9 fever/NN/dobj/7"
    ),
    "flu <causes> fever , aches and chills": (
        "flu/NN/nsubj/2 causes=cause/VBZ/ROOT fever/NN/dobj/2 ,/,/punct/3 aches=ache/NNS/appos/3 and/CC/cc/5 "
        "chills=chill/NNS/conj/5"
    ),
    "the logging <caused_by> the loss of habitat": (
        "the/DT/det/2 loss/NN/ROOT of/IN/prep/2 habitat/NN/pobj/3 caused=cause/VBN/acl/4 by/IN/agent/5 "
        "the/DT/det/8 logging/NN/pobj/6"
    ),
    "poor diet <caused_by> scurvy , a disease": (
        "scurvy/NN/ROOT ,/,/punct/1 a/DT/det/4 disease/NN/appos/1 caused=cause/VBN/acl/4 by/IN/agent/5 "
        "poor/JJ/amod/8 diet/NN/pobj/6"
    ),
    "stress or by dust <caused_by> asthma": (
        "asthma/NN/nsubjpass/caused is=be/VBZ/auxpass/caused caused=cause/VBN/ROOT by/IN/agent/caused "
        "stress/NN/pobj/4 or/CC/cc/4 by/IN/conj/4 dust/NN/pobj/7"
    ),
    "a parasite <caused_by> malaria is a disease": (
        "malaria/NNP/nsubj/is is=be/VBZ/ROOT a/DT/det/disease disease/NN/attr/is caused=cause/VBN/acl/disease "
        "by/IN/agent/caused a/DT/det/parasite parasite/NN/pobj/by"
    ),
}


@pytest.mark.parametrize("expected", SPANS)
def test_spans(expected):
    assert strong_pairs(SPANS[expected]) == [expected]


def test_a_compound_is_a_term():
    row = pair(BRAKES)
    assert (row["cause_terms"], row["effect_terms"]) == (["brake failure"], [])


def test_the_longest_listed_term_wins_in_any_case_and_number():
    assert pair(BRAKES, terms=["Sudden  Brake Failure", "failure", "rash"])["cause_terms"] == ["sudden brake failure"]
    assert pair(BRAKES, terms=["rash"])["effect_terms"] == []


def test_a_part_number_is_a_word_and_a_plain_number_is_not():
    assert pair("XR-7/CD/nsubj/2 caused=cause/VBD/ROOT 40/CD/nummod/4 fires=fire/NNS/dobj/2")["cause_words"] == ["xr-7"]
    assert strong_pairs("40/CD/nsubj/2 caused=cause/VBD/ROOT fires=fire/NNS/dobj/2") == []


def test_a_chinese_term_matches_in_either_script():
    tree = "刹车/NN/compound:nn/2 故障/NN/nsubj/3 导致/VV/ROOT 连环/NN/compound:nn/5 相撞/VV/dobj/3"
    row = pair(tree, terms=["連環相撞"])
    assert (row["cause_terms"], row["effect_terms"]) == (["刹车故障"], ["连环相撞"])


def test_content_words_are_counted_by_form():
    counts = extract(BRAKES, BRAKES).word_counts.to_pylist()
    assert {"form": "failures", "lemma": "failure", "pos": "NOUN", "count": 2} in counts
    assert {row["lemma"] for row in counts} == {"sudden", "brake", "failure", "cause", "crash"}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("trees", [[], ["!/./ROOT"]], ids=["empty", "no words"])
def test_a_shard_without_statements_writes_empty_tables(tmp_path, language, trees):
    paths = [tmp_path / f"{name}.parquet" for name in ("parses", "triples", "strong_pairs", "word_counts")]
    pq.write_table(parses_of(*trees), paths[0])
    extract_shard({"language": language, "extraction": {"strong_rules": "wide", "terms": ["brake"]}}, *paths)
    assert [pq.read_table(path) for path in paths[1:]] == [
        s.empty_table() for s in (TRIPLES, STRONG_PAIRS, WORD_COUNTS)
    ]
