"""python -m benchmarks SHARED [--only NAME] [--work DIR]: a row per measure, with its name first and its ratio last."""

from argparse import ArgumentParser
from pathlib import Path

from benchmarks import parsing, quality, queries, scale, training, workflow
from benchmarks.measuring import Places

MEASURES = {
    "parse_en": parsing.parse_en,
    "parse_zh": parsing.parse_zh,
    "dump": parsing.dump,
    "train_cpu": training.train_cpu,
    "train_gpu": training.train_gpu,
    "cli": queries.cli,
    "effects": queries.effects,
    "score_pairs": queries.score_pairs,
    "noop": workflow.noop,
    "first_run": workflow.first_run,
    "after_parsing": workflow.after_parsing,
}
# Slow, or not about speed.
ON_REQUEST = {
    "scale": scale.scale,
    "extract_recall": quality.extract_recall,
    "warm_start": quality.warm_start,
    "cold_start": quality.cold_start,
    "bundled": quality.bundled,
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with corpus, baselines, samples and eval")
    parser.add_argument("--only", help=f"measures that start so; only thus: {', '.join(ON_REQUEST)}")
    parser.add_argument("--work", type=Path, default=Path("~/.cache/causalvec/benchmarks"), help="keeps parses")
    arguments = parser.parse_args()
    places = Places(arguments.shared.resolve(), arguments.work.expanduser().resolve())
    places.work.mkdir(parents=True, exist_ok=True)
    chosen = MEASURES
    if only := arguments.only:
        chosen = {
            name: f for name, f in (MEASURES | ON_REQUEST).items() if name.startswith(only) or only.startswith(name)
        }
    if not chosen:
        parser.error(f"no measure is named {only}. There are {', '.join(MEASURES | ON_REQUEST)}.")
    for measure in chosen.values():
        for name, ours, against, ratio in measure(places):
            print(f"{name:<26}{ours:<34}{against:<42}{ratio}", flush=True)


main()
