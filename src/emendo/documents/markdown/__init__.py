"""Markdown: CommonMark with GitHub's additions, and the syntax of the common site generators."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, pairwise
from string import punctuation

from emendo.documents.block import Shape
from emendo.documents.collector import Collector
from emendo.documents.document import Document
from emendo.documents.format import Format
from emendo.documents.markdown.anchors import Anchors
from emendo.documents.markdown.events import Event, events, markup
from emendo.documents.markdown.extensions import Masked, mask_extensions
from emendo.documents.markdown.masks import CONTAINERS, Mask, Role
from emendo.documents.view import View

SYNTAX = "\\`*_[]<>#|~$&{}^@"
_INLINE = frozenset(("Emphasis", "Strong", "Strikethrough", "Link", "Image"))
_ITEMS = frozenset(("Heading", "Item", "TableCell", "FootnoteDefinition"))
_UNREAD = frozenset(("CodeBlock", "MetadataBlock", "HtmlBlock"))  # HTML that is left unmasked is malformed
_ADMONITION = re.compile(r"[ \t]*[!?=]")
# The writer's own words, though in a quotation's marks. The bound keeps deep nesting from costing its square.
_CALL_OUT = re.compile(r"[ \t>]{0,80}\[!")
_HEADING = re.compile(rf"(?m)^(?:{CONTAINERS}#{{1,6}}[ \t]+(.*)|(.+)\n[ \t>]*(?:=+|-+)[ \t]*$)")
# In brackets that are no link: a citation, or a note that is defined elsewhere; and any other label.
_CITATION = re.compile(r"\[(?:\^|(?:[^\[\]]{0,200}?[\s;])?-?@[\w{])[^\[\]]{0,300}\]")
_LABEL = re.compile(r"\[(?P<label>[^\[\]\n]{1,300})\](?P<collapsed>\[\])?")


def parse(text: str, macros: object = None) -> Document:
    masked = mask_extensions(text)
    view = masked.view
    anchors = Anchors(text, headings(masked, view))
    collector = Collector(Format(text, SYNTAX, structure), view=view, limited=True)
    quotations = [view.source_span(*span) for span in read(masked, collector, anchors)]
    blocks = collector.finish()
    return Document("markdown", text, blocks, suggests_only=anchors.breaks_link, quotations=quotations)


def headings(masked: Masked, view: View) -> Iterator[tuple[int, int]]:
    """The span of each heading's text, in the source of `view`."""
    return (view.source_span(*each.span(each.lastindex or 0)) for each in _HEADING.finditer(masked.shown))


def read(masked: Masked, collector: Collector, anchors: Anchors) -> list[tuple[int, int]]:
    """Report the prose to `collector`, and return the spans of the block quotations."""
    reader = _Reader(masked, collector, anchors)
    last = Event("", "", None, len(masked.shown), len(masked.shown))
    for event, following in pairwise(chain(events(masked.shown), [last])):
        if event.tag and event.tag not in _INLINE:
            reader.block_edge(event)
        elif event.end > (taken := reader.taken):
            reader.inline(event._replace(start=taken) if event.start < taken else event, following)
    return reader.quotations


class _Reader:
    """Tells the collector what each of the parser's events, and each mask within them, is to the prose."""

    def __init__(self, masked: Masked, collector: Collector, anchors: Anchors) -> None:
        self.collector = collector
        self.quotations: list[tuple[int, int]] = []
        self.taken = 0  # the end of the last thing that was dealt with whole
        self._text, self._masks, self._html_blocks = masked.view.text, masked.masks, masked.html_blocks
        self._anchors = anchors
        self._shapes = [Shape.PARAGRAPH]  # one for each open block
        self._text_end = 0

    def block_edge(self, event: Event) -> None:
        is_admonition = event.tag in ("List", "Item") and _ADMONITION.match(self._text, event.start)
        if event.tag in ("CodeBlock", "List") and not is_admonition:
            self.collector.interrupt(self._shapes[-1])
        self.collector.end_block(self._shapes[-1])
        if event.kind == "End":
            self._shapes.pop()
            return
        is_item = (event.tag in _ITEMS and not is_admonition) or self._is_in_html(event.start)
        self._shapes.append(Shape.ITEM if is_item else self._shapes[-1])
        if event.tag == "BlockQuote" and not _CALL_OUT.match(self._text, event.start):
            self.quotations.append((event.start, event.end))
        if event.tag == "HtmlBlock":
            self.collector.switch(event.start, event.end)
        if event.tag in _UNREAD:
            self.taken = event.end

    def inline(self, event: Event, following: Event) -> None:
        collector, span = self.collector, (event.start, event.end)
        match event.kind, event.tag:
            case "Text", _:
                self._masked_text(event)
            case "Code" | "InlineMath", _:
                collector.stand_in(*span)
            case "Start", "Link" if event.value["link_type"] not in ("Inline", "Reference"):
                collector.stand_in(*span)  # in [label] and [[page]], the text is the target
                self.taken = event.end
            case ("Start", "Image" | "Strikethrough") | ("FootnoteReference" | "InlineHtml", _):
                collector.aside(*span)
                self.taken = event.end
            case "Start", _:
                collector.formatting(*span)
            case "SoftBreak", _:  # with the white space around it and any quote markers
                start = event.start - (self._text[event.start - 1] == " ")
                collector.space(
                    start, max(event.end, following.start - (self._text[following.start - 1] == "\\"))
                )
            case "HardBreak", _:
                collector.pause(*span)
            case "DisplayMath", _:
                self._mask(Mask(*span, Role.DISPLAY_MATHS, ""))

    def _is_in_html(self, position: int) -> bool:
        index = bisect_right(self._html_blocks, position, key=lambda block: block[0]) - 1
        return index >= 0 and position < self._html_blocks[index][1]

    def _masked_text(self, event: Event) -> None:
        masks, position = self._masks, event.start
        index = bisect_right(masks, position, key=lambda mask: mask.end)
        while position < event.end:
            if index < len(masks) and masks[index].end <= position:
                index += 1
            elif index < len(masks) and masks[index].start <= position:
                self._mask(masks[index])
                position = self.taken = masks[index].end
            else:
                end = min(masks[index].start, event.end) if index < len(masks) else event.end
                self._plain_text(position, end, event.value)
                position = max(end, self.taken)
        self._text_end = event.end

    def _plain_text(self, start: int, end: int, value: str) -> None:
        """`value` is the parser's reading of the event that holds this text."""
        text, collector = self._text, self.collector
        if (is_bracket := text[start] == "[") and (citation := _CITATION.match(text, start)):
            collector.aside(*citation.span())
            self.taken = citation.end()
        elif is_bracket and (label := _LABEL.match(text, start)) and self._is_target(label):
            collector.stand_in(*label.span())
            self.taken = label.end()
        elif text[start] == "&" and text[end - 1] == ";" and text[start:end] not in value:  # an entity
            collector.stand_in(start, end, value)
        elif start > self._text_end and text[start - 1 : start] == "\\" and text[start] in punctuation:
            collector.stand_in(start - 1, start + 1, text[start])
            collector.text(start + 1, end)
        else:
            collector.text(start, end)

    def _is_target(self, label: re.Match[str]) -> bool:
        """Whether a label may name a heading, an index or a link that another file defines."""
        follows_text = self._text.endswith("]", 0, label.start())
        return follows_text or bool(label["collapsed"]) or self._anchors.has_heading(label["label"])

    def _mask(self, mask: Mask) -> None:
        collector, (start, end, role, lead) = self.collector, mask
        if role is Role.COMMENT:
            collector.switch(start, end)
            role = Role.BLOCK if lead else Role.ASIDE
        match role:
            case Role.WORD:
                collector.stand_in(start, end)
            case Role.ASIDE:
                collector.aside(start, end)
            case Role.FORMATTING:
                collector.formatting(start, end)
            case Role.NOTE_START | Role.NOTE_END:
                collector.stand_in(start, end, " (" if role is Role.NOTE_START else ")")
            case Role.LINE_BREAK:
                collector.pause(start, end)
            case Role.BOUNDARY:
                collector.end_block(Shape.ITEM)
            case Role.DISPLAY_MATHS:
                collector.stand_in(start, end)
                collector.interrupt(self._shapes[-1])
            case Role.BLOCK:
                collector.interrupt(self._shapes[-1])


def structure(passage: str) -> object:
    """The markup of a passage. Whether `*` or `_` is emphasis, for one, depends on what stands beside it."""
    masked = mask_extensions(passage.lstrip("\ufeff \t\r\n"))  # out of its list, an indent would mean code
    return markup(masked.shown), [mask.role for mask in masked.masks]
