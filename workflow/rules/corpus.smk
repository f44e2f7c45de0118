# Sources to shards of documents, and each shard to parses.


# Shards are named by their content and left undeclared, so cutting again touches none that is unchanged.
checkpoint cut:
    input:
        after=source_download,
    output:
        manifest="{root}manifests/{source}.json",
    log:
        "{root}logs/cut/{source}.log",
    benchmark:
        "{root}logs/cut/{source}.tsv"
    conda:
        ENVIRONMENT
    threads: cutting_threads
    resources:
        mem_mb=megabytes(2000),
        runtime=minutes(480),
    params:
        stage=stage("cut", files=source_stamp, limit=source_limit),
        arguments=arguments(corpus=setting("corpus"), export=made_by("resolve_export", "export.json")),
    shell:
        JOB


checkpoint list_shards:
    input:
        manifests=manifests,
    output:
        shards="{root}shards.json",
    log:
        "{root}logs/list_shards.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage=stage("list_shards", ready_pairs=lambda wildcards: bool(setting("ready_pairs")(wildcards))),
        arguments=arguments(runs=runs_of_corpus),
    shell:
        JOB


# The shard's name stands for its text, so the shard is no input.
rule parse:
    input:
        after=parser_files,
    output:
        parses="{root}parses/{shard}.parquet",
    log:
        "{root}logs/parse/{shard}.log",
    benchmark:
        "{root}logs/parse/{shard}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(1200, per_shard_megabyte=100),
        runtime=minutes(10, per_shard_megabyte=2),
    params:
        stage=stage("parse", version=parser_version),
        arguments=arguments(documents=made_by("cut", "documents/{shard}.parquet"), model=setting("parser_model")),
    shell:
        JOB
