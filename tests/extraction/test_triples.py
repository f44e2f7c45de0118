import pytest
from trees import extract, triples

FORMS = {
    "guards <reduce> injuries": "guards/NNS/nsubj/2 reduce/VBP/ROOT injuries=injury/NNS/dobj/2",
    "the flood <destroy> the bridge": (
        "the/DT/det/bridge bridge/NN/nsubjpass/destroyed was=be/VBD/auxpass/destroyed destroyed=destroy/VBN/ROOT "
        "by/IN/agent/destroyed the/DT/det/flood flood/NN/pobj/by"
    ),
    "the city <depend_on> tourism": (
        "the/DT/det/city city/NN/nsubj/depends depends=depend/VBZ/ROOT on/IN/prep/depends tourism/NN/pobj/on"
    ),
    "the fire <force> the family to leave": (
        "the/DT/det/fire fire/NN/nsubj/forced forced=force/VBD/ROOT the/DT/det/family family/NN/dobj/forced "
        "to/TO/aux/leave leave/VB/xcomp/forced"
    ),
    "the frost <wipe_out> the crop": (
        "the/DT/det/frost frost/NN/nsubj/wiped wiped=wipe/VBD/ROOT out/RP/prt/wiped the/DT/det/crop crop/NN/dobj/wiped"
    ),
    "the dispute <give_rise_to> a strike": (
        "the/DT/det/dispute dispute/NN/nsubj/gave gave=give/VBD/ROOT rise/NN/dobj/gave to/IN/prep/gave "
        "a/DT/det/strike strike/NN/pobj/to"
    ),
    "a virus <attack> the liver": (
        "a/DT/det/virus virus/NN/ROOT that/WDT/nsubj/attacks attacks=attack/VBZ/relcl/virus the/DT/det/liver "
        "liver/NN/dobj/attacks"
    ),
    "a virus <attack> the brain": "a/DT/det/2 virus/NN/ROOT attacking=attack/VBG/acl/2 the/DT/det/5 brain/NN/dobj/3",
    "the storm <destroy> the houses": (
        "the/DT/det/houses houses=house/NNS/ROOT that/WDT/dobj/destroyed the/DT/det/storm "
        "storm/NN/nsubj/destroyed destroyed=destroy/VBD/relcl/houses"
    ),
    "the storm <destroy> the boats": (
        "the/DT/det/boats boats=boat/NNS/ROOT the/DT/det/storm storm/NN/nsubj/destroyed "
        "destroyed=destroy/VBD/relcl/boats"
    ),
    "the frost <kill> the plants": (
        "the/DT/det/plants plants=plant/NNS/ROOT killed=kill/VBN/acl/plants by/IN/agent/killed the/DT/det/frost "
        "frost/NN/pobj/by"
    ),
    "the village <rely_on> the well": (
        "the/DT/det/well well/NN/ROOT on/IN/prep/relies which/WDT/pobj/on the/DT/det/village "
        "village/NN/nsubj/relies relies=rely/VBZ/relcl/well"
    ),
    "the drug <damage> the liver": (
        "the/DT/det/drug drug/NN/nsubj/tends tends=tend/VBZ/ROOT to/TO/aux/damage damage/VB/xcomp/tends "
        "the/DT/det/liver liver/NN/dobj/damage"
    ),
    "the drug <harm> the liver": (
        "the/DT/det/drug drug/NN/nsubj/is is=be/VBZ/ROOT likely/JJ/acomp/is to/TO/aux/harm harm/VB/xcomp/likely "
        "the/DT/det/liver liver/NN/dobj/harm"
    ),
    "the drug <heal> wounds": (
        "the/DT/det/2 drug/NN/nsubj/3 has=have/VBZ/ROOT the/DT/det/5 power/NN/dobj/3 to/TO/aux/7 heal/VB/acl/5 "
        "wounds=wound/NNS/dobj/7"
    ),
    "the dam burst <flood> the valley": (
        "the/DT/det/2 dam/NN/nsubj/3 burst/VBD/ROOT ,/,/punct/3 flooding=flood/VBG/advcl/3 the/DT/det/7 "
        "valley/NN/dobj/5"
    ),
}


@pytest.mark.parametrize("triple", FORMS)
def test_each_form(triple):
    assert [found for found in triples(FORMS[triple]) if "<have>" not in found] == [triple]


def test_a_conjunct_shares_the_subject():
    tree = (
        "the/DT/det/storm storm/NN/nsubj/hit hit/VBD/ROOT the/DT/det/coast coast/NN/dobj/hit and/CC/cc/hit "
        "destroyed=destroy/VBD/conj/hit the/DT/det/pier pier/NN/dobj/destroyed"
    )
    assert triples(tree) == ["the storm <hit> the coast", "the storm <destroy> the pier"]


@pytest.mark.parametrize(
    "tree",
    [
        "it/PRP/nsubj/destroyed destroyed=destroy/VBD/ROOT the/DT/det/pier pier/NN/dobj/destroyed",
        "the/DT/det/storm storm/NN/nsubj/destroyed destroyed=destroy/VBD/ROOT them=they/PRP/dobj/destroyed",
        "a/DT/det/house house/NN/ROOT built=build/VBN/acl/house in/IN/prep/built the/DT/det/valley valley/NN/pobj/in",
        "the/DT/det/house house/NN/nsubjpass/built was=be/VBD/auxpass/built built=build/VBN/ROOT in/IN/prep/built "
        "the/DT/det/valley valley/NN/pobj/in",
        "malaria/NNP/nsubj/is is=be/VBZ/ROOT a/DT/det/disease disease/NN/attr/is",
    ],
    ids=["pronoun subject", "pronoun object", "bare participle", "no agent", "copula"],
)
def test_no_triple(tree):
    assert triples(tree) == []


def test_a_triple_that_a_strong_rule_took_is_marked():
    trees = FORMS["guards <reduce> injuries"], FORMS["the dispute <give_rise_to> a strike"]
    assert extract(*trees).triples["strong"].to_pylist() == [False, True]
    assert extract(*trees, strong_rules="paper").triples["strong"].to_pylist() == [False, False]
