"""No correction brings in an obscenity or a slur."""

import re
from functools import cache, lru_cache

from emendo.corrector.guards.change import Change
from emendo.corrector.guards.vocabulary import word_set
from emendo.edits import Tokens


def adds_obscenity(change: Change) -> bool:
    """A writer's own obscenity may still be capitalised or inflected."""
    found = _entries(change.new)
    return bool(found) and not found <= _entries(change.old)


@lru_cache(maxsize=1 << 12)
def _entries(tokens: Tokens) -> frozenset[int | None]:
    words = re.findall(r"[^\W\d_]+", " ".join(tokens).lower())
    return frozenset(match.lastindex for match in map(_pattern().fullmatch, words) if match)


@cache
def _pattern() -> re.Pattern[str]:
    entries = (entry.replace("*", ".*") for entry in sorted(word_set("obscenities")))
    return re.compile("|".join(f"({entry}(?:s|(?<=[shx])es)?)" for entry in entries))
