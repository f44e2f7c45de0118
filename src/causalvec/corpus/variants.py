"""Chinese Wikipedia's markup for regional wording, as in -{zh-hans:软件;zh-hant:軟體}-."""

import re

_MARKUP = re.compile(r"-\{([^{}]*)\}-")
_CHOICE = re.compile(r"(?:^|;|=>)\s*(zh(?:-[a-z]+)?)\s*:([^;]*)")
_FLAGS = re.compile(r"\s*([A-Z;\-]*|zh[a-z;\-]*)\s*\|")
_DEEPEST_NESTING = 5
_PREFERRED = ("zh-cn", "zh-hans", "zh-sg", "zh-my", "zh")


def resolve_variants(text: str) -> str:
    """Keep the mainland wording."""
    for _ in range(_DEEPEST_NESTING):
        text, count = _MARKUP.subn(_visible, text)
        if not count:
            break
    return text


def _visible(markup: re.Match[str]) -> str:
    body = markup[1]
    if flags := _FLAGS.match(body):
        # These flags set a rule or the page's title, and show nothing.
        if {"H", "T", "-"} & set(flags[1].split(";")):
            return ""
        body = body[flags.end() :]
    choices = dict(_CHOICE.findall(body))
    wordings = [choices[variant] for variant in _PREFERRED if variant in choices] + list(choices.values())
    return wordings[0].strip() if wordings else body
