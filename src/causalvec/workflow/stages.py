"""For each rule: the function that it calls, the settings that it may read, and the rules that it follows."""

from typing import NamedTuple

from causalvec.model.names import ANCHORED, INITIAL_MODEL, initial_model
from causalvec.settings import Settings

OWN = ""  # as a model's name in `follows`: the model of the same run


class Stage(NamedTuple):
    function: str
    settings: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()  # "train:NAME" is the training of that model


_PHRASES = ("language", "phrases")
_TRAINING = (*_PHRASES, "model", "seed", "device", "training_threads")

STAGES = {
    "resolve_export": Stage("fetch.wikimedia:resolve_export", ("wikipedia",)),
    "download": Stage("corpus.stage:download_source"),
    "fetch_model": Stage("fetch.stage:fetch_language_model"),
    "set_up_ltp": Stage("fetch.stage:set_up_ltp", ("parser",), ("parse",)),
    "cut": Stage("corpus.stage:cut", ("language", "documents"), ("resolve_export",)),
    "list_shards": Stage("corpus.stage:list_shards", ("language",), ("cut",)),
    "parse": Stage("parsing.stage:parse_shard", ("language", "parser"), ("cut",)),
    "extract": Stage("extraction.stage:extract_shard", ("language", "extraction"), ("parse",)),
    "read_ready_pairs": Stage(
        "extraction.ready_pairs:read_pairs", ("language", "parser", "extraction", "documents.encoding"), ("extract",)
    ),
    "build_vocabulary": Stage(
        "pairs.vocabulary:build_vocabulary", ("language", "vocabulary", "extraction.terms"), ("extract",)
    ),
    "encode": Stage("pairs.encoding:encode_strong_pairs", (), ("build_vocabulary",)),
    "invert": Stage("pairs.encoding:invert_triples", (), ("build_vocabulary",)),
    "count_strong_links": Stage("pairs.links:count_links", _PHRASES, ("encode",)),
    "choose_start": Stage("training.start:choose_start", ("language", "warm_start"), ("encode",)),
    "find_anchors": Stage("training.anchors:find_anchors", ("language", "anchored.anchors"), ("choose_start",)),
    "find_seeds": Stage("boosting.seeds:find_seeds", (*_PHRASES, "seeds"), ("encode",)),
    "count_patterns": Stage("boosting.counts:count_patterns", (*_PHRASES, "pattern_counts"), ("invert",)),
    "weigh_patterns": Stage("boosting.weights:weigh_patterns", ("pattern_weights",), ("count_patterns", "find_seeds")),
    "score_patterns": Stage("boosting.scores:score_patterns", (*_PHRASES, "patterns"), ("weigh_patterns",)),
    "merge": Stage("boosting.merge:merge_pairs", (), ("score_patterns",)),
    "count_links": Stage("pairs.links:count_links", _PHRASES, ("merge",)),
    "train": Stage("training.stage:train_matching", (*_TRAINING, "matching"), ("count_strong_links",)),
    "collect_statements": Stage("evidence.statements:collect_statements", _PHRASES, ("score_patterns",)),
    "fetch_labelled_sets": Stage("evaluation.fetch:fetch_sets", ("language", "evaluation", "documents.encoding")),
    "evaluate": Stage("evaluation.stage:evaluate", ("language", "parser", "documents.encoding"), (f"train:{OWN}",)),
    "collect_metrics": Stage("evaluation.collect:collect_metrics"),
    "rerank": Stage("evaluation.reranking:rerank"),
    "tabulate": Stage("evaluation.table:write_comparison", ("language",)),
    "compress": Stage("model.bundle:compress"),
    "write_report": Stage("report.stage:write_report", ("language", "report")),
}
# New code never reruns these, since all that follows would run again too. Marking their outputs as ancient is no way
# round that: Snakemake then overlooks changed params in the rules that follow.
FETCHING = ("resolve_export", "download", "fetch_model", "set_up_ltp")
# Settings that decide a stage's result but stay out of its params, where a stamp of what they name stands for them.
NAMING_SETTINGS = {"cut": ("corpus", "ready_pairs"), "parse": ("parser_model",)}


def stage_of(rule: str, settings: Settings) -> Stage:
    """Some stages depend on which model is being made."""
    stage, model = STAGES[rule], settings["model"]
    if rule == "find_seeds":
        return stage._replace(follows=(f"train:{initial_model(model)}",))
    if rule == "find_anchors" and settings["anchored"]["anchors"] == "corpus":
        return stage._replace(follows=(*stage.follows, "train:vembed"))
    if rule != "train":
        return stage
    if model == "vembed":
        stage = Stage("training.vembed:train_vembed", ("language", "model", "seed", "vembed"), stage.follows)
    elif model == "lookup":
        stage = Stage("training.lookup:build_lookup", ("language", "model"), stage.follows)
    elif model in ANCHORED:
        follows = (*stage.follows, "find_anchors", "invert")
        stage = Stage("training.anchored_stage:train_anchored", (*_TRAINING, "anchored", "extraction.terms"), follows)
    return stage._replace(follows=(*stage.follows, "count_links")) if model in INITIAL_MODEL else stage
