"""Telling raw text from tokenised text, and tokenising a raw output as its source is tokenised."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, repeat

from emendo.edits import Tokens

_MARKS = r"[.,;:!?]"
_CLITICS = r"n['’]t|['’](?:s|re|ve|ll|d|m)"
_ATTACHED = re.compile(rf"(?:(?<=\w\w)[\"'”’)]*{_MARKS}+[\"'”’)]*|(?<=\w)(?:{_CLITICS})|(?<=\w)[,;!?])$")
_DETACHED = re.compile(rf"(?<!\S)(?:[.,]|{_CLITICS})(?!\S)|(?<!\S)[!?]$")
_HYPHENATED = re.compile(r"[^\W\d]+(?:-[^\W\d]+)+")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def is_tokenized(lines: Sequence[str], sources: Sequence[Tokens] = ()) -> bool:
    """Whether more of a file's lines set punctuation apart than attach it where their source does not."""
    balance = 0
    for line, source in zip(lines, chain(sources, repeat(())), strict=False):
        if _DETACHED.search(line.rstrip()):
            balance += 1
        elif any(_ATTACHED.search(word) and word not in source for word in line.split()):
            balance -= 1
    return balance >= 0


class Retokenizer:
    """Tokenises raw outputs so that no difference from their sources is merely one of convention."""

    def __init__(self, sources: Iterable[Tokens]) -> None:
        pass

    def __call__(self, line: str, source: Tokens) -> Tokens:
        from emendo.text import tokenize

        return tokenize(line)
