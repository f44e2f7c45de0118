# Add your site's account and partition with --slurm-account and --default-resources slurm_partition=NAME.
executor: slurm
jobs: 200
local-cores: 2
retries: 2  # each with more memory and time
latency-wait: 60
# Shards are extracted in seconds, and a poll of the queue takes longer than that.
groups:
  extract: extract
group-components:
  extract: 8
