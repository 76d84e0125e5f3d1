"""Hypotheses: systems' outputs for a list of source sentences, checked against those sentences."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, zip_longest
from pathlib import Path

from emendo.corpus.m2 import annotators, corrected, is_m2, parse_m2
from emendo.corpus.parallel import Text, iter_targets, lines_of, origin_of
from emendo.corpus.tables import read_column
from emendo.edits import Proposal, Tokens, apply_edits
from emendo.errors import InputError, SystemFailure
from emendo.files import StrPath, read_lines
from emendo.progress import progress
from emendo.systems.base import System

logger = logging.getLogger(__name__)

_BATCH = 512  # sentences given to a live system at once


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """One system's output. `annotation.hypothesis_edits` gives its edits as ERRANT sees them."""

    name: str
    targets: list[Tokens]
    proposals: list[list[Proposal]] | None = None  # as an M2 file or a live system gave them
    live: bool = False  # the proposals are a system's own, not yet merged and typed by ERRANT


Output = Text | System | Hypothesis
Opener = Callable[[str], System]


def load_hypotheses(
    items: Iterable[Output] | Mapping[str, Output] | StrPath,
    sources: Sequence[Tokens],
    *,
    open_system: Opener | None = None,
) -> list[Hypothesis]:
    """Each item is a text or M2 file, `NAME=FILE`, `FILE#COLUMN`, a list of sentences, or a system.

    A mapping gives the names. With `open_system`, `NAME=SPEC` runs a system too.
    """
    if isinstance(items, str | os.PathLike):
        items = [items]
    named = list(items.items()) if isinstance(items, Mapping) else _named(list(items))
    # Files first, so that a bad one is found before any system has run.
    loaded: dict[int, list[Hypothesis]] = {}
    for index, (name, item) in sorted(enumerate(named), key=lambda entry: _is_live(entry[1][1], open_system)):
        if isinstance(item, System):
            loaded[index] = [_run(name, item, sources)]
        elif open_system and isinstance(item, str) and _is_live(item, open_system):
            with open_system(item) as system:
                loaded[index] = [_run(name, system, sources)]
        elif isinstance(item, Hypothesis):
            loaded[index] = [replace(item, name=name)]
            if len(item.targets) != len(sources):
                raise InputError(
                    f"has {len(item.targets)} sentences, but the source has {len(sources)}", name
                )
        elif isinstance(item, str | os.PathLike):
            loaded[index] = _read(name, item, sources)
        else:
            loaded[index] = [_from_texts(name, name, list(lines_of(item)), sources)]
    return [hypothesis for index in sorted(loaded) for hypothesis in loaded[index]]


def split_name(item: str) -> tuple[str | None, str]:
    """`NAME=FILE` as its two halves. An existing file whose path holds `=` has no name."""
    name, _, rest = item.partition("=")
    if name and rest and not os.path.exists(item) and not set(name) & set("/\\"):  # noqa: PTH110
        return name, rest
    return None, item


def _named(items: Sequence[Output]) -> list[tuple[str, Output]]:
    named: list[tuple[str, Output]] = []
    for number, item in enumerate(items, 1):
        if isinstance(item, str | os.PathLike):
            name, path = split_name(item) if isinstance(item, str) else (None, item)
            named.append((name, path) if name else (_column(path)[1] or Path(path).stem, Path(path)))
        elif isinstance(item, System | Hypothesis):
            named.append((item.name, item))
        else:
            named.append(("hypothesis" if len(items) == 1 else f"hypothesis{number}", item))
    for name, count in Counter(name for name, _ in named).items():
        if count > 1:
            raise InputError(f"{count} outputs are named {name}; give each its own name, as NAME=FILE")
    return named


def _is_live(item: Output, open_system: Opener | None) -> bool:
    """Whether it is a system or the spec of one: anything after `NAME=` but a file of output."""
    if not (open_system and isinstance(item, str)):
        return isinstance(item, System)
    if os.path.isdir(item):  # noqa: PTH112
        return True
    if os.path.isfile(item):  # noqa: PTH113
        with Path(item).open("rb") as file:
            head = file.read(200)
        return head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") and b'"emendo-' in head
    if _column(item)[1]:
        return False
    looks_like_file = ":" not in item[2:] and bool(Path(item).suffix or Path(item).parent.name)
    return not looks_like_file and not os.path.exists(item)  # noqa: PTH110


def _column(item: StrPath) -> tuple[StrPath, str | None]:
    """`FILE#COLUMN` as its two halves."""
    path, _, column = os.fspath(item).rpartition("#")
    return (path, column) if os.path.isfile(path) and not os.path.exists(item) else (item, None)  # noqa: PTH110, PTH113


def _read(name: str, item: StrPath, sources: Sequence[Tokens]) -> list[Hypothesis]:
    path, column = _column(item)
    lines = read_column(path, column) if column else read_lines(path)
    if not column and is_m2(path, lines):
        return list(_from_m2(name, path, lines, sources))
    return [_from_texts(name, os.fspath(item), lines, sources)]


def _from_texts(name: str, origin: str, texts: list[str], sources: Sequence[Tokens]) -> Hypothesis:
    """One text for each sentence or, where the gold was split from longer texts, for each of those."""
    source_name = origin_of(sources, "the source")
    ids = getattr(sources, "documents", ())
    sizes = [len(list(run)) for _, run in groupby(ids)] if all(ids) else []
    blank_beyond = not any(text.strip() for text in texts[len(sizes) :])
    if 0 < len(sizes) < len(sources) and (len(texts) < len(sources) or blank_beyond):
        from emendo.corpus.pairs import split_like

        if len(texts) < len(sizes) or not blank_beyond:
            cause = (
                f"has {len(texts)} lines, but {source_name} has {len(sizes)} texts ({len(sources)} sentences)"
            )
            raise InputError(cause, origin)
        ends = accumulate(sizes)
        documents = [sources[end - size : end] for size, end in zip(sizes, ends, strict=True)]
        split = [split_like(text, document) for text, document in zip(texts, documents, strict=False)]
        return Hypothesis(name, [target for targets in split for target in targets])
    return Hypothesis(name, list(iter_targets(texts, sources, name=origin, source_name=source_name)))


def _from_m2(name: str, path: StrPath, lines: list[str], sources: Sequence[Tokens]) -> Iterator[Hypothesis]:
    origin = origin_of(sources, "the source")
    numbered = list(parse_m2(lines, path))
    counts = f"has {len(numbered)} sentences, but {origin} has {len(sources)}"
    for number, ((line, sentence), source) in enumerate(zip(numbered, sources, strict=False), 1):
        if sentence.source != source:
            cause = f"sentence {number} is not that of {origin}: {_difference(sentence.source, source)}"
            raise InputError(cause if len(numbered) == len(sources) else f"{counts}; {cause}", path, line)
    if len(numbered) != len(sources):
        raise InputError(counts, path)

    sentences = [sentence for _, sentence in numbered]
    ids = annotators(sentences) or [0]
    if len(ids) > 1:
        logger.info(
            "%s holds %d annotators; each is taken as a system, %s.%d and so on", path, len(ids), name, ids[0]
        )
    for who in ids:
        own = name if len(ids) == 1 else f"{name}.{who}"
        proposals = [
            [Proposal(edit, None, (own,)) for edit in each.annotations.get(who, ())] for each in sentences
        ]
        yield Hypothesis(own, [corrected(sentence, who) for sentence in sentences], proposals)


def _difference(found: Tokens, expected: Tokens) -> str:
    index = next(index for index, (a, b) in enumerate(zip_longest(found, expected)) if a != b)
    here, there = (" ".join(tokens[max(0, index - 2) : index + 4]) for tokens in (found, expected))
    return f'"{here}" here, "{there}" there'


def _run(name: str, system: System, sources: Sequence[Tokens]) -> Hypothesis:
    proposals: list[list[Proposal]] = []
    with progress(f"Running {name}", len(sources)) as advance:
        for start in range(0, len(sources), _BATCH):
            batch = sources[start : start + _BATCH]
            answers = system.propose(batch)
            if len(answers) != len(batch):
                raise SystemFailure(name, f"answered for {len(answers)} of {len(batch)} sentences")
            proposals += answers
            advance(len(batch))
    targets = [
        apply_edits(source, (proposal.edit for proposal in proposed))
        for source, proposed in zip(sources, proposals, strict=True)
    ]
    return Hypothesis(name, targets, proposals, live=True)
