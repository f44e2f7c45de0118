# The inputs of rules that depend on the corpus or the model.


def all_sources(run):
    sources = outside.local_sources(run.settings)
    if not run.settings["wikipedia"]["wiki"]:
        return sources
    listing = checkpoints.resolve_export.get(root=PLAN.owner("resolve_export", run).root).output.listing
    return sources | wikimedia_sources(Path(listing), Path(SETTINGS["cache"]))


def source_limits(run):
    """Each source's name and how many documents it may give. A pilot run takes sources in turn until it has enough."""
    left = run.settings["documents"]["max_documents"]
    for name in all_sources(run):
        yield name, left
        if left is not None:
            left -= read_json(Path(checkpoints.cut.get(root=run.root, source=name).output.manifest))["documents"]
            if left <= 0:
                return


def manifests_of(run):
    return [f"{run.root}manifests/{name}.json" for name, _ in source_limits(run)]


def manifests(wildcards):
    return manifests_of(run_of(wildcards))


def corpus_lists(wildcards):
    """Every target asks for these: while a checkpoint's output is missing, what follows it passes for up to date."""
    owners = {run.root: run for run in (PLAN.owner("cut", run) for run in (PLAN.main, *PLAN.experiments))}
    return [path for root, run in owners.items() for path in (*manifests_of(run), f"{root}shards.json")]


def source_limit(wildcards):
    return next(limit for name, limit in source_limits(run_of(wildcards)) if name == wildcards.source)


def source_stamp(wildcards):
    return all_sources(run_of(wildcards))[wildcards.source].stamp


def source_download(wildcards):
    remote = all_sources(run_of(wildcards))[wildcards.source].url
    return [f"{wildcards.root}fetched/source-{wildcards.source}"] if remote else []


def cutting_threads(wildcards):
    """Only a large dump has enough cleaning to share out."""
    source = outside.local_sources(run_of(wildcards).settings).get(wildcards.source)
    large = not source or source.url or source.files[0].stat().st_size > 1e8
    return 4 if large else 1


def runs_of_corpus(wildcards):
    return {run.name: run.root for run in PLAN.runs.values() if PLAN.owner("cut", run) is run_of(wildcards)}


def shard_paths(run, rule, folder, listed="tables"):
    shards = checkpoints.list_shards.get(root=PLAN.owner("list_shards", run).root).output.shards
    place = path_of(rule, folder, run)
    return [f"{place}/{name}.parquet" for name in read_json(Path(shards))[listed]]


def each_shard(rule, folder, listed="tables"):
    return lambda wildcards: shard_paths(run_of(wildcards), rule, folder, listed)


def parser_files(wildcards):
    run = run_of(wildcards)
    if run.settings["parser"] == "pyltp":
        return [path_of("set_up_ltp", "fetched/pyltp", run)]
    return named_model(run.settings["parser_model"])


def named_model(name):
    return [] if name == "corpus" or Path(name).is_absolute() else [f"fetched/model-{name}"]


def parser_version(wildcards):
    return outside.parser_version(run_of(wildcards).settings)


def everything_to_fetch(wildcards):
    files = ["labelled_sets.json"]
    for run in (PLAN.main, *PLAN.experiments):
        owner = PLAN.owner("cut", run)
        sources = all_sources(owner)
        # What a pilot run reads is known only once its sources are cut.
        pilot = run.settings["documents"]["max_documents"]
        files += (
            [f"{owner.root}shards.json"]
            if pilot
            else [f"{owner.root}fetched/source-{name}" for name in sources if sources[name].url]
        )
        files += parser_files({"root": run.root})
        files += named_model(run.settings["anchored"]["anchors"]) if run.settings["model"] in ANCHORED else []
    return files


def training_inputs(wildcards):
    run = run_of(wildcards)
    model = run.settings["model"]
    boosted = model in INITIAL_MODEL
    inputs = {
        "vocabulary": path_of("build_vocabulary", "vocabulary.parquet", run),
        "forms": path_of("build_vocabulary", "forms.parquet", run),
        "shards": path_of("list_shards", "shards.json", run),
        "pairs": (
            path_of("merge", "weighted_pairs", run) if boosted else path_of("encode", "encoded_pairs.parquet", run)
        ),
        "links": (
            path_of("count_links", "links.parquet", run)
            if boosted
            else path_of("count_strong_links", "strong_links.parquet", run)
        ),
    }
    if boosted:
        inputs["patterns"] = path_of("score_patterns", "patterns.parquet", run)
        inputs["seeds"] = path_of("find_seeds", "seeds.parquet", run)
    if model in ANCHORED:
        inputs["start"] = path_of("choose_start", "start.json", run)
        inputs["anchors"] = path_of("find_anchors", "anchors.parquet", run)
        inputs["inverted"] = path_of("invert", "inverted.parquet", run)
    if model == "vembed":
        inputs["after"] = shard_paths(run, "parse", "parses", "shards")
    return inputs


def corpus_anchors(wildcards):
    run = run_of(wildcards)
    return {"vembed": model_folder(run, "vembed")} if run.settings["anchored"]["anchors"] == "corpus" else {}


def gpus(wildcards):
    settings = run_of(wildcards).settings
    return int(settings["device"] == "cuda" and settings["model"] not in ("lookup", "vembed", "anchors"))


def training_environment(wildcards):
    return "../../envs/cuda.yaml" if gpus(wildcards) else ENVIRONMENT


def compared_models():
    return {model: model_folder(run) for model, run in PLAN.compared().items()}


def evaluations(runs):
    return {label: f"evaluation/{PLAN.owner('train', run).name}" for label, run in runs.items()}


def reported_runs():
    initial = PLAN.relative(PLAN.main, initial_model(SETTINGS["model"]))
    return {run.name: run for run in (PLAN.main, initial, *PLAN.experiments)}
