"""What a file's name says about its format. Standard library only: every load of the Snakefile imports this."""

import re

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst", ".zstd")
KNOWN_FORMATS = ".txt, .md, .jsonl, .json, .csv, .tsv, .parquet or .xml, plain or as .gz, .bz2, .xz or .zst"

_FORMATS = {
    "txt": "text",
    "text": "text",
    "md": "markdown",
    "markdown": "markdown",
    "json": "json",
    "jsonl": "json",
    "ndjson": "json",
    "csv": "csv",
    "tsv": "tsv",
    "tab": "tsv",
    "parquet": "parquet",
    "pq": "parquet",
    "xml": "dump",
}
_DUMP_PART = re.compile(r"xml-p\d+p\d+.*")


def without_compression(name: str) -> str:
    return name.rpartition(".")[0] if name.lower().endswith(COMPRESSIONS) else name


def format_of(name: str) -> str | None:
    """None for a format that is not read; "unnamed" without an extension, as WikiExtractor writes its files."""
    _, dot, extension = without_compression(name).lower().rpartition(".")
    if not dot:
        return "unnamed"
    return "dump" if _DUMP_PART.fullmatch(extension) else _FORMATS.get(extension)
