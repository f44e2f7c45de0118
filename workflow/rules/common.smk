# Settings, and the functions that give every rule its params and paths.

import json
import os
import shlex
import sys
from functools import reduce
from operator import getitem
from pathlib import Path

if Path(workflow.basedir, "src").is_dir():  # a checkout runs its own code, installed or not
    sys.path.insert(0, str(Path(workflow.basedir, "src")))

from causalvec.corpus.sources import wikimedia_sources
from causalvec.errors import UserError
from causalvec.files import read_json
from causalvec.model.names import ANCHORED, INITIAL_MODEL, initial_model
from causalvec.workflow import resources as outside
from causalvec.workflow.code import code_hash
from causalvec.workflow.console import REFUSED, Console
from causalvec.workflow.plan import Plan, chosen
from causalvec.workflow.stages import FETCHING, stage_of

# A cluster job loads the workflow again from inside the results folder, so it is told where relative paths start.
if workflow.is_main_process:
    os.environ.update(CAUSALVEC_BASE=os.getcwd())
try:
    SETTINGS, EXPERIMENTS = outside.checked_settings(config, Path(os.environ.get("CAUSALVEC_BASE", Path.cwd())))
    console = Console(Path(SETTINGS["results"]))
    if workflow.is_main_process:
        console.claim()
        console.forget_incomplete(fetching="fetch" in sys.argv)
except UserError as error:
    print(f"Error: {error}", file=sys.stderr)
    sys.exit(REFUSED)

PLAN = Plan(SETTINGS, EXPERIMENTS)
ENVIRONMENT = "../../envs/causalvec.yaml"
# --directory says where relative paths start, and must not also stand in for the results folder.
workflow.overwrite_workdir = None

# The interpreter and the script stay out of the command's text, so that reinstalling reruns nothing.
_python = (
    f'"${{{{CONDA_PREFIX}}}}/bin/python"'
    if workflow.deployment_settings.deployment_method
    else shlex.quote(sys.executable)
)
_script = shlex.quote(str(Path(workflow.basedir, "workflow", "scripts", "job.py")))
shell.prefix(f'set -euo pipefail; job() {{{{ {_python} {_script} "$@"; }}}}; ')
JOB = "job {params.stage:q} {params.arguments:q} {log:q}"


wildcard_constraints:
    root="(?:experiments/[\\w-]+/)?",
    run="[\\w-]+",
    source="[\\w-]+",
    shard="[0-9a-f]+",


def run_of(wildcards):
    if "run" in wildcards.keys():
        return PLAN.runs[wildcards.run]
    return PLAN.at(wildcards.get("root", ""))


def setting(*keys):
    return lambda wildcards: reduce(getitem, keys, run_of(wildcards).settings)


def stage(rule, **stamps):
    """A rule's one compared param: the settings that it reads, stamps of what they name, and its code's hash."""

    def param(wildcards):
        settings = run_of(wildcards).settings
        declared = stage_of(rule, settings)
        own = chosen(settings, declared.settings) | {name: stamp(wildcards) for name, stamp in stamps.items()}
        source = declared.function.partition(":")[0]
        code = "" if rule in FETCHING else code_hash(source)
        return json.dumps({"function": declared.function, "settings": own, "code": code}, sort_keys=True)

    return param


def arguments(**extras):
    """Paths, and whatever else decides no result. Snakemake does not compare a param that reads `input`."""

    def param(wildcards, input, output, threads):
        files = {name: paths for name, paths in [*input.items(), *output.items()] if name != "after"}
        given = {name: extra(wildcards) for name, extra in extras.items()}
        return json.dumps({**dict(wildcards.items()), **files, **given, "threads": threads, "cache": SETTINGS["cache"]})

    return param


def path_of(rule, path, run):
    """A result lies with the first run that shares it."""
    return PLAN.owner(rule, run).root + path


def made_by(rule, path):
    return lambda wildcards: path_of(rule, path.format(**wildcards), run_of(wildcards))


def model_name(run, model=""):
    return PLAN.owner("train", PLAN.relative(run, model)).name


def model_folder(run, model=""):
    return f"models/{model_name(run, model)}"


def initial_model_folder(wildcards):
    run = run_of(wildcards)
    return model_folder(run, initial_model(run.settings["model"]))
