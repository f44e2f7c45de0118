"""Runs one rule's job: python job.py STAGE_JSON ARGUMENTS_JSON LOG."""

import importlib.util
import sys
from pathlib import Path


def import_own_package() -> None:
    """Use the library that this workflow came with, whichever environment supplies its dependencies."""
    root = Path(__file__).resolve().parents[2]
    package = root.parent if root.name == "pipeline" else root / "src" / "causalvec"
    spec = importlib.util.spec_from_file_location("causalvec", package / "__init__.py")
    assert spec and spec.loader
    sys.modules["causalvec"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["causalvec"])


import_own_package()  # worker processes need it too

if __name__ == "__main__":
    from causalvec.workflow.job import run_job

    sys.exit(run_job(*sys.argv[1:]))
