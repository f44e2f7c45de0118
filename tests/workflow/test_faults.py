"""However a run is cut short, the same command finishes it with the same results."""

import os
import resource
import signal
import subprocess
import time

from running import COMMAND, causalvec, contents

_STAGES = [
    "logs/cut/*.log",
    "logs/parse/*.log",
    "logs/invert.log",
    ".training/anchored_initial/*/*.pt",
    "logs/merge.log",
]


def _fill_disk():
    """Files stop growing at this size, as they do on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (3_000_000, 3_000_000))


def test_a_run_killed_at_each_stage_and_then_out_of_space_finishes_with_the_same_model(finished, tmp_path):
    results = tmp_path / "results"
    arguments = ["run", "corpus", "--out", str(results), "--set=extraction.terms=pilot light", "--", "--cores", "1"]
    for sign in _STAGES:
        run = subprocess.Popen([*COMMAND, *arguments], cwd=finished, stderr=subprocess.DEVNULL, start_new_session=True)
        while not any(results.glob(sign)):
            assert run.poll() is None, f"the run ended before {sign}"
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGKILL)
        run.wait()
        if sign == "logs/merge.log":
            assert "Resuming after epoch" in (results / "logs" / "train" / "anchored_initial.log").read_text()

    assert "disk is full" in causalvec(*arguments, cwd=finished, succeeds=False, preexec_fn=_fill_disk).stderr
    assert not (results / "models" / "anchored").exists()
    causalvec(*arguments, cwd=finished)

    for name in ("models/anchored", "weighted_pairs", "parses"):
        assert contents(results / name) == contents(finished / "results" / name)
    assert not [*results.rglob("*.partial"), *results.rglob("*.scratch")]
