"""The public labelled sets: their files, where each lies under the mirror, and its checksum."""

from pathlib import Path
from typing import NamedTuple


class PublicFile(NamedTuple):
    name: str
    address: str
    sha256: str
    member: str | None = None  # its path inside the archive at `address`


_WIKIWHY = "matt-seb-ho/WikiWhy/2739d74043e9e97e53974e9c25b6e9f82f5b71dc/dataset/v1.2"

PUBLIC_FILES: dict[str, list[PublicFile]] = {
    "semeval": [
        PublicFile(
            "TRAIN_FILE.TXT",
            "sahitya0000/Relation-Classification/8eebbf2727013aaaa5ecd18b1f4732bd848e1e1c"
            "/corpus/SemEval2010_task8_training/TRAIN_FILE.TXT",
            "c22fee88957d245a4b1650c6743eb8c594dcdeffc6a2aa1fa6cced059eebf0e3",
        )
    ],
    "copa": [
        PublicFile(
            "copa-dev.xml",
            "asgordon/asgordon.github.io/9af88e4a2447e59afb220ade82b4a355da8fa1d6/downloads/COPA-resources.tgz",
            "5145348834d2081ad90da0397d1db3d70fa044e506bd8ce224194d24b04cdbbe",
            "COPA-resources/datasets/copa-dev.xml",
        )
    ],
    "ecare": [
        PublicFile(
            "ecare-dev.jsonl",
            "Waste-Wood/e-CARE/c3b52648adcc919303a297a377811e24d703e197/dataset/Causal_Reasoning/dev.jsonl",
            "cc95861592d28f49e25d540b9993fb01732306220e16a66b27f85b051c6dd433",
        )
    ],
    "wikiwhy": [
        PublicFile(
            "wikiwhy-question.json",
            f"{_WIKIWHY}/question.json",
            "f8c1e2ddcc354fc39e2cd0e229313f672291db2732232767b9bec592969d532c",
        ),
        PublicFile(
            "wikiwhy-cause.json",
            f"{_WIKIWHY}/cause.json",
            "5d5a49ccd25503562a25cfca89451c442e7a5e44dde50866e59213fa33f47276",
        ),
    ],
    "xcopa": [
        PublicFile(
            "xcopa-val.zh.jsonl",
            "cambridgeltl/xcopa/e2e9d7f105a758ee869cd13e0fe251ef93a29840/data/zh/val.zh.jsonl",
            "8f638466c196342104bdbe9276e7d91fe0abcc044e9a9ad715f30c8ad618bcdd",
        )
    ],
    "cec": [],  # states no licence, so users clone it themselves
}
SETS_OF_LANGUAGE = {"en": ["semeval", "copa", "ecare", "wikiwhy"], "zh": ["cec", "xcopa"]}


def local_sets(folder: Path, language: str) -> dict[str, list[Path]]:
    """The sets that a folder holds. CEC is a clone or an archive whose name starts with cec, or the folder itself."""
    found = {name: [folder / file.name for file in PUBLIC_FILES[name]] for name in SETS_OF_LANGUAGE[language]}
    if "cec" in found:
        found["cec"] = sorted(path for path in [folder, *folder.iterdir()] if path.name.lower().startswith("cec"))[-1:]
    return {name: files for name, files in found.items() if files and all(file.exists() for file in files)}
