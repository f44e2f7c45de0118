# Seeds weigh patterns, and the patterns that pass add their triples to the strong pairs.


rule find_seeds:
    input:
        encoded=made_by("encode", "encoded_pairs.parquet"),
        vocabulary=made_by("build_vocabulary", "vocabulary.parquet"),
        model=initial_model_folder,
    output:
        seeds="{root}seeds.parquet",
    log:
        "{root}logs/find_seeds.log",
    benchmark:
        "{root}logs/find_seeds.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes_by_input(20),
    params:
        stage=stage("find_seeds"),
        arguments=arguments(),
    shell:
        JOB


rule count_patterns:
    input:
        inverted=made_by("invert", "inverted.parquet"),
        vocabulary=made_by("build_vocabulary", "vocabulary.parquet"),
    output:
        pattern_list="{root}pattern_list.parquet",
        pattern_counts="{root}pattern_counts.parquet",
    log:
        "{root}logs/count_patterns.log",
    benchmark:
        "{root}logs/count_patterns.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes_by_input(20),
    params:
        stage=stage("count_patterns"),
        arguments=arguments(),
    shell:
        JOB


rule weigh_patterns:
    input:
        pattern_list=made_by("count_patterns", "pattern_list.parquet"),
        pattern_counts=made_by("count_patterns", "pattern_counts.parquet"),
        seeds=made_by("find_seeds", "seeds.parquet"),
        vocabulary=made_by("build_vocabulary", "vocabulary.parquet"),
    output:
        pattern_weights="{root}pattern_weights.parquet",
    log:
        "{root}logs/weigh_patterns.log",
    benchmark:
        "{root}logs/weigh_patterns.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes_by_input(10),
    params:
        stage=stage("weigh_patterns"),
        arguments=arguments(),
    shell:
        JOB


rule score_patterns:
    input:
        pattern_weights=made_by("weigh_patterns", "pattern_weights.parquet"),
        pattern_counts=made_by("count_patterns", "pattern_counts.parquet"),
        seeds=made_by("find_seeds", "seeds.parquet"),
        inverted=made_by("invert", "inverted.parquet"),
        vocabulary=made_by("build_vocabulary", "vocabulary.parquet"),
        model=initial_model_folder,
    output:
        patterns="{root}patterns.parquet",
    log:
        "{root}logs/score_patterns.log",
    benchmark:
        "{root}logs/score_patterns.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(3000),
        runtime=minutes_by_input(10),
    params:
        stage=stage("score_patterns"),
        arguments=arguments(),
    shell:
        JOB


rule merge:
    input:
        encoded=made_by("encode", "encoded_pairs.parquet"),
        inverted=made_by("invert", "inverted.parquet"),
        patterns=made_by("score_patterns", "patterns.parquet"),
    output:
        weighted_pairs=directory("{root}weighted_pairs"),
    log:
        "{root}logs/merge.log",
    benchmark:
        "{root}logs/merge.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(2000),
        runtime=minutes_by_input(5),
    params:
        stage=stage("merge"),
        arguments=arguments(),
    shell:
        JOB
