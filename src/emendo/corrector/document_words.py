"""How a document and its project use each word: how often, and whether in code."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Protocol

from emendo.edits import Tokens

OFTEN = 3  # uses that make a word a term. No more than these are counted

# Runs of letters, cut at each capital that follows a small letter, so that identifiers give their parts.
_WORD = re.compile(r"[^\W\d_](?:(?<![a-z])[A-Z]|[^\W\d_A-Z])*")
_REACH = 200  # characters in which a word's neighbours are looked for

Use = tuple[str, str]  # the words before and after a word


class OtherFiles(Protocol):
    """The rest of a document's project."""

    def uses(self, word: str) -> set[Use]:
        """Its different uses there. `OFTEN` of them are enough."""

    def is_in_code(self, word: str) -> bool: ...


class DocumentWords:
    """The words in all of a document's `text`, in the `sentences` of its prose, and in the `others`.

    A word counts in any capitalisation, with or without a plural's `s`.
    """

    def __init__(
        self, text: str = "", sentences: Iterable[Tokens] = (), others: OtherFiles | None = None
    ) -> None:
        self._text, self._sentences, self._others = text, sentences, others

    def count_here(self, word: str) -> int:
        """Occurrences anywhere in the document, up to `OFTEN`: then one more outdates no cached finding."""
        return min(sum(self._everywhere[form] for form in _forms(word)), OFTEN)

    def count(self, word: str) -> int:
        """Occurrences in the project, up to `OFTEN`. Text that was copied to other files counts once."""
        count = self.count_here(word)
        if self._others and count < OFTEN:
            count += len(self._others.uses(word) - set(uses_in(self._text, word)))
        return min(count, OFTEN)

    def is_in_code_here(self, word: str) -> bool:
        """Whether the document also has `word` outside its prose: in code, an address or an identifier."""
        return any(self._everywhere[form] > self._in_prose[form] for form in _forms(word))

    def is_in_code(self, word: str) -> bool:
        """Whether any file of the project does."""
        return self.is_in_code_here(word) or bool(self._others and self._others.is_in_code(word))

    @cached_property
    def _everywhere(self) -> Counter[str]:
        return Counter(map(str.lower, _WORD.findall(self._text)))

    @cached_property
    def _in_prose(self) -> Counter[str]:
        return Counter(map(str.lower, chain.from_iterable(self._sentences)))


def uses_in(text: str, word: str) -> Iterator[Use]:
    """The neighbours of each occurrence of `word`, in lower case."""
    forms = _forms(word)
    for found in re.finditer(re.escape(min(forms)), text, re.IGNORECASE):
        start = found.start()
        longer = _WORD.match(text, start - 1) if start else None
        if (longer and longer.end() > start) or not (whole := _WORD.match(text, start)):
            continue
        if whole[0].lower() in forms:
            before = _WORD.findall(text, max(start - _REACH, 0), start)[-1:]
            after = _WORD.findall(text, whole.end(), whole.end() + _REACH)[:1]
            yield "".join(before).lower(), "".join(after).lower()


def _forms(word: str) -> set[str]:
    singular = word.lower().removesuffix("s")
    return {singular, singular + "s"}
