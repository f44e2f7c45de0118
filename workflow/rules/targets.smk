# Names for the results, so that a run can stop at any of them.


rule fetch:
    input:
        everything_to_fetch,


rule documents:
    input:
        "shards.json",


rule parses:
    input:
        each_shard("parse", "parses", "shards"),


rule triples:
    input:
        each_shard("extract", "triples"),


rule strong_pairs:
    input:
        each_shard("extract", "strong_pairs"),


rule seeds:
    input:
        "seeds.parquet",


rule patterns:
    input:
        "patterns.parquet",


rule weighted_pairs:
    input:
        "weighted_pairs",


rule models:
    input:
        [model_folder(run) for run in (PLAN.main, *PLAN.experiments)],


rule metrics:
    input:
        "metrics.parquet",


rule report:
    input:
        "report.html",


rule bundle:
    input:
        "bundled",


rule compare:
    input:
        "comparison.md",
