"""The one place where settings are merged, coerced and checked."""

import difflib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from causalvec.errors import UserError
from causalvec.evaluation.catalogue import PUBLIC_FILES, SETS_OF_LANGUAGE
from causalvec.locations import PIPELINE
from causalvec.model.names import MODELS
from causalvec.settings import Settings
from causalvec.workflow.kinds import Kind, automatic, choice, encoding, flag, number, optional, several, text, whole

_POSITIVE, _SHARE = number(above=True), number(0, 1)
KINDS: dict[str, Kind] = {
    "language": choice("en", "zh"),
    "corpus": several(text),
    "ready_pairs": several(text),
    "results": text,
    "cache": text,
    "wikipedia.wiki": optional(text),
    "wikipedia.date": optional(text),
    "wikipedia.mirror": text,
    "documents.encoding": encoding,
    "documents.id_column": optional(text),
    "documents.text_column": optional(text),
    "documents.max_documents": optional(whole()),
    "documents.shard_megabytes": number(0.001, 64),
    "parser": choice("spacy", "pyltp"),
    "parser_model": optional(text),
    "extraction.strong_rules": choice("wide", "paper"),
    "extraction.terms": several(text),
    "vocabulary.compounds": flag,
    "vocabulary.compound_count": whole(),
    "vocabulary.max_words": whole(),
    "phrases.max_hops": whole(0),
    "phrases.max_words": whole(),
    "phrases.drop_empty_words": flag,
    "model": choice(*MODELS),
    "warm_start": automatic(flag),
    "seed": whole(0),
    "device": choice("auto", "cpu", "cuda"),
    "training_threads": whole(),
    "anchored.anchors": optional(text),
    "anchored.dimensions": whole(),
    "anchored.hidden": whole(),
    "anchored.epochs": automatic(whole()),
    "anchored.learning_rate": _POSITIVE,
    "anchored.dropout": number(0, 0.9),
    "anchored.loose_rule_weight": _SHARE,
    "anchored.non_causal_weight": number(),
    "anchored.reversed_weight": number(),
    "anchored.tendency_weight": _POSITIVE,
    "matching.dimensions": whole(),
    "matching.epochs": whole(),
    "matching.batch_size": automatic(whole()),
    "matching.negatives": whole(),
    "matching.optimiser": choice("adagrad", "sgd"),
    "matching.learning_rate": _POSITIVE,
    "matching.min_count": whole(),
    "matching.focal_alpha": _SHARE,
    "matching.focal_gamma": number(),
    "vembed.dimensions": whole(),
    "vembed.window": whole(),
    "vembed.epochs": whole(),
    "vembed.min_count": whole(),
    "seeds.min_count": automatic(whole()),
    "seeds.min_score": _SHARE,
    "pattern_counts.min_count": automatic(whole()),
    "pattern_weights.balance_classes": flag,
    "pattern_weights.penalty": number(),
    "pattern_weights.min_pair_count": whole(),
    "pattern_weights.max_rows": whole(),
    "patterns.scoring": automatic(choice("affinity", "model")),
    "patterns.min_score": automatic(_SHARE),
    "patterns.include_inhibitory": flag,
    "evaluation.sets": several(choice(*PUBLIC_FILES)),
    "evaluation.folder": optional(text),
    "evaluation.pairs": several(text),
    "evaluation.mirror": text,
    "report.sentences": flag,
}
_SECTIONS = {key.partition(".")[0] for key in KINDS if "." in key}
_SHARED_BY_EXPERIMENTS = ("language", "results", "cache", "evaluation", "report")


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        return yaml.safe_load(path.read_bytes()) or {}
    except (OSError, yaml.YAMLError) as error:
        raise UserError(f"Cannot read {path}: {error}") from None


def read_preset(name: str) -> dict[str, Any]:
    presets = {path.stem: path for path in (PIPELINE / "workflow" / "presets").glob("*.yaml")}
    if name not in presets:
        raise UserError(f"There is no preset '{name}'. The presets are {', '.join(sorted(presets))}.")
    return read_yaml(presets[name])


def merged(*layers: dict[str, Any]) -> dict[str, Any]:
    """Later layers win. A key may be written as a path, as in `seeds.min_count`."""
    result: dict[str, Any] = {}
    for layer in layers:
        for path, value in layer.items():
            key, dot, rest = str(path).partition(".")
            value = {rest: value} if dot else value
            if isinstance(value, dict):
                value = merged(result[key] if isinstance(result.get(key), dict) else {}, value)
            result[key] = value
    return result


def resolve(overrides: dict[str, Any]) -> tuple[Settings, dict[str, Settings]]:
    """The checked settings of the run, and of each of its experiments by name."""
    given = merged(read_yaml(PIPELINE / "config.yaml"), overrides)
    experiments = given.pop("experiments", None) or {}
    if not isinstance(experiments, dict):
        raise UserError("experiments must map each experiment's name to the settings that it changes.")
    return _checked(given), dict(item for name in experiments for item in _experiment(name, experiments[name], given))


def _experiment(name: str, changes: Any, base: dict[str, Any]) -> Iterator[tuple[str, Settings]]:
    if not re.fullmatch(r"\w+", name, re.ASCII) or name in MODELS or not isinstance(changes, dict):
        raise UserError(
            f"experiments.{name}: give a name of letters, digits and _ that no model has, and its settings."
        )
    changes = dict(changes)
    preset = read_preset(changes.pop("preset")) if "preset" in changes else {}
    seeds = _coerced(f"experiments.{name}.repeat", several(whole(0)), changes.pop("repeat", None))
    if shared := [key for key in changes if key in _SHARED_BY_EXPERIMENTS]:
        raise UserError(f"experiments.{name} changes {shared[0]}, which all experiments of a run share.")
    settings = merged(base, preset, changes, {key: base[key] for key in _SHARED_BY_EXPERIMENTS})
    runs = {f"{name}-seed{seed}": {"seed": seed} for seed in seeds} or {name: {}}
    for run, seed in runs.items():
        yield run, _checked(merged(settings, seed), f"experiments.{name}.")


def _checked(given: dict[str, Any], prefix: str = "") -> Settings:
    flat = {}
    for key, value in given.items():
        if key in _SECTIONS and not isinstance(value, dict):
            inside = ", ".join(name for name in KINDS if name.startswith(f"{key}."))
            raise UserError(f"{prefix}{key} is a section, and cannot be {value!r}. Set one of {inside}.")
        is_section = isinstance(value, dict) and value and key not in KINDS
        flat.update({f"{key}.{name}": item for name, item in value.items()} if is_section else {key: value})
    for key in sorted(flat.keys() - KINDS.keys()):
        same_name = [known for known in KINDS if known.endswith("." + key.rpartition(".")[2])]
        near = difflib.get_close_matches(key, KINDS, 1, 0.8) or same_name or difflib.get_close_matches(key, KINDS, 1)
        advice = f"Did you mean {' or '.join(near)}?" if near else "config.yaml lists them all."
        raise UserError(f"There is no setting {prefix}{key}. {advice}")
    settings = merged({key: _coerced(prefix + key, kind, flat.get(key)) for key, kind in KINDS.items()})
    _check_together(settings)
    return settings


def _coerced(key: str, kind: Kind, value: Any) -> Any:
    try:
        return kind(value)
    except ValueError as error:
        raise UserError(f"{key} is {value!r}, but must be {error}.") from None


def _check_together(settings: Settings) -> None:
    language = settings["language"]
    if settings["parser"] == "pyltp" and (language != "zh" or not settings["parser_model"]):
        raise UserError("parser: pyltp needs --language zh, and parser_model set to a folder of LTP 3.4 models.")
    if not (settings["corpus"] or settings["ready_pairs"] or settings["wikipedia"]["wiki"]):
        if language != "en":
            raise UserError("The built-in sample is English. With --language zh, name a corpus or use --preset zhwiki.")
        settings["corpus"] = ["sample"]
    for name in settings["evaluation"]["sets"]:
        if name not in SETS_OF_LANGUAGE[language]:
            raise UserError(f"evaluation.sets has {name}, but those for {language} are {SETS_OF_LANGUAGE[language]}.")
