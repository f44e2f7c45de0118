"""The workflow on a real one-node Slurm. `make test-slurm` starts one."""

import subprocess
import time

import planted
import pytest
from running import COMMAND, causalvec, contents, sets

pytestmark = pytest.mark.slurm
# This Slurm keeps no accounts, so the queue is asked directly, and often.
_ON_SLURM = ["--", "--profile=slurm", "--slurm-status-command=squeue", "--slurm-init-seconds-before-status-checks=2"]


def running_job(rule):
    queue = subprocess.check_output(["squeue", "--noheader", "--states=RUNNING", "--format=%i %k"], text=True)
    return next((line.split()[0] for line in queue.splitlines() if f"rule_{rule}" in line), None)


def test_a_cancelled_job_is_retried_with_more_memory_and_the_results_equal_a_local_run_s(tmp_path):
    planted.write_project(tmp_path)
    causalvec("run", "corpus", "--out", "local", cwd=tmp_path)
    with (tmp_path / "said.txt").open("w") as said:
        run = subprocess.Popen([*COMMAND, "run", "corpus", *_ON_SLURM], cwd=tmp_path, stdout=said, stderr=said)
        while not (job := running_job("parse")):
            assert run.poll() is None, (tmp_path / "said.txt").read_text()
            time.sleep(0.2)
        subprocess.run(["scancel", job], check=True)
        assert run.wait() == 0, (tmp_path / "said.txt").read_text()[-4000:]
    log = (tmp_path / "said.txt").read_text()
    assert "CANCELLED" in log and "mem_mb=4000" in log.partition("CANCELLED")[2].partition("rule parse")[2][:1000]
    for name in ("models/anchored", "weighted_pairs", "parses"):
        assert contents(tmp_path / "results" / name) == contents(tmp_path / "local" / name)


def test_a_job_that_is_given_a_gpu_and_cannot_use_it_fails(tmp_path):
    if pytest.importorskip("torch").cuda.is_available():
        pytest.skip("this machine's GPU works")
    planted.write_project(tmp_path)
    options = ["run", "corpus", *sets(model="max_matching", device="cuda")]
    causalvec(*options, "--", "strong_links.parquet", cwd=tmp_path)
    said = causalvec(*options, *_ON_SLURM, "--retries", "0", "--", "models", cwd=tmp_path, succeeds=False).stderr
    assert "gpu=1" in said and "meant to train on a GPU" in said
    assert not (tmp_path / "results" / "models" / "max_matching").exists()
