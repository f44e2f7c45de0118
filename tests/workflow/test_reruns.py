"""A change reruns what depends on it, and nothing else."""

import json
import multiprocessing
import re
import shutil
from concurrent.futures import ProcessPoolExecutor

import pytest
from running import dry_run

from causalvec.locations import PIPELINE
from causalvec.workflow.config import KINDS, merged, read_yaml, resolve

# Each job of the finished run, and those that read what it writes. The `paper` experiment's own tables are left out.
READERS = {
    "cut": "list_shards",
    "list_shards": "build_vocabulary",
    "parse": "extract train:skipgram",
    "extract": "build_vocabulary",
    "build_vocabulary": "encode invert",
    "encode": "choose_start count_strong_links",
    "invert": "count_patterns train:anchored_initial",
    "choose_start": "find_anchors",
    "find_anchors": "train:anchored_initial",
    "count_strong_links": "train:anchored_initial train:skipgram",
    "train:anchored_initial": "find_seeds evaluate:anchored_initial",
    "find_seeds": "weigh_patterns",
    "count_patterns": "weigh_patterns",
    "weigh_patterns": "score_patterns",
    "score_patterns": "merge collect_statements",
    "merge": "count_links",
    "count_links": "train:anchored",
    "train:anchored": "evaluate:anchored",
    "train:skipgram": "evaluate:skipgram",
    "fetch_labelled_sets": "evaluate:anchored evaluate:anchored_initial evaluate:skipgram",
    **{f"evaluate:{model}": "collect_metrics" for model in ("anchored", "anchored_initial", "skipgram")},
    "collect_statements": "write_report",
    "collect_metrics": "write_report",
    "write_report": "",
}
_PHRASES = "count_strong_links count_patterns"
# For each setting: another value, and the first jobs that it reruns. "paper" is the training of that experiment.
CHANGES = {
    "language": ("zh", "cut"),
    "corpus": (["corpus/notes.jsonl"], "list_shards"),
    "ready_pairs": (["labels.csv"], "list_shards"),
    "results": ("ELSEWHERE", "cut"),
    "cache": ("another cache", ""),
    "wikipedia.wiki": ("simplewiki", "resolve_export"),
    "wikipedia.date": ("2026-01-01", ""),
    "wikipedia.mirror": ("http://127.0.0.1:9", ""),
    "documents.encoding": ("cp1252", "cut"),
    "documents.id_column": ("text", "cut"),
    "documents.text_column": ("id", "cut"),
    "documents.max_documents": (5, "cut"),
    "documents.shard_megabytes": (1, "cut"),
    "parser": ("pyltp", "refused"),
    "parser_model": ("en_core_web_md", "parse"),
    "extraction.strong_rules": ("paper", "extract"),
    "extraction.terms": (["wet road"], "extract"),
    "vocabulary.compounds": (False, "build_vocabulary"),
    "vocabulary.compound_count": (9, "build_vocabulary"),
    "vocabulary.max_words": (99, "build_vocabulary"),
    "phrases.max_hops": (2, _PHRASES),
    "phrases.max_words": (9, _PHRASES),
    "phrases.drop_empty_words": (False, _PHRASES),
    "model": ("anchored_initial", "collect_metrics"),
    "warm_start": (True, "choose_start"),
    "seed": (1, "train:anchored_initial train:skipgram paper"),
    "device": ("cpu", "train:anchored_initial paper"),
    "training_threads": (2, "train:anchored_initial paper"),
    "anchored.anchors": ("en_core_web_md", "find_anchors"),
    **dict.fromkeys(
        [key for key in KINDS if re.match(r"anchored\.(?!anchors)", key)], (None, "train:anchored_initial")
    ),
    **dict.fromkeys([key for key in KINDS if key.startswith("matching.")], (None, "paper")),
    "matching.optimiser": ("sgd", "paper"),
    **dict.fromkeys([key for key in KINDS if key.startswith("vembed.")], (None, "train:skipgram")),
    "seeds.min_count": (7, "find_seeds"),
    "seeds.min_score": (0.7, "find_seeds"),
    "pattern_counts.min_count": (7, "count_patterns"),
    "pattern_weights.balance_classes": (False, "weigh_patterns"),
    "pattern_weights.penalty": (0.1, "weigh_patterns"),
    "pattern_weights.min_pair_count": (7, "weigh_patterns"),
    "pattern_weights.max_rows": (7, "weigh_patterns"),
    "patterns.scoring": ("affinity", "score_patterns"),
    "patterns.min_score": (0.7, "score_patterns"),
    "patterns.include_inhibitory": (True, "score_patterns"),
    "evaluation.sets": (["copa"], "fetch_labelled_sets"),
    "evaluation.folder": (".", "fetch_labelled_sets"),
    "evaluation.pairs": ([], "fetch_labelled_sets"),
    "evaluation.mirror": ("http://127.0.0.1:9", "fetch_labelled_sets"),
    "report.sentences": (False, "write_report"),
}


def following(jobs):
    return {later for job in jobs for later in {job} | following(READERS.get(job, "").split())}


def jobs_in(said):
    if "Error: parser" in said:
        return {"refused"}
    assert "Nothing to be done" in said or "This was a dry-run" in said, said
    jobs = set()
    for rule, output in re.findall(
        r"^(?:local)?(?:rule|checkpoint) (\w+):\n(?:    input: .*\n)?    output: (.*)", said, re.M
    ):
        name = f"{rule}:{output.partition('/')[2]}" if rule in ("train", "evaluate") else rule
        if not output.startswith("experiments/paper") and name not in ("evaluate:paper", "fetch_model"):
            jobs.add("paper" if name.startswith("train:paper") else name)
    return jobs


@pytest.fixture
def would_run(finished, copy_of_finished, tmp_path):
    """The jobs that Snakemake would run. Each dry run is forked from a process that has imported it already."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["snakemake.cli", "snakemake.workflow", "snakemake.dag"])

    def ask(change, pipeline=PIPELINE):
        settings = merged(read_yaml(finished / "settings.yaml"), {"results": str(copy_of_finished)}, change)
        (tmp_path / "settings.json").write_text(json.dumps(settings).replace("ELSEWHERE", str(tmp_path / "new")))
        with ProcessPoolExecutor(1, context) as fresh:
            return jobs_in(fresh.submit(dry_run, finished, tmp_path / "settings.json", pipeline).result())

    return ask


def test_every_setting_is_known_and_has_a_comment():
    lines = [line for line in (PIPELINE / "config.yaml").read_text(encoding="utf-8").splitlines() if ": " in line]
    defaults = read_yaml(PIPELINE / "config.yaml")
    keys = {
        f"{key}.{inner}" if inner else key
        for key, v in defaults.items()
        for inner in (v if isinstance(v, dict) else [""])
    }
    assert keys == KINDS.keys() == CHANGES.keys() and all("# " in line for line in lines)


def test_each_setting_reruns_its_stage_and_what_follows(would_run):
    assert would_run({}) == set()
    defaults, wrong = resolve({})[0], {}
    for key, (value, first) in CHANGES.items():
        if value is None:
            default = defaults[key.partition(".")[0]][key.partition(".")[2]]
            value = 3 if default == "auto" else default + 1 if isinstance(default, int) else default / 2
        found, expected = would_run({key: value}), following(first.split())
        if expected & {
            "cut",
            "list_shards",
            "resolve_export",
        }:  # what follows a checkpoint is known only once it has run
            found, expected = found & {"cut", "resolve_export", first}, {first}
            found -= {"cut"} if first == "resolve_export" else set()
        elif "paper" in expected:
            expected |= following(["collect_metrics"])
        else:
            found -= {"paper"} if expected else set()
        if found != expected:
            wrong[key] = {"needless": found - expected, "missing": expected - found}
    assert not wrong


def test_changing_code_reruns_its_stage_and_reinstalling_reruns_nothing(would_run, tmp_path):
    installed = tmp_path / "installed"
    for name in ("src", "workflow", "envs"):
        shutil.copytree(PIPELINE / name, installed / name, copy_function=shutil.copy)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(PIPELINE / name, installed)
    assert would_run({}, installed) == set()
    for module, first in (
        ("report/page.css", "write_report"),
        ("boosting/merge.py", "merge"),
        ("languages/english.py", "extract"),
    ):
        with (installed / "src" / "causalvec" / module).open("a") as file:
            file.write("\n")
        assert would_run({}, installed) - {"paper"} == following([first])


@pytest.mark.parametrize("deleted", ["shards.json", "manifests/*.json", "documents/*.parquet"])
def test_a_deleted_list_or_shard_is_made_again(would_run, copy_of_finished, deleted):
    next(copy_of_finished.glob(deleted)).unlink()
    assert "list_shards" in would_run({})
