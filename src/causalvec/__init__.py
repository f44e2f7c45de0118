"""Learn what causes what from raw text."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from os import PathLike

    from causalvec.model.queries import Model

__version__ = "0.1.0"


def load(where: "str | PathLike[str]" = "en") -> "Model":
    """The model in a results folder or a model folder, or the bundled "en" or "zh"."""
    from causalvec.model.locate import load_model

    return load_model(where)
