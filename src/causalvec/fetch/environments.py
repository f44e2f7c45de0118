"""Building a conda environment file with no conda installed."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

from causalvec.errors import UserError
from causalvec.fetch.conda import CHANNEL, install_packages
from causalvec.fetch.locks import lock_for
from causalvec.files import remove


def create_environment(spec: Path, prefix: Path) -> None:
    """Install the file's conda-forge packages and then its `pip:` list.

    An environment cannot be moved into place, so `.complete` comes last. It holds the file that was built.
    """
    text = spec.read_text(encoding="utf-8")
    packages, pip_packages = _dependencies(spec, text)
    prefix = prefix.expanduser().absolute()
    complete = prefix / ".complete"
    with lock_for(prefix):
        if complete.exists() and complete.read_text(encoding="utf-8") == text:
            return
        _clear(prefix)
        print(f"Building the environment {spec.name} in {prefix}", file=sys.stderr)
        install_packages(packages, prefix)
        if pip_packages:
            _pip_install(pip_packages, prefix)
        complete.write_text(text, encoding="utf-8")


def _dependencies(spec: Path, text: str) -> tuple[list[str], list[str]]:
    environment = yaml.safe_load(text)
    if others := set(environment.get("channels", [])) - {CHANNEL, "nodefaults"}:
        raise UserError(f"{spec} names the channel {min(others)}, but only {CHANNEL} is used. Remove it.")
    entries = environment.get("dependencies", [])
    packages = [entry for entry in entries if isinstance(entry, str)]
    pip_packages = [package for entry in entries if isinstance(entry, dict) for package in entry["pip"]]
    return [*packages, "pip"] if pip_packages and "pip" not in packages else packages, pip_packages


def _clear(prefix: Path) -> None:
    """Remove an outdated or half-built environment, and never a folder that holds something else."""
    if any(prefix.glob("*")) and not (prefix / "conda-meta").is_dir():
        raise UserError(f"{prefix} is meant for an environment, but holds other files. Move them away.")
    remove(prefix)
    (prefix / "conda-meta").mkdir(parents=True)


def _pip_install(packages: list[str], prefix: Path) -> None:
    requirements = prefix / "requirements.txt"
    requirements.write_text("\n".join(packages) + "\n", encoding="utf-8")
    # Without -I, pip would count what the user's own Python has as installed.
    command = [str(prefix / "bin" / "python"), "-I", "-m", "pip", "install", "--no-input", "-r", str(requirements)]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PIP_USER": "0"})
    if result.returncode:
        ending = "\n".join(result.stderr.strip().splitlines()[-5:])
        raise UserError(f"pip could not install {', '.join(packages)} into {prefix}:\n{ending}")
