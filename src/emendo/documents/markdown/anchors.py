"""Headings that a link in the same file points at. Their anchors are made from their words."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from emendo.text.patches import Patch, apply_patches

_TARGET = re.compile(
    r"""(?<!\{)(?<!\{ )(?<!\{: )(?<!\{:)#(?P<fragment>[^\s#"'<>()\[\]]++)"""  # but not {#its-own-id}
    r"|\[\[[^\[\]#\n]*+#(?P<wiki>[^\[\]|\n]++)"  # Obsidian's [[page#Heading]]
    r"|\[(?=(?P<label>[^\[\]\n]{1,300}+)\](?![(:\]]|\[[^\]]))"  # Pandoc's [Heading] and [text][Heading]
)
_REPEAT = re.compile(r"[-_]\d+\Z")  # how a second heading with the same words is told from the first
_OWN_ID = re.compile(r"\{[^{}]*?#[\w-][^{}]*\}\s*\Z")
_UNSEEN = re.compile(r"(?<=\])(?:\([^()]*\)|\[[^\[\]]*\])|\{[^{}]*\}\s*\Z|&#?\w+;")  # addresses, attributes
_MAYBE_UNSEEN = re.compile(r"<[^<>]*>|:[\w+-]+:|!\[[^\[\]]*\]|\[\^[^\[\]]*\]|\{[^{}]*\}+")
_LONGEST_HEADING = 1000  # characters


class _Heading(NamedTuple):
    start: int
    text: str


class Anchors:
    """Knows which patches would break a link.

    Generators make anchors in different ways. All keep the letters and digits, so only those are compared.
    """

    def __init__(self, source: str, headings: Iterable[tuple[int, int]]) -> None:
        found = (
            _Heading(start, source[start:end]) for start, end in headings if end - start < _LONGEST_HEADING
        )
        self._headings = [heading for heading in found if not _OWN_ID.search(heading.text)]
        self._source = source

    def has_heading(self, label: str) -> bool:
        return _letters(label) in self._anchors

    def breaks_link(self, patch: Patch) -> bool:
        """Whether `patch` changes an anchor that is linked to, or gives that anchor to another heading."""
        index = bisect_right(self._headings, patch.start, key=lambda heading: heading.start) - 1
        if index < 0:
            return False
        start, old = self._headings[index]
        if patch.start > start + len(old.rstrip()):
            return False
        new = apply_patches(old, [Patch(patch.start - start, patch.end - start, patch.replacement)])
        return new.lower() != old.lower() and not self._linked.isdisjoint(_anchors(old) | _anchors(new))

    @cached_property
    def _anchors(self) -> set[str]:
        return {anchor for heading in self._headings for anchor in _anchors(heading.text)}

    @cached_property
    def _linked(self) -> set[str]:
        targets = (unquote(target[str(target.lastgroup)]) for target in _TARGET.finditer(self._source))
        return self._anchors & {
            _letters(form) for target in targets for form in (target, _REPEAT.sub("", target))
        }


def _anchors(heading: str) -> set[str]:
    """Generators differ over emoji, tags and pictures, and Pandoc drops a leading number."""
    visible = _UNSEEN.sub("", heading)
    forms = {
        _letters(visible),
        _letters(_MAYBE_UNSEEN.sub("", visible)),
        _letters(re.sub("<[^<>]*>", "", visible)),
    }
    return (forms | {form.lstrip("0123456789") for form in forms}) - {""}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.lower())))
