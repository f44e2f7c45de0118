# Memory and time for a scheduler. Each retry gets more.


def megabytes(base, per_shard_megabyte=0):
    shard = setting("documents", "shard_megabytes")
    return lambda wildcards, attempt: int(attempt * (base + per_shard_megabyte * shard(wildcards)))


def minutes(base, per_shard_megabyte=0):
    return megabytes(base, per_shard_megabyte)


def minutes_by_input(per_gigabyte):
    def runtime(wildcards, input, attempt):
        files = [file for path in input for file in ([*Path(path).iterdir()] if Path(path).is_dir() else [path])]
        return int(attempt * (15 + per_gigabyte * sum(os.stat(file).st_size for file in files) / 1e9))

    return runtime
