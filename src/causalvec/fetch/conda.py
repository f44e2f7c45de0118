"""Packages from conda-forge through py-rattler, with no conda installed."""

import asyncio
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

import rattler
from rattler.package_streaming import download_and_extract

from causalvec.errors import UserError

CHANNEL = "conda-forge"


def unpack_package(name: str, version: str, folder: Path) -> None:
    """Unpack one platform-independent package, without its dependencies."""

    async def unpack() -> None:
        found = await rattler.Gateway().query([CHANNEL], ["noarch"], [f"{name}=={version}"], recursive=False)
        records = [record for subdir in found for record in subdir]
        if not records:
            raise LookupError("there is no such package")
        record = max(records, key=lambda record: (record.build_number, record.file_name))
        await download_and_extract(rattler.Client.default_client(), record.url, folder, record.sha256)

    _run(unpack(), f"{name} {version}")


def install_packages(specs: list[str], prefix: Path) -> None:
    """Install packages with their dependencies."""

    async def install() -> None:
        records = await rattler.solve([CHANNEL], specs, virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(records, prefix, show_progress=False)

    _run(install(), ", ".join(specs))


def _run(work: Coroutine[Any, Any, None], wanted: str) -> None:
    try:
        asyncio.run(work)
    except Exception as error:  # rattler's errors share no base class
        raise UserError(f"Cannot get {wanted} from {CHANNEL}: {str(error).strip().rstrip('.')}.") from error
