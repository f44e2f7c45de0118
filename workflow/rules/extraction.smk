# Parses, and ready-made pairs, to triples and strong pairs.


rule extract:
    input:
        parses=made_by("parse", "parses/{shard}.parquet"),
    output:
        triples="{root}triples/{shard}.parquet",
        strong_pairs="{root}strong_pairs/{shard}.parquet",
        word_counts="{root}word_counts/{shard}.parquet",
    log:
        "{root}logs/extract/{shard}.log",
    benchmark:
        "{root}logs/extract/{shard}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(600, per_shard_megabyte=150),
        runtime=minutes(10),
    params:
        stage=stage("extract"),
        arguments=arguments(),
    shell:
        JOB


rule read_ready_pairs:
    input:
        after=parser_files,
    output:
        triples="{root}triples/given.parquet",
        strong_pairs="{root}strong_pairs/given.parquet",
        word_counts="{root}word_counts/given.parquet",
    log:
        "{root}logs/read_ready_pairs.log",
    benchmark:
        "{root}logs/read_ready_pairs.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(4000),
        runtime=minutes(60),
    params:
        stage=stage(
            "read_ready_pairs",
            version=parser_version,
            files=lambda wildcards: outside.stamp(*setting("ready_pairs")(wildcards)),
        ),
        arguments=arguments(files=setting("ready_pairs"), model=setting("parser_model")),
    shell:
        JOB
