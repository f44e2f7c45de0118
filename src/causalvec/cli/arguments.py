"""The commands and their options."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from causalvec import __version__


def parse(argv: list[str]) -> Namespace:
    parser = ArgumentParser(prog="causalvec", description="Learn what causes what from raw English or Chinese text.")
    parser.add_argument("--version", action="version", version=f"causalvec {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: str, summary: str, shown: int | None = 0, rows: bool = True) -> ArgumentParser:
        own = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        own.set_defaults(function=function)
        if name != "run":
            own.add_argument(
                "--model", help="a results folder, a model folder, en or zh (default: ./results, or bundled)"
            )
        if rows:
            own.add_argument(
                "-n", type=_count, default=shown, help=f"how many rows to print (default: {shown or 'all'})"
            )
            own.add_argument("--json", action="store_true", help="print JSON Lines")
        return own

    run = command("run", "run:run", "learn a model from a corpus", rows=False)
    run.epilog = "Targets, such as triples or compare, and Snakemake's options follow a lone --."
    run.add_argument("corpus", nargs="*", help="files, folders, globs or URLs (default: a small Wikipedia sample)")
    run.add_argument("--language", choices=["en", "zh"], help="the corpus's language (default: en)")
    run.add_argument(
        "--preset", action="append", default=[], help="simplewiki, enwiki, zhwiki or paper; may be repeated"
    )
    run.add_argument("--config", type=Path, action="append", default=[], metavar="FILE", help="a YAML file of settings")
    run.add_argument("--out", metavar="DIR", help="the results folder (default: results)")
    run.add_argument("--set", action="append", default=[], metavar="KEY.PATH=VALUE", help="change a setting")
    run.add_argument("--verbose", action="store_true", help="show all that Snakemake says")

    for name, summary in (("effects", "list what a word or phrase causes"), ("causes", "list what causes it")):
        ranking = command(name, f"ask:{name}", summary, shown=10)
        ranking.add_argument("words", nargs="+", metavar="WORD")
        ranking.add_argument("--attested", action="store_true", help="only links that the corpus states")

    score = command("score", "ask:score", "score a cause and an effect, as words or phrases", shown=None)
    score.add_argument("texts", nargs="*", metavar="CAUSE EFFECT")
    score.add_argument("--pairs", type=Path, metavar="FILE", help="a table with cause and effect columns")
    explain = command("explain", "ask:explain", "show the word pairs and sentences behind a link", shown=5)
    explain.add_argument("cause")
    explain.add_argument("effect")
    command("patterns", "ask:patterns", "list the verbs that express causation", shown=20)

    extract = command("extract", "extract:extract", "find causal statements in new text", shown=None)
    extract.add_argument(
        "files", nargs="+", metavar="FILE", help="files or folders in any corpus format; - is standard input"
    )
    extract.add_argument("--language", choices=["en", "zh"], help="use this language's bundled model")
    extract.add_argument("--text-column", metavar="NAME", help="in tables")
    extract.add_argument("--id-column", metavar="NAME", help="in tables")
    for reader in (score, extract):
        reader.add_argument("--encoding", default="utf-8", help="of the files (default: utf-8)")

    export = command("export", "export:export", "write the vectors, or the graph of attested links", rows=False)
    export.add_argument("--format", required=True, choices=["word2vec", "csv", "graphml"])
    export.add_argument(
        "--out",
        type=Path,
        metavar="PATH",
        help="a file for the graph (default: standard output), or a folder for the vectors (default: here)",
    )
    export.add_argument(
        "--min-documents", type=_count, default=1, metavar="N", help="only links that N documents state"
    )

    if not argv:
        parser.print_help()
        parser.exit()
    if argv[0] != "run":
        return parser.parse_args(argv)
    own, passed_on = (argv[1 : argv.index("--")], argv[argv.index("--") + 1 :]) if "--" in argv else (argv[1:], [])
    return run.parse_intermixed_args(own, Namespace(snakemake=passed_on))


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"'{text}' is not a whole number of at least 1")
    return int(text)
