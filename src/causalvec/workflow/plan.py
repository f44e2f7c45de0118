"""The runs that a config describes, and where each keeps each stage's results.

A run is one set of settings and one model. Runs that agree on all that leads to a stage share its results, which lie
with the first of them. The main run comes first, so its results lie at the top of the results folder.
"""

import json
from functools import cache, reduce
from operator import getitem
from typing import NamedTuple

from causalvec.model.names import MODELS, initial_model
from causalvec.settings import Settings
from causalvec.workflow.config import merged
from causalvec.workflow.stages import NAMING_SETTINGS, stage_of


class Run(NamedTuple):
    name: str
    family: str  # runs that differ only in their model
    settings: Settings
    root: str


def chosen(settings: Settings, keys: tuple[str, ...]) -> Settings:
    return merged({key: reduce(getitem, key.split("."), settings) for key in keys})


class Plan:
    def __init__(self, settings: Settings, experiments: dict[str, Settings]) -> None:
        self.runs: dict[str, Run] = {}
        self.main = self._add_family("", settings, "{model}")
        self._add_family("-cold", {**settings, "warm_start": False}, "{model}-cold")
        self.experiments = [self._add_family(name, own, name + "-{model}", name) for name, own in experiments.items()]
        # A model that was asked for by name keeps that name, whatever other run is the same.
        self._by_precedence = [
            self.main,
            self.runs[initial_model(settings["model"])],
            *self.experiments,
            *self.runs.values(),
        ]
        self._by_root = {run.root: run for run in self.runs.values()}
        self._by_model = {(run.family, run.settings["model"]): run for run in self.runs.values()}
        self.fingerprint = cache(self._fingerprint)
        self._owner = cache(self._find_owner)

    def _add_family(self, family: str, settings: Settings, naming: str, first_name: str | None = None) -> Run:
        runs: list[Run] = []
        for model in dict.fromkeys([settings["model"], *MODELS]):
            name = first_name if first_name and not runs else naming.format(model=model)
            root = f"experiments/{name}/" if self.runs else ""
            runs.append(self.runs.setdefault(name, Run(name, family, {**settings, "model": model}, root)))
        return runs[0]

    def at(self, root: str) -> Run:
        return self._by_root[root]

    def relative(self, run: Run, model: str) -> Run:
        return self._by_model[run.family, model or run.settings["model"]]

    def compared(self) -> dict[str, Run]:
        """Every model, with no warm start."""
        return {model: self._by_model["-cold", model] for model in MODELS}

    def owner(self, rule: str, run: Run) -> Run:
        return self._owner(rule, self.fingerprint(rule, run.name))

    def _find_owner(self, rule: str, fingerprint: int) -> Run:
        return next(run for run in self._by_precedence if self.fingerprint(rule, run.name) == fingerprint)

    def _fingerprint(self, rule: str, name: str) -> int:
        run = self.runs[name]
        stage = stage_of(rule, run.settings)
        earlier = [followed.partition(":") for followed in stage.follows]
        upstream = [self.fingerprint(before, self.relative(run, model).name) for before, _, model in earlier]
        own = chosen(run.settings, (*stage.settings, *NAMING_SETTINGS.get(rule, ())))
        return hash((json.dumps(own, sort_keys=True), *upstream))
