"""A text as an editor counts it: in lines, and in units of UTF-8, UTF-16 or UTF-32.

pygls has its own, which also ends a line at a form feed or a line separator. Editors do not.
"""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

from lsprotocol.types import Position, Range

from emendo.text import Patch

_LINE_END = re.compile(r"\r\n?|\n")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}  # bytes in a unit


@dataclass(frozen=True)
class Text:
    """Converts between offsets in `content` and an editor's positions in its `encoding`."""

    content: str = ""
    encoding: str = "utf-16"

    def replaced(self, start: int, end: int, new: str) -> "Text":
        """Half of a surrogate pair becomes a replacement character, which is as long in every encoding."""
        return Text(self.content[:start] + _SURROGATE.sub("\ufffd", new) + self.content[end:], self.encoding)

    def change_to(self, later: "Text") -> Patch:
        """The shortest one patch that makes `later` of this text."""
        old, new = self.content, later.content
        head = _shared_start(old, new)
        tail = _shared_start(old[head:][::-1], new[head:][::-1])
        return Patch(head, len(old) - tail, new[head : len(new) - tail])

    def offset(self, position: Position) -> int:
        """A position past the end of its line, or of the text, stands for that end."""
        if position.line >= len(self._starts):
            return len(self.content)
        start = self._starts[position.line]
        end = _LINE_END.search(self.content, start)
        line = self.content[start : end.start() if end else None]
        codec, unit = _CODECS[self.encoding]
        return start + len(line.encode(codec)[: position.character * unit].decode(codec, "ignore"))

    def span(self, range: Range) -> tuple[int, int]:
        start, end = sorted((self.offset(range.start), self.offset(range.end)))
        return start, end

    def position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset) - 1
        codec, unit = _CODECS[self.encoding]
        return Position(line, len(self.content[self._starts[line] : offset].encode(codec)) // unit)

    def range(self, start: int, end: int) -> Range:
        return Range(self.position(start), self.position(end))

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(end.end() for end in _LINE_END.finditer(self.content))]


def _shared_start(one: str, other: str) -> int:
    return bisect_left(range(len(one)), True, key=lambda last: not other.startswith(one[: last + 1]))
