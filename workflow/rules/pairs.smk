# From here on, words are ids and each statement counts once.


rule build_vocabulary:
    input:
        shards=made_by("list_shards", "shards.json"),
        after=each_shard("extract", "word_counts"),
    output:
        vocabulary="{root}vocabulary.parquet",
        forms="{root}forms.parquet",
    log:
        "{root}logs/build_vocabulary.log",
    benchmark:
        "{root}logs/build_vocabulary.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes_by_input(20),
    params:
        stage=stage("build_vocabulary"),
        arguments=arguments(
            word_counts=made_by("extract", "word_counts"), strong_pairs=made_by("extract", "strong_pairs")
        ),
    shell:
        JOB


rule encode:
    input:
        shards=made_by("list_shards", "shards.json"),
        vocabulary=made_by("build_vocabulary", "vocabulary.parquet"),
        after=each_shard("extract", "strong_pairs"),
    output:
        encoded="{root}encoded_pairs.parquet",
    log:
        "{root}logs/encode.log",
    benchmark:
        "{root}logs/encode.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes_by_input(20),
    params:
        stage=stage("encode"),
        arguments=arguments(strong_pairs=made_by("extract", "strong_pairs")),
    shell:
        JOB


rule invert:
    input:
        shards=made_by("list_shards", "shards.json"),
        vocabulary=made_by("build_vocabulary", "vocabulary.parquet"),
        after=each_shard("extract", "triples"),
    output:
        inverted="{root}inverted.parquet",
    log:
        "{root}logs/invert.log",
    benchmark:
        "{root}logs/invert.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes_by_input(10),
    params:
        stage=stage("invert"),
        arguments=arguments(triples=made_by("extract", "triples")),
    shell:
        JOB


rule count_strong_links:
    input:
        pairs=made_by("encode", "encoded_pairs.parquet"),
        vocabulary=made_by("build_vocabulary", "vocabulary.parquet"),
    output:
        links="{root}strong_links.parquet",
    log:
        "{root}logs/count_strong_links.log",
    benchmark:
        "{root}logs/count_strong_links.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes_by_input(20),
    params:
        stage=stage("count_strong_links"),
        arguments=arguments(),
    shell:
        JOB


rule count_links:
    input:
        pairs=made_by("merge", "weighted_pairs"),
        vocabulary=made_by("build_vocabulary", "vocabulary.parquet"),
    output:
        links="{root}links.parquet",
    log:
        "{root}logs/count_links.log",
    benchmark:
        "{root}logs/count_links.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes_by_input(20),
    params:
        stage=stage("count_links"),
        arguments=arguments(),
    shell:
        JOB
