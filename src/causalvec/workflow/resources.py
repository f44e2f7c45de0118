"""What a run reads from outside its results folder: found, checked and stamped before any job starts."""

import glob
import hashlib
from functools import cache
from pathlib import Path

from causalvec.corpus.sources import Source, find_sources
from causalvec.errors import UserError
from causalvec.evaluation.catalogue import local_sets
from causalvec.fetch.language_models import locate_model, model_version
from causalvec.locations import BUNDLED
from causalvec.settings import Settings
from causalvec.workflow.config import resolve

DEFAULT_PARSERS = {"en": "en_core_web_sm", "zh": "zh_core_web_sm"}
_DEFAULT_ANCHORS = {"en": "en_core_web_lg", "zh": "zh_core_web_md"}
LTP_FILES = ("cws.model", "pos.model", "parser.model")


def checked_settings(overrides: Settings, base: Path) -> tuple[Settings, dict[str, Settings]]:
    """The settings of the run and of its experiments, with relative paths starting from `base`."""
    settings, experiments = resolve(overrides)
    for own in (settings, *experiments.values()):
        _anchor_paths(own, base)
    return settings, experiments


def _anchor_paths(settings: Settings, base: Path) -> None:
    """Make every path absolute, since jobs run inside the results folder, and refuse those that are missing."""

    def absolute(path: str) -> str:
        return str(base / Path(path).expanduser())

    def existing(key: str, path: str) -> str:
        if not Path(absolute(path)).exists():
            raise UserError(f"{key} names {path}, which does not exist.")
        return absolute(path)

    def entry(path: str) -> str:
        if path == "sample" or "://" in path:
            return path
        is_glob = glob.has_magic(path) and not Path(absolute(path)).exists()
        return str(Path(glob.escape(str(base))) / Path(path).expanduser()) if is_glob else absolute(path)

    def model(key: str, name: str) -> str:
        return existing(key, name) if "/" in name or Path(absolute(name)).is_dir() else name

    language, evaluation, anchored = settings["language"], settings["evaluation"], settings["anchored"]
    settings["results"], settings["cache"] = absolute(settings["results"]), absolute(settings["cache"])
    settings["corpus"] = [entry(path) for path in settings["corpus"]]
    settings["ready_pairs"] = [existing("ready_pairs", path) for path in settings["ready_pairs"]]
    evaluation["pairs"] = [existing("evaluation.pairs", path) for path in evaluation["pairs"]]
    evaluation["folder"] = evaluation["folder"] and existing("evaluation.folder", evaluation["folder"])
    settings["parser_model"] = model("parser_model", settings["parser_model"] or DEFAULT_PARSERS[language])
    if anchored["anchors"] != "corpus":
        anchored["anchors"] = model("anchored.anchors", anchored["anchors"] or _DEFAULT_ANCHORS[language])
        locate_model(anchored["anchors"], Path(settings["cache"]))
    if settings["parser"] == "pyltp":
        folder = Path(absolute(settings["parser_model"]))
        if missing := [name for name in LTP_FILES if not (folder / name).is_file()]:
            raise UserError(f"parser_model must be a folder of LTP 3.4 models, but {folder} has no {missing[0]}.")
    parser_version(settings)
    local_sources(settings)


def stamp(*paths: str | Path) -> str:
    """Changes when one of the files does, even for a file with an older date."""
    facts = [(Path(path).name, Path(path).stat().st_size, Path(path).stat().st_mtime_ns) for path in paths]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def parser_version(settings: Settings) -> str:
    if settings["parser"] == "pyltp":
        return stamp(*(Path(settings["parser_model"]) / name for name in LTP_FILES))
    return _model_version(settings["parser_model"], settings["cache"])


def anchors_version(settings: Settings) -> str:
    anchors = settings["anchored"]["anchors"]
    return anchors if anchors == "corpus" else _model_version(anchors, settings["cache"])


def local_sources(settings: Settings) -> dict[str, Source]:
    return _sources(tuple(settings["corpus"]), settings["cache"], settings["results"])


@cache
def _model_version(name: str, cache_folder: str) -> str:
    return model_version(name, Path(cache_folder))


@cache
def _sources(entries: tuple[str, ...], cache_folder: str, results: str) -> dict[str, Source]:
    return find_sources(list(entries), Path(cache_folder), Path(results))


def bundled_version(settings: Settings) -> str | None:
    card = BUNDLED / settings["language"] / "model.json"
    return hashlib.sha256(card.read_bytes()).hexdigest()[:12] if card.exists() else None


def labelled_stamp(settings: Settings) -> str:
    options = settings["evaluation"]
    found = local_sets(Path(options["folder"]), settings["language"]) if options["folder"] else {}
    paths = [Path(path) for files in (*found.values(), options["pairs"]) for path in files]
    return stamp(*(file for path in paths for file in (sorted(path.rglob("*.xml")) if path.is_dir() else [path])))
