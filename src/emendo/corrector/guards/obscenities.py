"""No correction brings in an obscenity or a slur."""

import re
from functools import cache

from emendo.corrector.guards.change import Change
from emendo.corrector.guards.vocabulary import word_set


def adds_obscenity(change: Change) -> bool:
    """A writer's own obscenity may still be capitalised or inflected."""
    return not _entries(change.new) <= _entries(change.old)


def _entries(tokens: tuple[str, ...]) -> set[int | None]:
    words = re.findall(r"[^\W\d_]+", " ".join(tokens).lower())
    return {match.lastindex for match in map(_pattern().fullmatch, words) if match}


@cache
def _pattern() -> re.Pattern[str]:
    entries = (entry.replace("*", ".*") for entry in sorted(word_set("obscenities")))
    return re.compile("|".join(f"({entry}(?:s|(?<=[shx])es)?)" for entry in entries))
