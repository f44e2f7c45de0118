import re

import pytest
from trees import strong_pairs

from causalvec.extraction.english_rules import PAPER_RULES

PAPER = {
    "the storm <causes> floods": (
        "the/DT/det/storm storm/NN/nsubj/causes causes=cause/VBZ/ROOT floods=flood/NNS/dobj/causes"
    ),
    "the frost <causes_to> the pipes to burst": (
        "the/DT/det/frost frost/NN/nsubj/caused caused=cause/VBD/ROOT the/DT/det/pipes pipes=pipe/NNS/nsubj/burst "
        "to/TO/aux/burst burst/VB/ccomp/caused"
    ),
    "the storm <caused_by> the flood": (
        "the/DT/det/flood flood/NN/nsubjpass/caused was=be/VBD/auxpass/caused caused=cause/VBN/ROOT "
        "by/IN/agent/caused the/DT/det/storm storm/NN/pobj/by"
    ),
    "the storm <cause_of> the flood": (
        "the/DT/det/storm storm/NN/nsubj/was was=be/VBD/ROOT the/DT/det/cause cause/NN/attr/was of/IN/prep/cause "
        "the/DT/det/flood flood/NN/pobj/of"
    ),
    "the storm <which_caused> the flood": (
        "the/DT/det/storm storm/NN/ROOT ,/,/punct/storm which/WDT/nsubj/caused caused=cause/VBD/relcl/storm "
        "the/DT/det/flood flood/NN/dobj/caused"
    ),
    "the dam failed <clause_caused> a flood": (
        "the/DT/det/dam dam/NN/nsubj/failed failed=fail/VBD/ROOT ,/,/punct/failed causing=cause/VBG/advcl/failed "
        "a/DT/det/flood flood/NN/dobj/causing"
    ),
    "the storm <cause_general> floods": (
        "the/DT/det/storm storm/NN/nsubj/grew grew=grow/VBD/ROOT and/CC/cc/grew caused=cause/VBD/conj/grew "
        "floods=flood/NNS/dobj/caused"
    ),
    "the storm <results_in> floods": (
        "the/DT/det/storm storm/NN/nsubj/resulted resulted=result/VBD/ROOT in/IN/prep/resulted floods=flood/NNS/pobj/in"
    ),
    "the storm <results_from> the flood": (
        "the/DT/det/flood flood/NN/nsubj/resulted resulted=result/VBD/ROOT from/IN/prep/resulted the/DT/det/storm "
        "storm/NN/pobj/from"
    ),
    "the storm <as_a_result_of> the school closed": (
        "the/DT/det/school school/NN/nsubj/closed closed=close/VBD/ROOT as/IN/prep/closed a/DT/det/result "
        "result/NN/pobj/as of/IN/prep/result the/DT/det/storm storm/NN/pobj/of"
    ),
    "the storm <result_of> the flood": (
        "the/DT/det/flood flood/NN/nsubj/was was=be/VBD/ROOT the/DT/det/result result/NN/attr/was "
        "of/IN/prep/result the/DT/det/storm storm/NN/pobj/of"
    ),
    "the storm <leads_to> floods": (
        "the/DT/det/storm storm/NN/nsubj/led led=lead/VBD/ROOT to/IN/prep/led floods=flood/NNS/pobj/to"
    ),
    "the impact <created_by> the crater": (
        "the/DT/det/crater crater/NN/nsubjpass/created was=be/VBD/auxpass/created created=create/VBN/ROOT "
        "by/IN/agent/created the/DT/det/impact impact/NN/pobj/by"
    ),
}
OTHER_WORDINGS = {
    "frost <cause_of> cracks": (
        "the/DT/det/causes causes=cause/NNS/nsubj/include of/IN/prep/causes cracks=crack/NNS/pobj/of "
        "include/VBP/ROOT frost/NN/dobj/include"
    ),
    "the frost <cause_of> the crash": (
        "the/DT/det/frost frost/NN/nsubj/was was=be/VBD/ROOT one/CD/attr/was of/IN/prep/one the/DT/det/causes "
        "causes=cause/NNS/pobj/5 of/IN/prep/causes the/DT/det/crash crash/NN/pobj/8"
    ),
    "the virus <cause_of> the fever": (
        "the/DT/det/2 virus/NN/ROOT ,/,/punct/2 a/DT/det/5 cause/NN/appos/2 of/IN/prep/5 the/DT/det/8 fever/NN/pobj/6"
    ),
    "the fog <cause_of> the crash": (
        "police/NNS/nsubj/identified identified=identify/VBD/ROOT the/DT/det/fog fog/NN/dobj/identified "
        "as/IN/prep/identified the/DT/det/cause cause/NN/pobj/as of/IN/prep/cause the/DT/det/crash "
        "crash/NN/pobj/of"
    ),
    "the frost <caused_by> the damage": (
        "the/DT/det/damage damage/NN/ROOT caused=cause/VBN/acl/damage by/IN/agent/caused the/DT/det/frost "
        "frost/NN/pobj/by"
    ),
    "the storm <causes> the damage": (
        "the/DT/det/damage damage/NN/ROOT that/WDT/dobj/caused the/DT/det/storm storm/NN/nsubj/caused "
        "caused=cause/VBD/relcl/damage"
    ),
    "the dam failed <clause_caused> the flood": (
        "the/DT/det/dam dam/NN/nsubj/failed failed=fail/VBD/ROOT ,/,/punct/failed which/WDT/nsubj/caused "
        "caused=cause/VBD/advcl/failed the/DT/det/flood flood/NN/dobj/caused"
    ),
}
WIDE = {
    "the lack of sleep <reason_for> the error": (
        "the/DT/det/lack lack/NN/nsubj/was of/IN/prep/lack sleep/NN/pobj/of was=be/VBD/ROOT the/DT/det/reason "
        "reason/NN/attr/was for/IN/prep/reason the/DT/det/error error/NN/pobj/for"
    ),
    "the storm <as_a_consequence_of> the school closed": (
        "the/DT/det/school school/NN/nsubj/closed closed=close/VBD/ROOT as/IN/prep/closed a/DT/det/consequence "
        "consequence/NN/pobj/as of/IN/prep/consequence the/DT/det/storm storm/NN/pobj/of"
    ),
    "the fog <due_to> the delay": (
        "the/DT/det/delay delay/NN/nsubj/was was=be/VBD/ROOT due/JJ/acomp/was to/IN/prep/due the/DT/det/fog "
        "fog/NN/pobj/to"
    ),
    "the fog <due_to> the flight was cancelled": (
        "the/DT/det/flight flight/NN/nsubjpass/cancelled was=be/VBD/auxpass/cancelled cancelled=cancel/VBN/ROOT "
        "due/IN/prep/cancelled to/IN/pcomp/due the/DT/det/fog fog/NN/pobj/due"
    ),
    "the fog <because_of> the airport closed": (
        "the/DT/det/airport airport/NN/nsubj/closed closed=close/VBD/ROOT because/IN/prep/closed "
        "of/IN/pcomp/because the/DT/det/fog fog/NN/pobj/because"
    ),
    "the fog <owing_to> the airport closed": (
        "the/DT/det/airport airport/NN/nsubj/closed closed=close/VBD/ROOT owing=owe/VBG/prep/closed "
        "to/IN/prep/owing the/DT/det/fog fog/NN/pobj/to"
    ),
    "the rain <thanks_to> the crops survived": (
        "the/DT/det/crops crops=crop/NNS/nsubj/survived survived=survive/VBD/ROOT "
        "thanks=thank/NNS/npadvmod/survived to/IN/prep/survived the/DT/det/rain rain/NN/pobj/to"
    ),
    "the river rose <because> the road closed": (
        "the/DT/det/road road/NN/nsubj/closed closed=close/VBD/ROOT because/IN/mark/rose the/DT/det/river "
        "river/NN/nsubj/rose rose=rise/VBD/advcl/closed"
    ),
    "the fog <trigger_of> the crash": (
        "the/DT/det/fog fog/NN/nsubj/was was=be/VBD/ROOT the/DT/det/trigger trigger/NN/attr/was "
        "for/IN/prep/trigger the/DT/det/crash crash/NN/pobj/for"
    ),
    "the fog <cause_for> the delay": (
        "the/DT/det/fog fog/NN/nsubj/was was=be/VBD/ROOT the/DT/det/cause cause/NN/attr/was for/IN/prep/cause "
        "the/DT/det/delay delay/NN/pobj/for"
    ),
    "the noise <source_of> stress": (
        "the/DT/det/noise noise/NN/nsubj/is is=be/VBZ/ROOT a/DT/det/source source/NN/attr/is of/IN/prep/source "
        "stress/NN/pobj/of"
    ),
    "the dispute <gives_rise_to> a strike": (
        "the/DT/det/dispute dispute/NN/nsubj/gave gave=give/VBD/ROOT rise/NN/dobj/gave to/IN/prep/gave "
        "a/DT/det/strike strike/NN/pobj/to"
    ),
    "the war <brings_about> a famine": (
        "the/DT/det/war war/NN/nsubj/brought brought=bring/VBD/ROOT about/RP/prt/brought a/DT/det/famine "
        "famine/NN/dobj/brought"
    ),
    "stress <brings_on> the attack": (
        "the/DT/det/attack attack/NN/nsubjpass/brought was=be/VBD/auxpass/brought brought=bring/VBN/ROOT "
        "on/RP/prt/brought by/IN/agent/brought stress/NN/pobj/by"
    ),
    "the turbine <generated_by> the power": (
        "the/DT/det/power power/NN/ROOT generated=generate/VBN/acl/power by/IN/agent/generated the/DT/det/turbine "
        "turbine/NN/pobj/by"
    ),
    "the engine <produces_effect> a lot of noise": (
        "the/DT/det/engine engine/NN/nsubj/makes makes=make/VBZ/ROOT a/DT/det/lot lot/NN/dobj/makes "
        "of/IN/prep/lot noise/NN/pobj/of"
    ),
    "the lamp <emits> light": (
        "the/DT/det/lamp lamp/NN/nsubj/gives gives=give/VBZ/ROOT off/RP/prt/gives light/NN/dobj/gives"
    ),
    "the engine <effect_comes_from> the noise": (
        "the/DT/det/noise noise/NN/nsubj/came came=come/VBD/ROOT from/IN/prep/came the/DT/det/engine "
        "engine/NN/pobj/from"
    ),
    "the injury <effect_from> the pain": (
        "the/DT/det/pain pain/NN/ROOT from/IN/prep/pain the/DT/det/injury injury/NN/pobj/from"
    ),
    "the fumes <effect_from> a headache": (
        "Kim/NNP/nsubj/2 got=get/VBD/ROOT a/DT/det/4 headache/NN/dobj/2 from/IN/prep/2 the/DT/det/7 "
        "fumes=fume/NNS/pobj/5"
    ),
    "cholera <dies_of> the king died": "the/DT/det/2 king/NN/nsubj/3 died=die/VBD/ROOT of/IN/prep/3 cholera/NN/pobj/4",
    "hunger <ill_from> weak": (
        "the/DT/det/men men=man/NNS/nsubj/were were=be/VBD/ROOT weak/JJ/acomp/were from/IN/prep/weak "
        "hunger/NN/pobj/from"
    ),
    "drug <x_induced> fever": "drug/NN/npadvmod/3 -/HYPH/punct/3 induced=induce/VBN/amod/4 fever/NN/ROOT",
    "work <x_related> injuries": (
        "work/NN/npadvmod/3 -/HYPH/punct/3 related=relate/VBN/amod/4 injuries=injury/NNS/ROOT"
    ),
    "the virus <responsible_for> the disease": (
        "the/DT/det/virus virus/NN/nsubj/is is=be/VBZ/ROOT responsible/JJ/acomp/is for/IN/prep/responsible "
        "the/DT/det/disease disease/NN/pobj/for"
    ),
    "the drought <attributed_to> the decline": (
        "the/DT/det/decline decline/NN/nsubjpass/attributed is=be/VBZ/auxpass/attributed "
        "attributed=attribute/VBN/ROOT to/IN/prep/attributed the/DT/det/drought drought/NN/pobj/to"
    ),
    "the fog <attributed_to> the crash": (
        "police/NNS/nsubj/blamed blamed=blame/VBD/ROOT the/DT/det/crash crash/NN/dobj/blamed on/IN/prep/blamed "
        "the/DT/det/fog fog/NN/pobj/on"
    ),
    "the earthquake <and_resulting> tsunami": (
        "the/DT/det/earthquake earthquake/NN/ROOT and/CC/cc/earthquake the/DT/det/tsunami "
        "resulting=result/VBG/amod/tsunami tsunami/NN/conj/earthquake"
    ),
    "the crash <suffered_in> the injuries": (
        "the/DT/det/injuries injuries=injury/NNS/ROOT sustained=sustain/VBN/acl/injuries in/IN/prep/sustained "
        "the/DT/det/crash crash/NN/pobj/in"
    ),
    "the ground shakes <caused_when> the waves": (
        "the/DT/det/waves waves=wave/NNS/nsubjpass/caused are=be/VBP/auxpass/caused caused=cause/VBN/ROOT "
        "when/WRB/advmod/shakes the/DT/det/ground ground/NN/nsubj/shakes shakes=shake/VBZ/advcl/caused"
    ),
}
LOOKALIKES = {
    "sender": "a/DT/det/letter letter/NN/ROOT from/IN/prep/letter the/DT/det/bank bank/NN/pobj/from",
    "taken from": (
        "the/DT/det/fan fan/NN/nsubj/removes removes=remove/VBZ/ROOT heat/NN/dobj/removes from/IN/prep/removes "
        "the/DT/det/room room/NN/pobj/from"
    ),
    "place": "the/DT/det/smoke smoke/NN/ROOT from/IN/prep/smoke London/NNP/pobj/from",
    "time": "the/DT/det/man man/NN/nsubj/was was=be/VBD/ROOT blind/JJ/acomp/was from/IN/prep/blind birth/NN/pobj/from",
    "product": "the/DT/det/studio studio/NN/nsubj/produces produces=produce/VBZ/ROOT films=film/NNS/dobj/produces",
    "supply": (
        "the/DT/det/river river/NN/nsubj/is is=be/VBZ/ROOT a/DT/det/source source/NN/attr/is of/IN/prep/source "
        "water/NN/pobj/of"
    ),
    "duty": (
        "the/DT/det/manager manager/NN/nsubj/is is=be/VBZ/ROOT responsible/JJ/acomp/is for/IN/prep/responsible "
        "the/DT/det/budget budget/NN/pobj/for"
    ),
    "author": (
        "the/DT/det/poem poem/NN/nsubjpass/attributed is=be/VBZ/auxpass/attributed attributed=attribute/VBN/ROOT "
        "to/IN/prep/attributed a/DT/det/monk monk/NN/pobj/to"
    ),
    "topic": "work/NN/npadvmod/3 -/HYPH/punct/3 related=relate/VBN/amod/4 books=book/NNS/ROOT",
    "gratitude": (
        "the/DT/det/farmers farmers=farmer/NNS/nsubj/gave gave=give/VBD/ROOT thanks=thank/NNS/dobj/gave "
        "to/IN/dative/gave the/DT/det/gods gods=god/NNS/pobj/to"
    ),
    "angered": "the/DT/det/remark remark/NN/nsubj/provoked provoked=provoke/VBD/ROOT Smith/NNP/dobj/provoked",
    "scheduled": (
        "the/DT/det/train train/NN/nsubj/is is=be/VBZ/ROOT due/JJ/acomp/is to/TO/aux/leave leave/VB/xcomp/due"
    ),
}
TRANSITIVE = "stress/NN/nsubj/2 {}/VBP/ROOT riots=riot/NNS/dobj/2"
INVERTED = "riots=riot/NNS/nsubj/2 {}/VBP/ROOT from/IN/prep/2 stress/NN/pobj/3"
NOUN = "fever/NN/nsubj/2 is=be/VBZ/ROOT a/DT/det/4 {}/NN/attr/2 of/IN/prep/4 flu/NN/pobj/5"


def test_the_paper_has_thirteen_rules_and_each_has_a_tree():
    assert {re.search("<(.*)>", pair)[1] for pair in PAPER} == PAPER_RULES
    assert len(PAPER_RULES) == 13


@pytest.mark.parametrize("pair", PAPER | OTHER_WORDINGS)
def test_each_rule_of_the_paper(pair):
    tree = (PAPER | OTHER_WORDINGS)[pair]
    assert strong_pairs(tree) == strong_pairs(tree, strong_rules="paper") == [pair]


@pytest.mark.parametrize("pair", WIDE)
def test_each_wide_rule(pair):
    assert strong_pairs(WIDE[pair]) == [pair]
    assert strong_pairs(WIDE[pair], strong_rules="paper") == []


@pytest.mark.parametrize(
    "verb", ["trigger", "induce", "provoke", "spark", "prompt", "precipitate", "elicit", "inflict"]
)
def test_each_transitive_verb(verb):
    assert strong_pairs(TRANSITIVE.format(verb)) == [f"stress <{verb}s> riots"]


@pytest.mark.parametrize("verb", ["stem", "arise"])
def test_each_inverted_verb(verb):
    assert strong_pairs(INVERTED.format(verb)) == [f"stress <{verb}s_from> riots"]


@pytest.mark.parametrize("noun", ["consequence", "effect", "symptom", "complication"])
def test_each_noun_for_an_effect(noun):
    assert strong_pairs(NOUN.format(noun)) == [f"flu <{noun}_of> fever"]


@pytest.mark.parametrize("case", LOOKALIKES)
def test_lookalikes_give_no_pair(case):
    assert strong_pairs(LOOKALIKES[case]) == []
