# Names for the results, so that a run can stop at any of them.


rule fetch:
    input:
        everything_to_fetch,


rule documents:
    input:
        corpus_lists,


rule parses:
    input:
        corpus_lists,
        each_shard("parse", "parses", "shards"),


rule triples:
    input:
        corpus_lists,
        each_shard("extract", "triples"),


rule strong_pairs:
    input:
        corpus_lists,
        each_shard("extract", "strong_pairs"),


rule seeds:
    input:
        corpus_lists,
        "seeds.parquet",


rule patterns:
    input:
        corpus_lists,
        "patterns.parquet",


rule weighted_pairs:
    input:
        corpus_lists,
        "weighted_pairs",


rule models:
    input:
        corpus_lists,
        [model_folder(run) for run in (PLAN.main, *PLAN.experiments)],


rule metrics:
    input:
        corpus_lists,
        "metrics.parquet",


rule report:
    input:
        corpus_lists,
        "report.html",


rule bundle:
    input:
        corpus_lists,
        "bundled",


rule compare:
    input:
        corpus_lists,
        "comparison.md",
