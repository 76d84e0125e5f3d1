"""Builds a document's blocks from what its parser reports."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from emendo.documents.block import PAUSE, Block, Shape
from emendo.documents.format import Format
from emendo.documents.view import View
from emendo.errors import InputError
from emendo.text import literals
from emendo.text.lines import is_title
from emendo.text.literals import PLACEHOLDER
from emendo.text.prose import Prose, ProseBuilder

# What a document that is held whole may hold, counted in tokens, of which each takes about 250 bytes.
# A sentence, a block and a piece of markup take the memory of several.
MAX_SIZE = 1_500_000
_SENTENCE_SIZE, _BLOCK_SIZE, _MARKUP_SIZE = 3, 6, 2
_DENSEST = 20  # more than any character adds to the size, so a short document's tokens need no counting

_TOKEN = re.compile(r"\w+|\S")
_SENTENCE_END = re.compile(rf"[.!?…{PAUSE}]")
_ORDER = r"emendo:?\s*(?P<order>off|on|ignore-next-line)(?![^\W_]|-\w)"
_SWITCH = re.compile(rf"(?im)(?:<!--|\{{\s*/\*|\{{#|comment\s*-?%?\}}|(?:^|\A[ \t]+)%+)\s*{_ORDER}")
_BARE_SWITCH = re.compile(rf"(?i)\s*{_ORDER}")
_LINE_END = re.compile(r"[\r\n]")
_FIRST_LINE = re.compile(r"(?:(?:[^\w\r\n]|[\d_])*+(?:[\r\n]|\Z))*+(?P<text>[^\r\n]*+)")
_LITERAL = re.compile(
    "|".join(
        (
            r"(?P<comment><!--(?s:.){0,2000}?-->"
            r"|(?<!\S)%+[ \t]*(?i:emendo:[ \t]*(?:off|on|ignore-next-line))\b.*)",
            r"(?P<tag></?[a-z][\w-]*(?:\s+[\w-]+=[^<>]{1,300})?\s*/?>|\x1b\[[\d;]*m)",
            rf"(?P<emoji>{literals.EMOJI}|(?<!\S):[a-z][a-z_]{{1,40}}:(?![\w/]))",
            literals.URL,
            literals.EMAIL,
            r"(?<![\w`])(?P<ticks>`{1,3})[^`\r\n]{1,300}(?P=ticks)(?!`)",
            r"\$(?=[^\s$])[^$\r\n]{1,120}(?<![\s(])\$(?!\w)",  # maths, but not "$5 or $6"
            r"(?<![\w:.])\\[A-Za-z]{2,}\*?(?:\[[^\]\r\n]{0,100}\]|\{[^}\r\n]{0,200}\})+",
            r"\{\{[^{}]{1,300}\}\}|\{%[^{}]{1,300}%\}",  # templates
            r"\$?\{[\w.:!]{0,60}\}|(?<!\w)%(?:\(\w+\))?[sd]\b",  # format strings
        )
    ),
    re.MULTILINE,
)
_MAYBE_LITERAL = re.compile(r"[\x1b<%@`$\\{\u20e3-\U0001faff]|:\S|www\.")


class Collector:
    """Takes the pieces of a document in order. Whatever is not reported is markup.

    Offsets are in `source`: the `view` that the parser was shown, or else all of `format.source`.
    With `limited`, a document over `MAX_SIZE` is refused.
    """

    def __init__(
        self, format: Format, *, view: View | None = None, enabled: bool = True, limited: bool = False
    ) -> None:
        self._room = MAX_SIZE if limited else None
        self._counts_tokens = limited and len(format.source) * _DENSEST > MAX_SIZE
        self._view = view or View(format.source)
        self.source = self._view.text
        self.enabled = enabled  # false between the off and on comments
        self._ignored = range(0)  # the line after an `ignore-next-line` comment
        self._format = format
        self._blocks: list[tuple[Prose, Shape]] = []
        self._interrupted = False
        self._builder = ProseBuilder(self._format.source)
        self._pending = (0, 0)  # text not yet added: a parser may split it even inside an address

    def text(self, start: int, end: int) -> None:
        """Prose, perhaps with addresses, emoji or snippets of code in it."""
        if start != self._pending[1]:
            self._flush()
        self._pending = (self._pending[0] if self._pending[0] < self._pending[1] else start, end)

    def space(self, start: int, end: int) -> None:
        """Markup that is read as one space, such as a line break with the next line's quote marker."""
        self._flush()
        if self.enabled:
            self._builder.space(*self._in_source(start, end))
        else:
            self.aside(start, end)

    def stand_in(self, start: int, end: int, reading: str = PLACEHOLDER) -> None:
        """Something that counts as part of its sentence but may not be edited."""
        self._flush()
        self._use_room(_MARKUP_SIZE)
        self._builder.stand_in(*self._in_source(start, end), reading)

    def aside(self, start: int, end: int) -> None:
        """Something that is no part of its sentence, such as a note's mark."""
        self.stand_in(start, end, " ")

    def pause(self, start: int, end: int) -> None:
        """A forced line break."""
        self.stand_in(start, end, PAUSE)

    def formatting(self, start: int, end: int) -> None:
        """Markup around words."""
        self._flush()
        self._use_room(_MARKUP_SIZE)
        self._builder.formatting(*self._in_source(start, end))

    def switch(self, start: int, end: int) -> None:
        """Obey each comment here that says `emendo: off`, `emendo: on` or `emendo: ignore-next-line`."""
        self._flush()
        for switch in _SWITCH.finditer(self.source[start:end]):
            self._obey(switch["order"], start + switch.end())

    def obey(self, start: int, end: int) -> bool:
        """Obey the text inside a comment's marks if it is a switch, and say whether it was."""
        self._flush()
        if switch := _BARE_SWITCH.match(self.source, start, end):
            self._obey(switch["order"], switch.end())
        return switch is not None

    @property
    def awaits_line(self) -> bool:
        """Whether the source ended before the line that a comment said to ignore."""
        return self._ignored.start == len(self.source) > 0

    def ignore_line(self, position: int) -> None:
        """Leave alone the first line from `position` on that has a letter."""
        self._ignored = range(*_FIRST_LINE.match(self.source, position).span("text"))  # type: ignore[union-attr]

    def tail(self, length: int) -> str:
        """The end of the open block's prose."""
        self._flush()
        return self._builder.tail(length)

    def end_block(self, shape: Shape = Shape.PARAGRAPH) -> None:
        self._flush()
        if self._builder.empty:
            return
        prose = self._builder.build()
        self._builder = ProseBuilder(self._format.source)
        if not any(map(str.isalpha, prose.text.replace(PLACEHOLDER, ""))):
            return
        if self._counts_tokens:
            tokens, sentences = (pattern.subn("", prose.text)[1] for pattern in (_TOKEN, _SENTENCE_END))
            self._use_room(_BLOCK_SIZE + tokens + _SENTENCE_SIZE * sentences)
        if self._interrupted and prose.text.lstrip()[0].islower():
            shape = Shape.ITEM
        elif shape is Shape.PARAGRAPH and is_title(prose.text):
            shape = Shape.TITLE
        self._blocks.append((prose, shape))
        self._interrupted = False

    def interrupt(self, shape: Shape = Shape.PARAGRAPH) -> None:
        """End the block at a list, code or equation, which may lie in the middle of a sentence."""
        self.end_block(shape)
        if self._blocks and self._blocks[-1][1] is Shape.PARAGRAPH:
            self._blocks[-1] = (self._blocks[-1][0], Shape.TITLE)
        self._interrupted = True

    @contextmanager
    def nested(self, shape: Shape) -> Iterator[None]:
        """Collect a footnote or caption as a block of its own, and then go on with the one around it."""
        self._flush()
        outer, self._builder = self._builder, ProseBuilder(self._format.source)
        yield
        self.end_block(shape)
        self._builder = outer

    def finish(self) -> list[Block]:
        self.end_block()
        self._blocks.sort(key=lambda block: block[0].source_start(0))
        return [Block(prose, shape, self._format) for prose, shape in self._blocks]

    def _obey(self, order: str, end: int) -> None:
        if order.lower() in ("on", "off"):
            self.enabled = order.lower() == "on"
        elif end > self._ignored.start:  # or else an earlier comment on this line has said so
            self.ignore_line(
                found.start() if (found := _LINE_END.search(self.source, end)) else len(self.source)
            )

    def _use_room(self, size: int) -> None:
        if self._room is not None:
            self._room -= size
            if self._room < 0:
                raise InputError("has too many words, paragraphs and cells to hold; split it into parts")

    def _flush(self) -> None:
        (position, end), self._pending = self._pending, (0, 0)
        if position == end:
            return
        if _MAYBE_LITERAL.search(self.source, position, end):
            for match in _LITERAL.finditer(self.source, position, end):
                self._add_text(position, match.start())
                position = match.end()
                if match["comment"]:
                    self.switch(*match.span())
                hidden = match["comment"] or match["tag"]
                self.stand_in(*match.span(), PAUSE if match["emoji"] else " " if hidden else PLACEHOLDER)
        self._add_text(position, end)

    def _add_text(self, start: int, end: int) -> None:
        left = self._ignored if self.enabled else range(start, end)
        if start < left.stop and left.start < end:
            first, last = max(start, left.start), min(end, left.stop)
            self._add_prose(start, first)
            # It may not be edited, but the rest of its sentence needs it as context.
            self._builder.stand_in(*self._in_source(first, last), self.source[first:last])
            start = last
        self._add_prose(start, end)

    def _add_prose(self, start: int, end: int) -> None:
        if start < end:
            self._builder.text(*self._in_source(start, end))

    def _in_source(self, start: int, end: int) -> tuple[int, int]:
        return self._view.source_span(start, end)
