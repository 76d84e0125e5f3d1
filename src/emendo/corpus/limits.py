"""The sizes past which a corpus is refused, each far above those of the field's corpora."""

import os
from collections.abc import Sized

from emendo.errors import InputError
from emendo.files import StrPath

LARGEST_FILE = 500_000_000  # bytes, where a file is held in memory, which takes about ten times as much
LONGEST_TEXT = 131_072  # characters in an essay or in one side of a pair, as in a field of `csv`
LONGEST_SENTENCE = 5000  # tokens
MOST_EDITS = 5000  # to one sentence, by all of its annotators
MOST_ANNOTATORS = 200


def check_file(path: object, largest: int = LARGEST_FILE) -> None:
    """Refuse a file, if `path` names one, that is too large to be held in memory."""
    if isinstance(path, str | os.PathLike) and os.path.isfile(path) and os.path.getsize(path) > largest:  # noqa: PTH113, PTH202
        raise InputError(f"is over the limit of {largest // 10**6} MB; split it into parts", path)


def check_sentence(tokens: Sized, path: StrPath | None, line: int | None) -> None:
    if len(tokens) > LONGEST_SENTENCE:
        raise InputError(f"a sentence is over the limit of {LONGEST_SENTENCE:,} tokens", path, line)


def check_annotation(edits: int, annotators: int, path: StrPath | None, line: int | None) -> None:
    """`edits` are those of one sentence, and `annotators` those of the file so far."""
    if edits > MOST_EDITS:
        raise InputError(f"a sentence is over the limit of {MOST_EDITS:,} edits", path, line)
    if annotators > MOST_ANNOTATORS:
        raise InputError(f"the file is over the limit of {MOST_ANNOTATORS} annotators", path, line)
