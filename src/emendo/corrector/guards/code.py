"""Code, addresses, paths and identifiers stay as they are."""

import re
from functools import lru_cache

from emendo.corrector.guards.change import Change
from emendo.edits import Tokens
from emendo.text import PLACEHOLDER, is_literal, tokenize

_SYNTAX = re.compile(r"[{}=|\\<>`]|\w_\w|\(\)|^--?[A-Za-z]|^\$$")
_CODE_SHARE = 0.2  # of a sentence's tokens
SHORT_FORM = re.compile(r"(?:[A-Za-z]+\.)+")


def alters_literal(change: Change) -> bool:
    literals = (token for token in change.old if _is_literal(token))
    altered = (token for token in literals if token not in change.new)
    # An abbreviation may gain a capital or lose its full stop.
    return any(not (SHORT_FORM.fullmatch(token) and change.respaces) for token in altered) or is_code(
        change.sentence
    )


def _is_literal(token: str) -> bool:
    """Tokenised corpora hold run-ons such as `home.We`, which our own tokeniser would have parted."""
    return token == PLACEHOLDER or (is_literal(token) and any(map(is_literal, tokenize(token) or (token,))))


@lru_cache(maxsize=256)
def is_code(sentence: Tokens) -> bool:
    """Whether the whole sentence is a line of a program or a shell command, left unmarked in plain text."""
    signs = sum(_SYNTAX.search(token) is not None for token in sentence)
    return signs > 0 and signs >= _CODE_SHARE * len(sentence) and sentence[-1] not in (".", "?", "!")
