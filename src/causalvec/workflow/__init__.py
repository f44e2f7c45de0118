"""What the Snakefile needs to know, without importing Snakemake or anything slow: every cluster job loads it."""
