"""A text that an editor sends again, of which only the changed paragraphs need reading and patching."""

from dataclasses import replace
from typing import NamedTuple

from emendo.corrector import Choices, Correction, Draft, Result
from emendo.documents import Document
from emendo.server.cache import Cache, Key

Span = tuple[int, int]


class Paragraph(NamedTuple):
    corrections: list[Correction]
    sentences: list[Span]

    @property
    def size(self) -> int:
        return len(self.corrections) + len(self.sentences) + 1

    def moved(self, by: int) -> "Paragraph":
        return Paragraph(
            [replace(one, start=one.start + by, end=one.end + by) for one in self.corrections],
            [(start + by, end + by) for start, end in self.sentences],
        )


class Revision:
    """`draft` holds the paragraphs of `document` that `cache` lacks under these choices.

    Only plain text is cached, which is all that LanguageTool's clients send: in other kinds of document
    a patch can depend on the markup outside its paragraph.
    """

    def __init__(self, document: Document, choices: Choices, cache: Cache[Paragraph]) -> None:
        self._cache = cache
        self._cacheable = document.kind == "text"
        if not self._cacheable:
            self.draft = Draft(document)
            return
        setting = repr(choices)
        self._blocks = [(block, (setting, block.fingerprint)) for block in document.blocks]
        self._known = cache.find(key for _, key in self._blocks)
        self.draft = Draft(
            replace(document, blocks=[block for block, key in self._blocks if key not in self._known])
        )

    def whole(self, result: Result, *, remember: bool) -> tuple[Result, list[Span]]:
        """The document's result and its sentences' spans, given the result for `draft`."""
        if not self._cacheable:
            return result, self.draft.spans
        by_sentence: list[list[Correction]] = [[] for _ in self.draft.sentences]
        for correction in result.corrections:
            by_sentence[correction.sentence].append(correction)
        paragraphs = []
        new: dict[Key, Paragraph] = {}
        first = 0  # in the draft, the first sentence of the next new paragraph
        for block, key in self._blocks:
            if key in self._known:
                paragraphs.append(self._known[key].moved(block.start))
                continue
            last = first + len(block.sentences)
            found = [correction for own in by_sentence[first:last] for correction in own]
            paragraphs.append(Paragraph(found, self.draft.spans[first:last]))
            new[key] = paragraphs[-1].moved(-block.start)
            first = last
        if remember:
            self._cache.store(new)
        corrections = [correction for paragraph in paragraphs for correction in paragraph.corrections]
        spans = [span for paragraph in paragraphs for span in paragraph.sentences]
        return Result(result.text, (correction.patch for correction in corrections), corrections.copy), spans
