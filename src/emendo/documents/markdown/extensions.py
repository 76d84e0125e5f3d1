"""Finds, in one pass, the syntax that site generators add to Markdown, and masks it.

A file does not say which generator it is for, so the syntax of all is looked for at once: MkDocs, Docusaurus
and MDX, Hugo, Jekyll, Quarto and Pandoc, Obsidian, and Pelican.
"""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from emendo.documents.markdown.braces import mask_braces
from emendo.documents.markdown.masks import BLANK_LINE, CONTAINERS, Mask, Masker, Role
from emendo.documents.markdown.tags import Tags
from emendo.documents.view import View

_FRONT_MATTER = re.compile(
    r"(?P<rule>---|\+\+\+)[ \t]*\n(?:(?=\S)|(?=\s*[\w-]+[ \t]*[:=]))"
    r"(?:.*\n)*?(?:(?P=rule)|\.\.\.)[ \t]*(?!.)"
    r"|%[ \t].*(?:\n(?:%|[ \t]+\S).*)*"  # Pandoc's title block
)
# Pelican's lines of `Key: value`.
_HEADER = re.compile(r"[\w-]+:(?!//).*(?:\n(?:[\w-]+:|(?: {4}|\t)[ \t]*+\S).*)*")
# `Note: …` starts a paragraph, so a header must have a key that generators read, or one in lower case.
_HEADER_KEY = re.compile(
    r"(?m)^(?:(?i:title|slug|date|modified|tags|keywords|category|authors?|status|summary|description"
    r"|template|save_as|url|lang)|[a-z][a-z\d]*[_-][\w-]+):"
)

_CONTAINERS = re.compile(CONTAINERS)
_INDENT = re.compile(r"[ \t]*")
_LINE = re.compile(
    r"(?P<fence>`{3,}+(?!.*`)|~{3,}+)"
    # MkDocs: admonitions, folded ones and tabs. A tab's title is a label, by which tabs are linked.
    r"""|(?P<admonition>(?:!!!|\?\?\?\+?)[ ]?\w[\w -]*+(?:"(?P<title>.+)"[ \t]*(?!.)|.*)"""
    r'|===[!+]{0,2}[ ]+".*)'
    r"|(?P<colon_code>:{3,}+[ ]*\{(?:code[\w-]*|math|mermaid|literalinclude|toctree|raw|eval-rst)\})"
    # Blocks whose first line may end in a title: Docusaurus, pymdownx's and Obsidian's call-outs.
    r"|(?P<titled>:{3,}+[a-z]+(?:(?P<bracket>\[)|[ ]+(?=\w(?!\w*=)))"
    r"|/{3,}+[ ]*(?!tab|html)[\w-]+[ ]*\|[ ]*|\[![\w-]+(?:\|[^\]\n]*)?\][+-]?)"
    r"|(?P<script>import\s+(?:['\"]|\{|\*\s*as\b|(?:type\s+\{)|\w+\s*(?:,\s*[{*]|from\s*['\"]))"
    r"|export\s+(?:(?:const|let|var)\s+[\w{\[$][^=\n]*="
    r"|(?:async\s+)?function\b|default\s|class\s+[A-Z]|[{*]))"
    r"|(?P<snippets>;?-+8<-+[ \t]*(?!.))"
    r"|(?P<whole>:{3,}.*(?:\n[ \t]*:[\w-]+:.*)*|/{3,}.*|;?-+8<-+.*"  # other blocks' fences, and includes
    r"|\*\[[^\]\n]+\]:.*|(?:\[TOC\]|\[\[_TOC_\]\])[ \t]*(?!.)"  # an abbreviation; a table of contents
    r"|\+[-=:][-=:+]*\+[ \t]*(?:\n[ \t]*[+|].*)+)"  # a grid table, which an edit would put out of line
    r"|(?P<definition>[:~](?=[ \t]+\S))"
    r"|(?P<field>[\w-]+::(?=[ \t]))"  # Obsidian's Dataview
)
# Pandoc's simple and multiline tables, whose columns are told by their place on the line.
_COLUMN_RULE = r"[ ]*+-{2,}+(?:[ ]++-{2,}+)++[ ]*+(?!.)"
_ALIGNED_TABLE = re.compile(
    rf"(?P<multiline>[ ]*-{{3,}}+[ ]*\n(?:.+\n){{1,4}}?{_COLUMN_RULE}|{_COLUMN_RULE}(?=\n.))"
    rf"|.+\n{_COLUMN_RULE}"
)
_TABLE_END = re.compile(r"\n[ ]*+-{2}[- ]*+(?=\n[ \t]*\n|\n?\Z)")
_SNIPPETS_END = re.compile(r"\n[ \t]*-+8<-+[ \t]*(?!.)")
_COLON_FENCE = re.compile(r"\n[ \t]*:{3,}[ \t]*(?!.)")
_BRACE_OR_BLANK_LINE = re.compile(rf"\{{|{BLANK_LINE.pattern}|\Z")
_LINK_LABEL = re.compile(r"(?m)^[ \t>]*+(\[[^\[\]\n]+\]):")
_TITLE_END = re.compile(r"\](?:\{.*\})?[ \t]*(?!.)")

_BRACKETED = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,2000}+"
_MARK = re.compile(r"[\n`<{$\\\[%=^+:@]")  # ends a line, or may start `_INLINE`, which is slow to search for
_INLINE = re.compile(
    r"(?P<code>`+)|(?P<tag><)|(?P<brace>\{)"
    r"|(?P<address>://[^\s<>{`|()\[\]]*)"
    r"|(?P<pair>\$\$|\\\\?[\[(]|%%)|\\begin\{(?P<environment>[\w*]+)\}"
    r"|(?P<word>\$(?=[^\s$])(?:[^$`\\\n]|\\.|\n(?![ \t>]*\n)){1,500}+(?<=\S)\$(?!\d)"
    r"|\\@ref\([^()\s]*\)"  # bookdown
    r"|(?<![\w:/])(?:@\{[^{}\n]*\}|@\w(?:\w|[:.#$%&+?~/-](?=\w))*+)"  # a citation's or a figure's key
    r"|\+\+(?<![\w+]\+\+)(?:[\w-]+|\"[^\"\n]+\")(?:\+(?:[\w-]+|\"[^\"\n]+\"))*\+\+)"  # keys to press
    r"|(?P<command>(?:\\[A-Za-z]+\*?(?:\[[^\]\n]{0,100}\])?(?=\{)"  # LaTeX's, and remark's directives
    r"|(?<![\w:])::?[a-z][\w-]*+(?:\[[^\]\n]{0,200}\](?![(\[])|(?=\{))))"
    r"|(?P<escape>\\.)"
    r"|(?P<block_id>(?<!\S)\^[A-Za-z\d-]+[ \t]*(?!.))"  # Obsidian
    rf"|(?P<note>(?<!\[)\^\[{_BRACKETED}\](?![(\[]))"  # Pandoc's inline note
    # Pandoc's [text]{attributes}, and a link whose label another file defines.
    rf"|(?P<span>(?<![\]!\w])\[{_BRACKETED}\](?:(?=\{{(?!:))|(?P<label>\[[^\[\]\n\d^][^\[\]\n]{{0,300}}\])))"
    r"|(?P<marked>(?<![\w=^])(?P<mark>==|\^\^)(?=\w).{1,500}?(?<=\S)(?P=mark))"
)
_PAIR_ENDS = {
    opener: re.compile(re.escape(closer))
    for opener, closer in (
        ("$$", "$$"),
        ("\\[", "\\]"),
        ("\\\\[", "\\\\]"),
        ("\\(", "\\)"),
        ("\\\\(", "\\\\)"),
        ("%%", "%%"),  # Obsidian's comments
    )
}


class Masked(NamedTuple):
    view: View  # the source without the indents that would be mistaken for code
    shown: str  # `view.text` as the parser is to see it
    masks: list[Mask]
    html_blocks: list[tuple[int, int]]


def mask_extensions(source: str) -> Masked:
    normalized = View.normalized(source)
    scanner = _Scanner(normalized.text)
    scanner.scan()
    view = normalized.without(scanner.indents)
    masks, html_blocks = scanner.masker.masks, scanner.tags.html_blocks
    if scanner.indents:
        ends = [end for _, end in scanner.indents]
        shifts = [0, *accumulate(end - start for start, end in scanner.indents)]

        def moved(offset: int) -> int:
            return offset - shifts[bisect_right(ends, offset)]

        masks = [mask._replace(start=moved(mask.start), end=moved(mask.end)) for mask in masks]
        html_blocks = [(moved(start), moved(end)) for start, end in html_blocks]
    pieces: list[str] = []
    position = 0
    for mask in masks:
        pieces += (view.text[position : mask.start], mask.filler)
        position = mask.end
    return Masked(view, "".join(pieces) + view.text[position:], masks, html_blocks)


class _Scanner:
    """Steps over code, in which nothing is syntax. Each method that masks returns where to go on."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.masker = Masker(text)
        self.tags = Tags(self.masker)
        self.indents: list[tuple[int, int]] = []  # to be left out
        self._closers: list[Mask] = []  # of the spans that are open, innermost last
        self._link_labels = {label.lower() for label in _LINK_LABEL.findall(text)}

    def scan(self) -> None:
        position = self._front_matter() or self._line(0)
        while True:
            found = self.masker.search(_MARK, position)
            if self._closers and (not found or self._closers[-1].start <= found.start()):
                closer = self._closers.pop()
                if closer.start >= position:
                    position = self.masker.add(*closer)
            elif not found:
                return
            elif found[0] == "\n":
                position = self._line(found.end())
            else:
                inline = _INLINE.match(self.text, found.start())
                position = (inline and self._inline(inline)) or found.end()

    def _front_matter(self) -> int:
        header = _HEADER.match(self.text)
        found = header if header and _HEADER_KEY.search(header[0]) else _FRONT_MATTER.match(self.text)
        if not found:
            return 0
        return self.masker.add_block(0, found.end(), Role.COMMENT if found[0][0] == "%" else Role.BLOCK)

    def _line(self, line_start: int) -> int:
        masker, text = self.masker, self.text
        self._drop_indent(line_start)
        start = _CONTAINERS.match(text, line_start).end()  # type: ignore[union-attr]  # always matches
        masker.line_start, masker.content_start = line_start, start
        starts_paragraph = line_start < 2 or text[line_start - 2] == "\n"
        if starts_paragraph and (table_end := self._aligned_table_end(line_start)):
            return masker.add_block(start, table_end)
        found = _LINE.match(text, start)
        if not found:
            return start
        end = found.end()
        match found.lastgroup:
            case "fence":
                return self._fence_end(found[0], end)
            case "admonition":  # as a list item, whose content is indented by four spaces too
                self.tags.end_html_block()
                if found["title"]:
                    self._closers.append(Mask(found.end("title"), end, Role.FORMATTING, ""))
                return masker.add(
                    start, found.start("title") if found["title"] else end, Role.BLOCK, "-   # "
                )
            case "titled":
                line_end = text.find("\n", end) % (len(text) + 1)
                if found["bracket"] and (closer := _TITLE_END.search(text, end, min(line_end, end + 500))):
                    self._closers.append(Mask(*closer.span(), Role.FORMATTING, ""))
                return masker.add_block(start, end)
            case "colon_code" | "snippets":
                closer = masker.search(_COLON_FENCE if found["colon_code"] else _SNIPPETS_END, end)
                return masker.add_block(start, closer.end() if closer else end)
            case "script":
                return masker.add_block(start, self._script_end(start)) if start == line_start else start
            case "definition":  # as a list item, so that its later paragraphs are not taken for code
                return masker.add(start, end, Role.FORMATTING, "-")
            case "field":
                return masker.add(start, end, Role.BOUNDARY)
        return masker.add_block(start, end)

    def _drop_indent(self, line_start: int, kept: int | None = None) -> None:
        kept = self.tags.kept_indent(line_start) if kept is None else kept
        if kept is not None:
            end = _INDENT.match(self.text, line_start).end()  # type: ignore[union-attr]  # always matches
            if end > line_start + kept:
                self.indents.append((line_start, end - kept))

    def _fence_end(self, fence: str, position: int) -> int:
        """The end of fenced code, which is left for the parser to find."""
        masker = self.masker
        column = masker.content_start - masker.line_start
        kept = self.tags.kept_indent(position)
        deepest = "" if kept is not None or "\t" in self.text[masker.line_start : position] else column + 3
        closer = rf"\n[ \t>]{{0,{deepest}}}+{fence[0]}{{{len(fence)},}}+[ \t]*(?!.)|\Z"
        if self.text.startswith(">", masker.line_start):
            closer += r"|(?=\n(?!>))"  # the end of its quote or list item closes it too
        elif kept is None and (column > 3 or self.text[masker.line_start : masker.content_start].strip()):
            closer += r"|(?=\n\S)"
        end = re.compile(closer).search(self.text, position).end()  # type: ignore[union-attr]  # always found
        while kept is not None and (position := self.text.find("\n", position, end) + 1):
            self._drop_indent(position, kept)
        return end

    def _aligned_table_end(self, line_start: int) -> int | None:
        table = _ALIGNED_TABLE.match(self.text, line_start)
        if not table:
            return None
        last_rule = self.masker.search(_TABLE_END, table.end()) if table["multiline"] else None
        if last_rule and self.masker.may_span(self.masker.content_start, last_rule.end()):
            return last_rule.end()
        return self.masker.next(BLANK_LINE, table.end())

    def _script_end(self, position: int) -> int:
        """MDX's `import` and `export` run to the first blank line outside braces."""
        while (found := _BRACE_OR_BLANK_LINE.search(self.text, position)) and found[0] == "{":
            position = self.masker.brace_ends.get(found.start(), found.end())
        return found.start() if found else position

    def _inline(self, found: re.Match[str]) -> int | None:
        masker, (start, end) = self.masker, found.span()
        match found.lastgroup:
            case "code":
                return masker.code_end(start, end)
            case "tag":
                return self.tags.mask(start)
            case "brace":
                return mask_braces(masker, start)
            case "pair":
                return self._pair(found[0], start, end)
            case "environment":
                closer_end = masker.closer("latex", found["environment"], end)
                if closer_end and (start == masker.content_start or masker.may_span(start, closer_end)):
                    return self._display_maths(start, closer_end)
                return masker.add(start, end, Role.WORD)
            case "word" | "block_id":
                return masker.add(start, end, Role.WORD if found["word"] else Role.ASIDE)
            case "command":
                while (group_end := masker.brace_ends.get(end)) and masker.may_span(start, group_end):
                    end = group_end
                return masker.add_either(start, end, Role.WORD)
            case "note" | "span" | "marked":
                return self._wrapper(found)
        return end  # an address or an escape

    def _wrapper(self, found: re.Match[str]) -> int | None:
        """Mask the opening of markup around prose, and leave its closing for when the scan gets there."""
        start, end = found.span()
        if not self.masker.may_span(start, end) or (found["label"] or found[0]).lower() in self._link_labels:
            return None
        closer_width = 2 if found["marked"] else 1 + len(found["label"] or "")
        opening, closing = (Role.NOTE_START, Role.NOTE_END) if found["note"] else (Role.FORMATTING,) * 2
        self._closers.append(Mask(end - closer_width, end, closing, ""))
        return self.masker.add(start, start + (1 if found["span"] else 2), opening)

    def _pair(self, opener: str, start: int, end: int) -> int:
        masker = self.masker
        closer = masker.search(_PAIR_ENDS[opener], end)
        if not closer:
            return end
        is_block_comment = opener == "%%" and masker.has_own_lines(start, end)  # which may hold code
        if not (is_block_comment or masker.may_span(start, closer.end())):
            return end
        if opener == "%%":
            return masker.add_either(start, closer.end(), Role.COMMENT)
        # Within a line, \[…\] is more often a pair of escaped brackets, after which the sentence goes on.
        if opener == "$$" or masker.has_own_lines(start, closer.end()):
            return self._display_maths(start, closer.end())
        return masker.add(start, closer.end(), Role.WORD)

    def _display_maths(self, start: int, end: int) -> int:
        if self.masker.stands_alone(start, end):
            return self.masker.add_block(start, end)
        return self.masker.add(start, end, Role.DISPLAY_MATHS)
