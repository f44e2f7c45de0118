# Snakemake applies this to every run, beside any --profile.
rerun-incomplete: true
nolock: true  # the workflow holds a lock of its own, which a killed run gives up
max-checksum-file-size: 200MB  # an output made again with the same bytes reruns nothing
scheduler: greedy
resources:
  connections: 2  # Wikimedia allows three at most
