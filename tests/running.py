"""Running the real command and the real workflow."""

import contextlib
import io
import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "causalvec"]


def causalvec(*arguments, cwd, succeeds=True, **options):
    done = subprocess.run([*COMMAND, *map(str, arguments)], cwd=cwd, capture_output=True, encoding="utf-8", **options)
    assert (done.returncode == 0) == succeeds, done.stderr[-4000:]
    return done


def rows(*arguments, cwd):
    return [json.loads(line) for line in causalvec(*arguments, "--json", cwd=cwd).stdout.splitlines()]


def sets(**settings):
    """--set options; a double underscore in a name stands for a dot."""
    return [f"--set={key.replace('__', '.')}={value}" for key, value in settings.items()]


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def dry_run(folder, settings, pipeline):
    """What Snakemake says that it would do. It changes the process, so call it in one of its own."""
    from snakemake.cli import main

    os.chdir(folder)
    said = io.StringIO()
    arguments = ["--snakefile", pipeline / "Snakefile", "--configfile", settings, "--cores", 2, "--dry-run"]
    arguments += ["--workflow-profile", pipeline / "workflow" / "profiles" / "default"]
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said), contextlib.suppress(SystemExit):
        main(list(map(str, arguments)))
    return said.getvalue()
