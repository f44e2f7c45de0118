"""The models that the `model` setting can name."""

TITLES = {
    "lookup": "Look-up",
    "vembed": "vEmbed",
    "cembed": "cEmbed",
    "cembed_bi": "cEmbedBi",
    "cembed_bi_noise": "cEmbedBiNoise",
    "pairwise_matching": "Pairwise-Matching",
    "max_matching": "Max-Matching",
    "attentive_matching": "Attentive-Matching",
    "boosted_max_matching": "Boosted Max-Matching",
    "anchors": "Anchors alone",
    "anchored_initial": "Anchored, before boosting",
    "anchored": "Anchored",
}
MODELS = tuple(TITLES)
ANCHORED = ("anchors", "anchored_initial", "anchored")
# Scored by Eq. 1, though the authors ranked their test pairs by cosine.
RANKED_BY_COSINE = ("pairwise_matching", "max_matching", "attentive_matching", "boosted_max_matching")
# The boosted models, and the model that gives each its seeds.
INITIAL_MODEL = {"boosted_max_matching": "max_matching", "anchored": "anchored_initial"}


def initial_model(model: str) -> str:
    return INITIAL_MODEL.get(model, model)
