from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/inputs.smk"
include: "workflow/rules/resources.smk"


# Jobs run inside the results folder, so Snakemake's record of them stays with what they made.
workdir: SETTINGS["results"]


include: "workflow/rules/targets.smk"
include: "workflow/rules/fetch.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/extraction.smk"
include: "workflow/rules/pairs.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/boosting.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        "report.html",
        "metrics.parquet",
        rules.models.input,


onstart:
    console.start()
    # Snakemake's default limit on the rate of jobs starts a timer with each job, and none ever stops.
    rate = workflow.scheduling_settings.max_jobs_per_timespan
    if rate and (rate.max_jobs, rate.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


onsuccess:
    console.succeeded()


onerror:
    console.failed()
