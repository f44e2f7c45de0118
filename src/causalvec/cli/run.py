"""The run command: check the settings, then hand them to Snakemake."""

import json
import os
import re
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

import yaml

from causalvec.errors import UserError
from causalvec.locations import PIPELINE
from causalvec.workflow.config import KINDS, merged, read_preset, read_yaml
from causalvec.workflow.console import BRIEF, REFUSED, summary_text
from causalvec.workflow.job import FAILURES
from causalvec.workflow.resources import checked_settings

_CORES = re.compile(r"--cores(=.*)?|-c\w*")
_PROFILES = PIPELINE / "workflow" / "profiles"


def run(arguments: Namespace) -> int:
    named = {"corpus": arguments.corpus, "language": arguments.language, "results": arguments.out}
    layers = [*map(read_preset, arguments.preset), *map(read_yaml, arguments.config), *map(_setting, arguments.set)]
    overrides = merged(*layers, {key: value for key, value in named.items() if value})
    passed_on = _with_bundled_profile(arguments.snakemake)
    if any(word.partition("=")[0] in ("--config", "-C", "--configfile", "--configfiles") for word in passed_on):
        raise UserError("Give settings before the --, with --set KEY=VALUE or --config FILE.")
    results = Path(checked_settings(overrides, Path.cwd())[0]["results"])
    # Other options, a dry run above all, are a wish to hear from Snakemake itself.
    brief = not arguments.verbose and all(_CORES.fullmatch(word) for word in passed_on if word.startswith("-"))
    # Cluster jobs read this file too, so it lies with the results and not in a temporary folder.
    results.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=results, prefix=".settings-", suffix=".json") as file:
        json.dump(overrides, file, default=str)
        file.flush()
        command = [sys.executable, "-m", "snakemake", "--snakefile", str(PIPELINE / "Snakefile")]
        command += ["--configfile", file.name, "--workflow-profile", "none", *_default_options()]
        command += ["--quiet", "all"] * brief + ["--cores", "all", *passed_on]
        summary = results / "summary.txt"
        before = summary.exists() and summary.stat().st_mtime_ns
        status = _wait(subprocess.Popen(command, env={**os.environ, BRIEF: "1" * brief}))
    if status not in (0, REFUSED) and brief and not (results / FAILURES).exists():
        raise UserError("A job ended without a message, as when memory or the disk runs out. --verbose shows more.")
    whole_run = all(word.startswith("-") or word == "all" or word.isdecimal() for word in passed_on)
    if not status and brief and whole_run and before and before == summary.stat().st_mtime_ns:
        print("Everything is up to date.", file=sys.stderr)
        print(summary_text(results), file=sys.stderr)
    return status


def _default_options() -> list[str]:
    """The default profile, as options: as a profile, Snakemake would announce it at every run."""
    options = []
    for name, value in read_yaml(_PROFILES / "default" / "config.yaml").items():
        values = [f"{key}={item}" for key, item in value.items()] if isinstance(value, dict) else [str(value)]
        options += [f"--{name}", *values * (value is not True)]
    return options


def _wait(snakemake: subprocess.Popen) -> int:
    try:
        return snakemake.wait()
    except KeyboardInterrupt:  # it has had the signal too, and is stopping its jobs
        snakemake.wait()
        raise UserError("Interrupted. The same command carries on from here.") from None


def _setting(assignment: str) -> dict[str, Any]:
    key, equals, text = assignment.partition("=")
    if not equals:
        raise UserError(f"--set takes KEY.PATH=VALUE, such as seeds.min_count=3, and not '{assignment}'.")
    # Other values stay text, which each setting reads in its own way: a column may be named "no" or "007".
    if text.strip().startswith(("[", "{")) or key not in KINDS:
        try:
            return {key.strip(): yaml.safe_load(text)}
        except yaml.YAMLError:
            raise UserError(f"--set {key}: cannot read '{text}' as a YAML value.") from None
    return {key: text}


def _with_bundled_profile(words: list[str]) -> list[str]:
    """`--profile slurm` means ours, unless the user has a profile of that name."""
    own = [Path(), Path.home() / ".config" / "snakemake", Path("/etc/xdg/snakemake")]
    words = [part for word in words for part in (word.split("=", 1) if word.startswith("--profile=") else [word])]
    for place, word in enumerate(words[1:], 1):
        if (
            words[place - 1] == "--profile"
            and word in ("slurm", "generic")
            and not any((p / word).exists() for p in own)
        ):
            words[place] = str(_PROFILES / word)
    return words
