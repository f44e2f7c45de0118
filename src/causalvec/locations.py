"""Where the files that ship with the package lie."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# The folder with the Snakefile: inside the package when installed from a wheel, else the checkout.
PIPELINE = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parents[1]
BUNDLED = PACKAGE / "bundled"
