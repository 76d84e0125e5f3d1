"""What is known about one version of a document."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from emendo.corrector import Finding
from emendo.lsp.buffers import Buffer

if TYPE_CHECKING:
    from emendo.documents import Document


class Group(NamedTuple):
    """Findings that are taken or left together. They count from `excerpt`, which starts at `offset`."""

    own: Sequence[Finding]
    excerpt: "Document"
    offset: int

    @property
    def findings(self) -> list[Finding]:
        """With offsets in the whole text."""
        return [each.moved(self.offset) for each in self.own] if self.offset else list(self.own)

    @property
    def span(self) -> tuple[int, int]:
        return self.offset + self.own[0].start, self.offset + self.own[-1].end


@dataclass(frozen=True)
class Review:
    """The `groups` found so far, and the spans that are still `unchecked`; or else why there are none."""

    buffer: Buffer
    groups: Sequence[Group] = ()
    unchecked: Sequence[tuple[int, int]] = ()
    document: "Document | None" = None  # which keeps the layout in step with patches
    error: str | None = None

    def continuing(self, earlier: "Review") -> "Review":
        """With what `earlier` found in unchanged text that is unchecked, so that no underline flickers."""
        if not (self.unchecked and earlier.groups):
            return self
        change = earlier.buffer.text.change_to(self.buffer.text)
        head, tail = change.start, change.end
        growth = len(change.replacement) - (tail - head)
        unchanged = (
            group if group.span[1] < head else group._replace(offset=group.offset + growth)
            for group in earlier.groups
            if group.span[1] < head or group.span[0] > tail or earlier.buffer.text == self.buffer.text
        )
        kept = [group for group in unchanged if self._is_unchecked(group.span[0])]
        return replace(self, groups=sorted([*self.groups, *kept], key=lambda group: group.span))

    def _is_unchecked(self, offset: int) -> bool:
        index = bisect_right(self.unchecked, offset, key=lambda span: span[0])
        return index > 0 and offset <= self.unchecked[index - 1][1]
