"""Whether the anchored model starts from the bundled one, or cold from its anchors."""

from pathlib import Path

from causalvec.errors import UserError
from causalvec.fetch.language_models import fetch_model
from causalvec.files import write_json
from causalvec.settings import Settings
from causalvec.tables import count_rows

COLD_FROM = 20_000  # strong pairs; docs/figures.md has the measurement


def choose_start(settings: Settings, encoded: Path, anchors: str, cache: Path, start: Path) -> None:
    wanted = settings["warm_start"]
    if wanted is True and not settings["bundled"]:
        raise UserError(f"warm_start is true, but this installation has no bundled model for {settings['language']}.")
    warm = bool(settings["bundled"]) and count_rows(encoded) < COLD_FROM if wanted == "auto" else wanted
    if not warm and anchors != "corpus":
        fetch_model(anchors, cache)
    write_json(start, {"bundled": settings["bundled"] if warm else None})
