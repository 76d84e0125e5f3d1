"""Parallel text: files of one sentence a line, which must agree in length and in tokenisation."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import chain, islice, repeat, zip_longest
from typing import TypeGuard, TypeVar

from emendo.corpus.limits import check_file, check_sentence
from emendo.corpus.m2 import is_m2, parse_m2
from emendo.corpus.tokenization import Retokenizer, is_tokenized, raw_lines
from emendo.edits import Tokens
from emendo.errors import InputError
from emendo.files import StrPath, iter_lines

logger = logging.getLogger(__name__)

Text = StrPath | Iterable[str] | Iterable[Tokens]  # a file, or its lines, or their tokens

_SAMPLE = 5000  # lines that decide whether a file is tokenised
_SAMPLE_SIZE = 2_000_000  # or fewer, where they are very long
_Item = TypeVar("_Item", bound=Sized)


class Sentences(list[Tokens]):
    """Source sentences that remember where they came from, so that a mismatch can name both files."""

    def __init__(
        self, sentences: Iterable[Tokens], origin: str, documents: Sequence[str | None] = ()
    ) -> None:
        super().__init__(sentences)
        self.origin = origin
        self.documents = documents  # each sentence's, where they were split from longer texts


def origin_of(text: object, default: str) -> str:
    """What to call `text` in a message."""
    if isinstance(text, str | os.PathLike):
        return os.fspath(text)
    return text.origin if isinstance(text, Sentences) else default


def read_tokenized(path: Text) -> Sentences:
    """The sentences of a source: a text file, which is tokenised if it is raw, or the `S` lines of M2."""
    if isinstance(path, Sentences):
        return path
    check_file(path)
    return Sentences(iter_sources(path), origin_of(path, "the source"))


def iter_sources(text: Text) -> Iterator[Tokens]:
    """As `read_tokenized`, read as they are asked for. Blank lines at the end are not sentences."""
    origin = origin_of(text, "the source")
    if _is_tokens(text):
        return _checked(map(tuple, text), origin)
    head, lines = peek(lines_of(text))
    if is_m2(origin, head):
        return (sentence.source for _, sentence in parse_m2(lines, origin))
    if isinstance(text, str | os.PathLike):
        lines = _without_last_blanks(lines)
    if is_tokenized(head):
        return _checked((tuple(line.split()) for line in lines), origin)
    from emendo.text import tokenize

    logger.info("%s is not tokenised, so Emendo tokenised it", origin)
    return _checked(map(tokenize, lines), origin)


def iter_targets(text: Text, sources: Iterable[Tokens], *, name: str, source_name: str) -> Iterator[Tokens]:
    """The corrected version of each source sentence, in the source's tokenisation."""
    head, lines = peek(lines_of(text))
    source_head, sources = peek(iter(sources))
    if is_m2(name, head):
        raise InputError("is M2, but one sentence a line is needed here; `emendo convert` writes that", name)
    retokenize = None
    raw, apart = ([], 0) if _is_tokens(text) else raw_lines(head, source_head)
    if len(raw) > apart:
        logger.info("%s is not tokenised, so Emendo tokenised it to match %s", name, source_name)
        retokenize = Retokenizer(source_head)
    elif len(raw) >= 5 + apart / 20:
        cause = f"this line and {len(raw) - 1} more are not tokenised, but most are; tokenise all or none"
        raise InputError(cause, name, raw[0])

    drift = _Drift()
    for number, (source, line) in enumerate(zip_longest(sources, lines), 1):
        if line is None:
            raise _miscount(name, number - 1, source_name, number + sum(1 for _ in sources), drift)
        if source is None:
            rest = Counter(bool(each.strip()) for each in chain([line], lines))
            if rest[True]:  # an editor's blank lines at the end are harmless
                raise _miscount(name, number - 1 + rest.total(), source_name, number - 1, drift)
            break
        target = tuple(line.split())
        check_sentence(target, name, number)
        if retokenize:
            target = retokenize(line, source)
            check_sentence(target, name, number)
        drift.see(number, source, target)
        yield target
    if drift.count >= 3:
        cause = (
            f"out of step with {source_name}: {drift.count} lines, from this one, copy a neighbour's source"
        )
        raise InputError(cause, name, drift.first)


def read_targets(text: Text, sources: Sequence[Tokens], *, name: str) -> list[Tokens]:
    """All of `iter_targets`. `name` is what to call `text` if it is not a file."""
    check_file(text)
    source_name = origin_of(sources, "the source")
    return list(iter_targets(text, sources, name=origin_of(text, name), source_name=source_name))


def count_sentences(text: Text) -> int | None:
    """How many sentences a file or list holds, or None if it can be read only once."""
    if not isinstance(text, str | os.PathLike):
        return len(text) if isinstance(text, Sized) else None
    if not os.path.isfile(text):  # noqa: PTH113  (false for a name too long)
        return None
    head, lines = peek(iter_lines(text))
    if is_m2(text, head):
        return sum(line.strip()[:2].rstrip() == "S" for line in lines)
    return sum(1 for _ in _without_last_blanks(lines))


def lines_of(text: Text) -> Iterator[str]:
    """The lines of a file, or of a list of lines or of tokens."""
    if isinstance(text, str) and " " in text and not os.path.exists(text) and not text[-1].isalnum():  # noqa: PTH110
        raise InputError("no such file; if it is a sentence, put it in a list of sentences", text)
    if isinstance(text, str | os.PathLike):
        return iter_lines(text)
    return (line if isinstance(line, str) else " ".join(line) for line in text)


def peek(items: Iterator[_Item]) -> tuple[list[_Item], Iterator[_Item]]:
    """The first lines or sentences, and then all of them."""
    head, size = [], 0
    for item in islice(items, _SAMPLE):
        head.append(item)
        if (size := size + len(item)) > _SAMPLE_SIZE:
            break
    return head, chain(head, items)


def _checked(sentences: Iterable[Tokens], origin: str) -> Iterator[Tokens]:
    for line, sentence in enumerate(sentences, 1):
        check_sentence(sentence, origin, line)
        yield sentence


def _is_tokens(text: Text) -> TypeGuard[Sequence[Tokens]]:
    return isinstance(text, list | tuple) and not any(isinstance(line, str) for line in text)


def _without_last_blanks(lines: Iterable[str]) -> Iterator[str]:
    blanks = 0
    for line in lines:
        if line.strip():
            yield from repeat("", blanks)
            yield line
            blanks = 0
        else:
            blanks += 1


class _Drift:
    """Counts lines that copy the next or previous source and are unlike their own: one was lost or added."""

    def __init__(self) -> None:
        self.count = self.first = 0
        self._source: Tokens = ()
        self._target: Tokens = ()

    def see(self, number: int, source: Tokens, target: Tokens) -> None:
        if target == self._source and _unlike(target, source):
            self.count, self.first = self.count + 1, self.first or number
        elif self._target == source and _unlike(self._target, self._source):
            self.count, self.first = self.count + 1, self.first or number - 1
        self._source, self._target = source, target


def _unlike(target: Tokens, source: Tokens) -> bool:
    return len(target) > 4 and len(set(target).intersection(source)) < len(set(target)) / 2


def _miscount(name: str, count: int, source_name: str, expected: int, drift: _Drift) -> InputError:
    lines, sentences = f"{count} line{'s' * (count != 1)}", f"{expected} sentence{'s' * (expected != 1)}"
    cause = f"has {lines}, but {source_name} has {sentences}"
    return InputError(f"{cause}; they are out of step by line {drift.first}" if drift.first else cause, name)
