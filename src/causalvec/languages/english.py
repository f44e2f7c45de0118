"""English word lists."""

from causalvec.languages.lexicon import Lexicon, words

_LIGHT_NOUNS = words(
    """amount array bit case couple deal degree dozen form handful host hundred kind level lot majority million
    multitude number one percent plenty range sense series set sort spate string thousand type variety"""
)

# Nouns that name what something else brings about: "pain from X" states a cause, and "a letter from X" does not.
AFFLICTIONS = words(
    """abrasion ache acne addiction agony allergy anemia anger anguish anxiety asthma backache blackout bleeding
    blindness blister breakdown bruise bruising burn burnout cancer casualty chaos complication concussion confusion
    congestion constipation contamination corrosion cough cramp damage deafness death dehydration delay dent
    depression destruction devastation diarrhea diarrhoea disability discomfort disease disorder disruption
    distortion distress disturbance dizziness embarrassment erosion exhaustion fatality fatigue fear fever flood
    flooding fracture frustration grief hangover hardship harm headache hemorrhage hypothermia illness impairment
    inconvenience infection inflammation injury insomnia interference intoxication irritation itch itching lesion
    loss malnutrition migraine misery morbidity mortality nausea outage outrage pain panic paralysis pneumonia
    poisoning pollution rash sadness scar scarring seizure shame shock sickness sore soreness starvation strain
    stress suffering sunburn swelling symptom tension tiredness toxicity trauma ulcer vomiting weakness worry
    wound"""
)
EMANATIONS = words(
    """aroma ash blast debris drag dust echo effect emission excitement exhaust fallout flame flash friction fume
    glare glow heat hum joy laughter light noise odor odour pleasure pressure radiation rainfall ripple roar runoff
    satisfaction scent shadow shockwave smell smog smoke soot sound spark stain steam stench surge swell thrill
    turbulence vapor vapour vibration warmth wave"""
)

ENGLISH = Lexicon(
    space=" ",
    content_pos=words("NOUN PROPN VERB ADJ ADV"),
    copulas=words("be become remain"),
    undergoing_verbs=words(""),
    relative_pronouns=words("which that who whom"),
    agent_prepositions=words(""),
    close_prepositions=words("of as like include"),
    idioms=words("give_rise give_way"),
    light_nouns=_LIGHT_NOUNS,
    negators=words("not never no neither nor none nothing hardly scarcely rarely seldom without"),
    additives=words("only just merely"),
    denying_governors=words("fail unlikely unable deny disprove refute doubt cease myth misconception unclear unknown"),
    question_words=words("whether"),
    hedges=words("may might could would perhaps possibly probably likely potentially allegedly reportedly if maybe"),
    hedging_governors=words(
        "think believe suspect suggest seem appear likely possible probable speculate hypothesize claim allege say"
    ),
    inhibitory_verbs=words(
        """abate allay alleviate ameliorate attenuate avert avoid ban block calm cancel_out combat constrain counter
        counteract curb cure curtail cut cut_down cut_off dampen decrease delay deter diminish discourage dispel ease
        eliminate end eradicate extinguish forbid forestall halt hamper heal hinder impede inhibit lessen limit lower
        minimise minimize mitigate moderate negate neutralise neutralize obstruct offset overcome preclude prevent
        prohibit protect protect_against protect_from quell reduce relieve remedy repress resolve restrain restrict
        reverse slow slow_down solve soothe stall stem stifle stop suppress temper thwart treat"""
    ),
    empty_words=_LIGHT_NOUNS
    | words(
        """a about after again all almost already also although always am an and another any anyone anything are
        around as at away back be because been before being both but by can certain could did different do does due
        each early eg either else enough especially etc even eventually ever every everyone everything few first
        for former from further get had has have he her here hers herself him himself his how however i ie if in
        include instead into is it its itself just last late later latter least less many may me might more most
        mostly much must my myself next no nor not now of off often on once only onto or other our out over own
        particular particularly per possible quite rather really s same second several shall she should similar since
        so some someone something sometimes soon still subsequent such t than that the their them themselves then
        there therefore these they thing third this those though through thus to too under until up upon us usually
        various very was we well were what when where whether which while who whom whose why will with would yet you
        your"""
    ),
    degree_words=words(
        """additional big complete considerable constant continued continuous dramatic enormous excessive extensive
        extreme frequent gradual great greater high higher huge increased increasing intense large larger little major
        massive mild minimal minor moderate new numerous overall partial permanent rapid serious severe sharp
        significant slight small steep strong substantial sudden temporary total tremendous widespread"""
    ),
    loose_rules=words("as_a_result_of because because_of created_by dies_of due_to owing_to reason_for thanks_to"),
    vague_words=words(
        """action activity area aspect cause change circumstance condition consequence day effect event example fact
        factor incident increase issue matter month outcome part people period person phenomenon problem process
        reason result situation time use way week year"""
    ),
)
