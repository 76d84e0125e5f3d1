"""Corrections as data for other programs: JSON and M2."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from emendo.corpus.m2 import format_m2
from emendo.corrector.output import Chunk
from emendo.edits import Annotated, Edit


def as_json(chunks: Iterable[Chunk], *, path: str | None = None) -> Iterator[str]:
    """One line that holds the whole document's result, and its `path` when one is given."""
    text, corrected, corrections = [], [], []
    for draft, result in chunks:
        offset = draft.document.offset
        text.append(result.text)
        corrected.append(result.corrected)
        moved = (
            replace(each, start=each.start + offset, end=each.end + offset) for each in result.corrections
        )
        corrections += [each.to_dict() for each in moved]
    body: dict[str, Any] = {} if path is None else {"path": path}
    body.update(text="".join(text), corrected="".join(corrected), corrections=corrections)
    yield json.dumps(body, ensure_ascii=False) + "\n"


def as_m2(chunks: Iterable[Chunk]) -> Iterator[str]:
    """Each sentence with its edits. Spacing faults do not show in tokens, and so are left out."""
    for draft, result in chunks:
        edits: list[list[Edit]] = [[] for _ in draft.sentences]
        for correction in result.corrections:
            edits[correction.sentence] += correction.edits
        sentences = zip(draft.sentences, edits, strict=True)
        yield "".join(format_m2(Annotated(source, {0: tuple(own)})) for source, own in sentences)
