# Each model on each labelled set, and the tables that gather them.


rule evaluate:
    input:
        model="models/{run}",
        labelled_sets="labelled_sets.json",
        after=parser_files,
    output:
        evaluation=directory("evaluation/{run}"),
    log:
        "logs/evaluate/{run}.log",
    benchmark:
        "logs/evaluate/{run}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes(20),
    params:
        stage=stage("evaluate", version=parser_version),
        arguments=arguments(parser_model=setting("parser_model")),
    shell:
        JOB


rule collect_metrics:
    input:
        after=evaluations(reported_runs()).values(),
    output:
        metrics="metrics.parquet",
        curves="curves.parquet",
    log:
        "logs/collect_metrics.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage=stage("collect_metrics", evaluations=lambda wildcards: list(evaluations(reported_runs()).items())),
        arguments=arguments(),
    shell:
        JOB


rule rerank:
    input:
        labelled_sets="labelled_sets.json",
        after=compared_models().values(),
    output:
        reranking="comparison.reranking.parquet",
    log:
        "logs/rerank.log",
    benchmark:
        "logs/rerank.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(4000),
        runtime=minutes(60),
    params:
        stage=stage("rerank", models=lambda wildcards: compared_models()),
        arguments=arguments(),
    shell:
        JOB


rule tabulate:
    input:
        reranking="comparison.reranking.parquet",
        after=evaluations(PLAN.compared()).values(),
    output:
        metrics="comparison.parquet",
        curves="comparison.curves.parquet",
        table="comparison.md",
    log:
        "logs/tabulate.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage=stage("tabulate", evaluations=lambda wildcards: list(evaluations(PLAN.compared()).items())),
        arguments=arguments(),
    shell:
        JOB
