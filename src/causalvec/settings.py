"""What a stage is given: the part of config.yaml that it declares, already checked."""

from typing import Any

Settings = dict[str, Any]
