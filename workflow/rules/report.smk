# The sentences behind the model, and the page that shows the run.


rule collect_statements:
    input:
        shards="shards.json",
        vocabulary="vocabulary.parquet",
        patterns="patterns.parquet",
        after=each_shard("extract", "triples"),
    output:
        statements="statements.parquet",
    log:
        "logs/collect_statements.log",
    benchmark:
        "logs/collect_statements.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes_by_input(5),
    params:
        stage=stage("collect_statements"),
        arguments=arguments(triples=made_by("extract", "triples"), strong_pairs=made_by("extract", "strong_pairs")),
    shell:
        JOB


rule write_report:
    input:
        model=model_folder(PLAN.main),
        initial=initial_model_folder,
        shards="shards.json",
        encoded="encoded_pairs.parquet",
        inverted="inverted.parquet",
        seeds="seeds.parquet",
        patterns="patterns.parquet",
        weighted_pairs="weighted_pairs",
        statements="statements.parquet",
        labelled_sets="labelled_sets.json",
        metrics="metrics.parquet",
        curves="curves.parquet",
    output:
        report="report.html",
        summary="summary.txt",
        index="results.json",
    log:
        "logs/write_report.log",
    benchmark:
        "logs/write_report.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes(30),
    params:
        stage=stage("write_report", parser=lambda wildcards: chosen(SETTINGS, ("parser", "parser_model", "extraction"))),
        arguments=arguments(parses=made_by("parse", "parses")),
    shell:
        JOB
