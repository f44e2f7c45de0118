# Whatever needs the network. These run on the submitting machine, into a cache that runs share.


checkpoint resolve_export:
    output:
        listing="{root}export.json",
    log:
        "{root}logs/resolve_export.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage=stage("resolve_export"),
        arguments=arguments(),
    shell:
        JOB


rule download:
    output:
        done="{root}fetched/source-{source}",
    log:
        "{root}logs/download/{source}.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        connections=1,
    params:
        stage=stage("download"),
        arguments=arguments(corpus=setting("corpus"), export=made_by("resolve_export", "export.json")),
    shell:
        JOB


rule fetch_model:
    output:
        done="fetched/model-{name}",
    log:
        "logs/fetch_model/{name}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage=stage("fetch_model"),
        arguments=arguments(),
    shell:
        JOB


rule set_up_ltp:
    output:
        done="{root}fetched/pyltp",
    log:
        "{root}logs/set_up_ltp.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage=stage("set_up_ltp", version=parser_version),
        arguments=arguments(model=setting("parser_model")),
    shell:
        JOB


rule fetch_labelled_sets:
    output:
        labelled_sets="labelled_sets.json",
    log:
        "logs/fetch_labelled_sets.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stage=stage("fetch_labelled_sets", files=lambda wildcards: outside.labelled_stamp(SETTINGS)),
        arguments=arguments(),
    shell:
        JOB
