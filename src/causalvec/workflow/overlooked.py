"""Work that Snakemake would not see: while a checkpoint's output is missing, what follows passes for up to date."""

from collections.abc import Iterator
from pathlib import Path

from causalvec.corpus.sources import wikimedia_sources
from causalvec.files import read_json
from causalvec.workflow.plan import Plan, Run
from causalvec.workflow.resources import local_sources


def overlooked_files(plan: Plan, fetching: bool) -> set[str]:
    """The files to force, from the results folder."""
    results = Path(plan.main.settings["results"])
    owners = {plan.owner("cut", run).name for run in (plan.main, *plan.experiments)}
    files = {file for name in owners for file in _unlisted(plan.runs[name], plan, results)}
    sets = results / "labelled_sets.json"
    return files | {sets.name} if fetching and sets.exists() and read_json(sets)["incomplete"] else files


def _unlisted(run: Run, plan: Plan, results: Path) -> Iterator[str]:
    root, listing = results / run.root, f"{run.root}shards.json"
    if not (root / "manifests").exists() and not (results / listing).exists():
        return  # a first run overlooks nothing
    names, export = list(local_sources(run.settings)), results / plan.owner("resolve_export", run).root / "export.json"
    if wiki := run.settings["wikipedia"]["wiki"]:
        names += wikimedia_sources(export, Path(run.settings["cache"])) if export.exists() else []
    if not (results / listing).exists() or (wiki and not export.exists()):
        yield listing
    left = run.settings["documents"]["max_documents"] or float("inf")
    for name in names:
        manifest = f"{run.root}manifests/{name}.json"
        if not (results / manifest).exists():
            yield listing
            return
        cut = read_json(results / manifest)
        # Shards are no declared output, so a deleted one is not missed either.
        if not all((root / "documents" / f"{shard['name']}.parquet").exists() for shard in cut["shards"]):
            yield from (manifest, listing)
        if (left := left - cut["documents"]) <= 0:
            return
