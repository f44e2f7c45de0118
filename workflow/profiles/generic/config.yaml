# For any scheduler: copy this folder, and change the two commands. These are PBS Pro's.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -V -N causalvec-{rule} -l walltime={resources.runtime}:00
  -l select=1:ncpus={threads}:mem={resources.mem_mb}mb
cluster-generic-cancel-cmd: qdel
jobs: 200
local-cores: 2
retries: 2  # each with more memory and time
latency-wait: 60
