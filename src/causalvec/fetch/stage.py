"""The rules that bring language models and environments into the cache. Each leaves a marker in the results."""

from pathlib import Path

from causalvec.fetch.language_models import fetch_model
from causalvec.parsing.stage import load_parser
from causalvec.settings import Settings


def fetch_language_model(settings: Settings, name: str, cache: Path, done: Path) -> None:
    fetch_model(name, cache)
    done.touch()


def set_up_ltp(settings: Settings, model: str, cache: Path, done: Path) -> None:
    """Starting the parser once finds a bad model folder before any text is parsed."""
    load_parser(settings, model, cache)([])
    done.touch()
