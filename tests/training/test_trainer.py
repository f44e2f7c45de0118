import pytest
import torch
from random_pairs import random_pairs

from causalvec.errors import UserError
from causalvec.training import objectives
from causalvec.training.anchored import AnchoredLearner, AnchorMap, Encoder
from causalvec.training.state import workspace
from causalvec.training.tables import TableLearner
from causalvec.training.trainer import Schedule, prepare_device, train
from causalvec.workflow.config import resolve

SETTINGS, CPU = resolve({"anchored.dimensions": 4})[0], torch.device("cpu")
SCHEDULE = Schedule(epochs=3, batch_size=32, negatives=15, seed=0)


def table_learner(**options):
    torch.manual_seed(0)
    return TableLearner((20, 20), SETTINGS["matching"] | options, objectives.max_matching, objectives.CROSS_ENTROPY)


def anchored_learner():
    non_causal = random_pairs(300, 20, seed=1)
    encoder = Encoder(AnchorMap(torch.randn(20, 6), 8, 10, 0.2), 10, torch.ones(20), torch.full((20,), 0.1))
    return AnchoredLearner(encoder, SETTINGS["anchored"], non_causal)


@pytest.mark.parametrize("make", [table_learner, anchored_learner])
def test_training_that_resumes_ends_where_unbroken_training_does(make, tmp_path):
    pairs = random_pairs(100, 20, seed=0)
    whole, broken, resumed = make(), make(), make()
    losses = train(whole, pairs, SCHEDULE, CPU)
    step = broken.step

    def stop_in_the_last_epoch(progress):
        if progress > 0.8:
            raise KeyboardInterrupt
        step(progress)

    broken.step = stop_in_the_last_epoch
    with pytest.raises(KeyboardInterrupt):
        train(broken, pairs, SCHEDULE, CPU, tmp_path / "state.pt")
    assert train(resumed, pairs, SCHEDULE, CPU, tmp_path / "state.pt") == losses
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict(), rtol=0, atol=0)
    assert train(make(), pairs, SCHEDULE._replace(seed=1), CPU) != losses


def test_a_checkpoint_is_kept_for_the_same_job_and_dropped_for_another(tmp_path):
    def has_checkpoint(stage):
        with pytest.raises(KeyboardInterrupt), workspace(tmp_path / "state", stage, []) as space:
            found = (space.checkpoints / "state.pt").exists()
            (space.checkpoints / "state.pt").touch()
            raise KeyboardInterrupt
        return found

    assert [has_checkpoint(stage) for stage in ("first", "first", "second", "first")] == [False, True, False, False]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_divergence_stops_training():
    with pytest.raises(UserError, match="diverged"):
        train(table_learner(optimiser="sgd", learning_rate=1e9), random_pairs(500, 20, seed=0), SCHEDULE, CPU)


@pytest.mark.parametrize(("device", "granted"), [("cuda", ""), ("auto", "0")])
def test_a_job_that_cannot_use_its_gpu_fails(device, granted, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setenv("SLURM_JOB_GPUS", granted)
    with pytest.raises(UserError, match="meant to train on a GPU"):
        prepare_device(SETTINGS | {"device": device})
    monkeypatch.delenv("SLURM_JOB_GPUS")
    assert prepare_device(SETTINGS) == CPU
