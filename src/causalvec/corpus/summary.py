"""The whole corpus, from the manifests of its sources."""

from collections import Counter
from pathlib import Path
from typing import Any

from causalvec.errors import UserError
from causalvec.files import read_json

_LANGUAGE_NAMES = {"en": "English", "zh": "Chinese"}
# Low, so that stray files never stop a run.
_LEAST_SHARE = 0.2


def summarise(settings: dict[str, Any], manifests: list[Path]) -> dict[str, Any]:
    """Merge manifests, and refuse a corpus that is empty or plainly in another language."""
    shards = {}
    skipped: Counter[str] = Counter()
    languages: Counter[str] = Counter()
    for manifest in map(read_json, manifests):
        shards.update({shard["name"]: shard for shard in manifest["shards"]})
        skipped.update(manifest["skipped"])
        languages.update(manifest["languages"])
    if not shards:
        counts = ", ".join(f"{reason}: {count:,}" for reason, count in skipped.most_common())
        cause = f"everything in it was skipped ({counts})" if counts else "its files hold no rows or pages"
        raise UserError(f"The corpus has no documents: {cause}. Check the files and documents.text_column.")
    _check_language(settings["language"], languages)
    return {
        "shards": sorted(shards),
        "documents": sum(shard["documents"] for shard in shards.values()),
        "characters": sum(shard["characters"] for shard in shards.values()),
        "skipped": dict(sorted(skipped.items())),
    }


def _check_language(language: str, characters: Counter[str]) -> None:
    share = characters[language] / characters.total()
    if share >= _LEAST_SHARE:
        return
    found = characters.most_common(1)[0][0]
    if found in _LANGUAGE_NAMES:
        advice = f"It looks {_LANGUAGE_NAMES[found]}: run with --language {found}."
    else:
        advice = "--language takes only en and zh. If the text is in one of them, check documents.encoding."
    raise UserError(
        f"The language is {language}, but {share:.0%} of the corpus is {_LANGUAGE_NAMES[language]}. {advice}"
    )
