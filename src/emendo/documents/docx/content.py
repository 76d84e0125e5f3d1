"""A Word document's text as it reads with earlier tracked changes accepted, piece by piece."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, islice
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from emendo.documents.block import Shape
from emendo.documents.docx.package import Package
from emendo.errors import InputError

MAX_PARAGRAPHS = 200_000

_ITEM_STYLE = re.compile(r"(?i)heading|title|caption|list|header|footer")
_UNREAD_STYLE = re.compile(r"(?i)\b(?:code|verbatim|preformatted|source|typewriter|toc|bibliography)|^macro")
_MONOSPACE = re.compile(r"(?i)courier|consolas|menlo|monaco|mono\b|lucida console|\bcode\b")
_CONTAINERS = frozenset(("ins", "hyperlink", "smartTag", "customXml", "sdt", "sdtContent", "dir", "bdo"))
_ASIDES = frozenset(("footnoteReference", "endnoteReference", "drawing", "pict", "AlternateContent"))
_BOUND_CONTROLS = ("dataBinding", "showingPlcHdr", "dropDownList", "comboBox", "date", "citation", "lock")


class Kind(Enum):
    TEXT = auto()
    FIXED = auto()  # read, but not to be edited
    WORD = auto()  # code, maths or a field
    ASIDE = auto()
    PAUSE = auto()


class Piece(NamedTuple):
    kind: Kind
    text: str
    element: Element


class Paragraph(NamedTuple):
    part: str
    shape: Shape | None  # None for code and generated lists, which are not read
    pieces: list[Piece]


class Content:
    def __init__(self, package: Package) -> None:
        self.package = package
        mains = package.related("", "officeDocument")
        if not mains or _name(package.tree(mains[0])) != "document":
            raise InputError("not a Word document, or a damaged one")
        self.main = mains[0]
        self.namespace: str = etree.QName(package.tree(self.main)).namespace  # transitional or strict
        paragraphs = (package.tree(part).iter(self.tag("p")) for part in self.parts())
        if next(islice(chain.from_iterable(paragraphs), MAX_PARAGRAPHS, None), None) is not None:
            raise InputError(f"has more than {MAX_PARAGRAPHS:,} paragraphs")
        self._style_names = {
            style.get(self.tag("styleId")): self._value(style, "name")
            for part in package.related(self.main, "styles")
            for style in package.tree(part).iter(self.tag("style"))
        }
        body = package.tree(self.main)
        typewritten = sum(map(self._is_monospace, body.iter(self.tag("rFonts"))))
        self._monospace_is_code = 2 * typewritten < sum(1 for _ in body.iter(self.tag("r")))
        controls = (control for part in self.parts() for control in package.tree(part).iter(self.tag("sdt")))
        self._bound = set(filter(self._is_bound, controls))
        self._open_fields = 0

    def tag(self, name: str) -> str:
        return f"{{{self.namespace}}}{name}"

    def parts(self) -> list[str]:
        kinds = ("footnotes", "endnotes", "header", "footer")
        return [self.main, *(part for kind in kinds for part in self.package.related(self.main, kind))]

    def paragraphs(self) -> Iterator[Paragraph]:
        for part in self.parts():
            self._open_fields = 0
            for paragraph in self.package.tree(part).iter(self.tag("p")):
                ancestors = list(paragraph.iterancestors())
                names = {_name(ancestor) for ancestor in ancestors}
                if "Fallback" in names or "del" in names:  # a text box's second copy, or a deleted one
                    continue
                pieces = list(self._pieces(paragraph, Kind.TEXT))
                bound = not self._bound.isdisjoint(ancestors)
                if pieces or part == self.main:
                    yield Paragraph(part, None if bound else self._shape(paragraph, names), pieces)

    def _shape(self, paragraph: Element, ancestors: set[str]) -> Shape | None:
        style = self._style(paragraph, "pPr/pStyle")
        if _UNREAD_STYLE.search(style):
            return None
        marked = any(
            self._find(paragraph, f"pPr/{path}") is not None for path in ("numPr", "outlineLvl", "rPr/del")
        )
        if marked or _ITEM_STYLE.search(style) or ancestors & {"tc", "hdr", "ftr", "footnote", "endnote"}:
            return Shape.ITEM
        return Shape.PARAGRAPH

    def _pieces(self, parent: Element, kind: Kind) -> Iterator[Piece]:
        for child in parent.iterchildren("*"):
            name = _name(child)
            if name == "r":
                yield from self._run(child, self._kind_of(child) if kind is Kind.TEXT else kind)
            elif name in ("oMath", "oMathPara"):
                yield Piece(Kind.WORD, "".join(text.text or "" for text in child.iter("{*}t")), child)
            elif name == "fldSimple" or child in self._bound:
                yield from self._pieces(child, Kind.WORD)
            elif name == "moveTo":
                yield from self._pieces(child, Kind.FIXED)
            elif name in _CONTAINERS:
                yield from self._pieces(child, kind)

    def _run(self, run: Element, kind: Kind) -> Iterator[Piece]:
        for child in run.iterchildren("*"):
            match _name(child):
                case "t":
                    yield Piece(Kind.WORD if self._open_fields else kind, child.text or "", child)
                case "fldChar":
                    change = {"begin": 1, "end": -1}.get(child.get(self.tag("fldCharType")), 0)
                    self._open_fields = max(self._open_fields + change, 0)
                    yield Piece(Kind.WORD, "", child)
                case "tab" | "ptab":
                    yield Piece(Kind.PAUSE, "\t", child)
                case "br" | "cr":
                    yield Piece(Kind.PAUSE, "\v", child)  # Word's own character, which keeps the line count
                case "noBreakHyphen":
                    yield Piece(Kind.FIXED, "\u2011", child)
                case "softHyphen":
                    yield Piece(Kind.FIXED, "\u00ad", child)
                case "sym" | "object" | "ruby":
                    yield Piece(Kind.WORD, "", child)
                case name if name in _ASIDES:
                    yield Piece(Kind.ASIDE, "", child)

    def _kind_of(self, run: Element) -> Kind:
        properties = self._find(run, "rPr")
        if properties is None:
            return Kind.TEXT
        fonts = self._find(properties, "rFonts")
        if _UNREAD_STYLE.search(self._style(properties, "rStyle")) or (
            self._monospace_is_code and fonts is not None and self._is_monospace(fonts)
        ):
            return Kind.WORD
        if self._is_on(properties, "vanish") or self._is_on(properties, "strike"):
            return Kind.ASIDE
        if self._value(properties, "vertAlign") in ("superscript", "subscript"):
            return Kind.FIXED if "".join(run.itertext()).isalpha() else Kind.ASIDE  # 1st, or a citation
        return Kind.FIXED if self._is_on(properties, "noProof") else Kind.TEXT

    def _is_bound(self, control: Element) -> bool:
        """Whether Word fills in the text of this content control, or has locked it."""
        return any(self._find(control, f"sdtPr/{name}") is not None for name in _BOUND_CONTROLS)

    def _is_monospace(self, fonts: Element) -> bool:
        return _MONOSPACE.search(fonts.get(self.tag("ascii"), "")) is not None

    def _is_on(self, properties: Element, name: str) -> bool:
        switch = self._find(properties, name)
        return switch is not None and switch.get(self.tag("val")) not in ("0", "false", "off")

    def _style(self, element: Element, path: str) -> str:
        """A style's name, which is English for built-in ones even where its identifier is not."""
        identifier = self._value(element, path)
        return self._style_names.get(identifier) or identifier

    def _value(self, element: Element, path: str) -> str:
        found = self._find(element, path)
        return "" if found is None else found.get(self.tag("val"), "")

    def _find(self, element: Element, path: str) -> Element | None:
        for name in path.split("/"):
            element = next(element.iterchildren(self.tag(name)), None)
            if element is None:
                break
        return element


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
