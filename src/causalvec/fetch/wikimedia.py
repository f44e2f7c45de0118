"""Finding the files of one of Wikimedia's monthly content exports."""

import re
from pathlib import Path, PurePosixPath
from typing import Any

from causalvec.errors import UserError
from causalvec.fetch.http import NotFound, read_text
from causalvec.files import write_json

_DATE_LINK = re.compile(r"""href=["'][^"']*?(\d{4}-\d\d-\d\d)/?["']""")
_CHECKSUM_LINE = re.compile(r"^([0-9a-fA-F]{64}) [ *]?(?:\./)?([\w./-]+\.bz2)\s*$", re.MULTILINE)


def resolve_export(settings: dict[str, Any], listing: Path) -> None:
    """Record the date, addresses and checksums of the export asked for, or else of the newest complete one."""
    options = settings["wikipedia"]
    root = f"{options['mirror'].rstrip('/')}/other/mediawiki_content_current/{options['wiki']}"
    dates = [_iso_date(options["date"])] if options["date"] else _listed_dates(root)
    for date in dates:
        if files := _export_files(f"{root}/{date}/xml/bzip2"):
            write_json(listing, {"wiki": options["wiki"], "date": date, "files": files})
            return
    if options["date"]:
        raise UserError(
            f"wikipedia.date is {dates[0]}, but {root}/ has no complete export of that date. Exports are dated the "
            "first of a month and kept for a few months. Leave the setting empty to take the newest."
        )
    raise UserError(f"{root}/ has no complete export. Try later, or set wikipedia.mirror to another mirror.")


def _iso_date(date: object) -> str:
    """YAML reads 2026-01-01 as a date and 20260101 as a number."""
    if not (parts := re.fullmatch(r"(\d{4})-?(\d\d)-?(\d\d)", str(date))):
        raise UserError(f"wikipedia.date is '{date}'. Write it as YYYY-MM-01, or leave it empty to take the newest.")
    return "-".join(parts.groups())


def _listed_dates(root: str) -> list[str]:
    try:
        return sorted(set(_DATE_LINK.findall(read_text(f"{root}/"))), reverse=True)
    except NotFound:
        raise UserError(f"{root}/ does not exist. Check wikipedia.wiki and wikipedia.mirror.") from None


def _export_files(folder: str) -> list[dict[str, str]]:
    """Empty for an export that is still being written, since its SHA256SUMS comes last."""
    try:
        checksums = read_text(f"{folder}/SHA256SUMS")
    except NotFound:
        return []
    return [
        {"name": PurePosixPath(name).name, "url": f"{folder}/{name}", "sha256": sha256.lower()}
        for sha256, name in sorted(_CHECKSUM_LINE.findall(checksums), key=lambda line: line[1])
    ]
