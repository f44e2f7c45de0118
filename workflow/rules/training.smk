# Every model, each in a folder of its own.


# Local, since a cold start fetches its anchors.
rule choose_start:
    input:
        encoded=made_by("encode", "encoded_pairs.parquet"),
    output:
        start="{root}start.json",
    log:
        "{root}logs/choose_start.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage=stage("choose_start", bundled=lambda wildcards: outside.bundled_version(SETTINGS)),
        arguments=arguments(anchors=setting("anchored", "anchors")),
    shell:
        JOB


rule find_anchors:
    input:
        unpack(corpus_anchors),
        start=made_by("choose_start", "start.json"),
        vocabulary=made_by("build_vocabulary", "vocabulary.parquet"),
        forms=made_by("build_vocabulary", "forms.parquet"),
        encoded=made_by("encode", "encoded_pairs.parquet"),
    output:
        anchors="{root}anchors.parquet",
    log:
        "{root}logs/find_anchors.log",
    benchmark:
        "{root}logs/find_anchors.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes(20),
    params:
        stage=stage("find_anchors", version=lambda wildcards: outside.anchors_version(run_of(wildcards).settings)),
        arguments=arguments(),
    shell:
        JOB


rule train:
    input:
        unpack(training_inputs),
    output:
        model=directory("models/{run}"),
    log:
        "logs/train/{run}.log",
    benchmark:
        "logs/train/{run}.tsv"
    conda:
        training_environment
    threads: setting("training_threads")
    resources:
        mem_mb=megabytes(4000),
        runtime=minutes_by_input(120),
        gpu=gpus,
    params:
        stage=stage("train"),
        arguments=arguments(parses=made_by("parse", "parses"), state=lambda wildcards: f".training/{wildcards.run}"),
    shell:
        JOB


rule compress:
    input:
        model=model_folder(PLAN.main),
        vocabulary="vocabulary.parquet",
        anchors="anchors.parquet",
    output:
        bundle=directory("bundled"),
    log:
        "logs/compress.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes(10),
    params:
        stage=stage("compress"),
        arguments=arguments(),
    shell:
        JOB
