"""What a rule is, and what it can see."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from emendo.edits import Edit, Tokens


@dataclass(slots=True)
class Site:
    """One token of a clean sentence. Offsets count from it, and look past the ends as empty strings."""

    tokens: Tokens
    tags: Tokens  # Penn Treebank
    index: int
    random: Random

    def text(self, offset: int = 0) -> str:
        index = self.index + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else ""

    def word(self, offset: int = 0) -> str:
        return self.text(offset).lower()

    def tag(self, offset: int = 0) -> str:
        index = self.index + offset
        return self.tags[index] if 0 <= index < len(self.tags) else ""

    def before(self, *skipping: str) -> int:
        """The offset of the nearest earlier token whose tag is not among `skipping`."""
        offset = -1
        while self.tag(offset) in skipping:
            offset -= 1
        return offset

    def after(self, *skipping: str) -> int:
        """The offset of the nearest later token whose tag is not among `skipping`."""
        offset = 1
        while self.tag(offset) in skipping:
            offset += 1
        return offset

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def write(self, words: str | None, category: str, *, length: int = 1, recase: bool = True) -> Edit | None:
        """The slip of writing `words` for `length` tokens, or None when that changes nothing."""
        if words is None:
            return None
        written = words.split()
        operation = "M" if not written else "R" if length else "U"
        if recase and self.index == 0:
            if not written or not length:  # the capital moves to whichever word now comes first
                if self.index + length >= len(self.tokens):
                    return None
                keeps_capital = self.tag(length) in ("NNP", "NNPS") or self.text(length) == "I"
                written.append(self.text(length) if keeps_capital else self.word(length))
                length += 1
            written[0] = written[0][0].upper() + written[0][1:]
        elif recase and written and length and self.text().istitle() and self.text() != "I":
            written[0] = written[0][0].upper() + written[0][1:]
        if tuple(written) == self.tokens[self.index : self.index + length]:
            return None
        return Edit(self.index, self.index + length, tuple(written), f"{operation}:{category}")

    def drop(self, category: str) -> Edit | None:
        return self.write("", category)

    def insert(self, words: str, category: str) -> Edit | None:
        return self.write(words, category, length=0)

    def confuse(self, confusions: Mapping[str, list[str]], category: str) -> Edit | None:
        """The slip of writing one of the words that this one is taken for."""
        choices = confusions.get(self.word())
        return self.write(self.random.choice(choices), category) if choices else None


@dataclass(frozen=True, slots=True)
class Rule:
    """A way to go wrong, tried with probability `rate` at each token with one of `tags` (any, if empty)."""

    make: Callable[[Site], Edit | None]
    rate: float
    tags: frozenset[str]


def rule(rate: float, tags: str = "") -> Callable[[Callable[[Site], Edit | None]], Rule]:
    return lambda make: Rule(make, rate, frozenset(tags.split()))


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def table(text: str) -> dict[str, list[str]]:
    """Read `right: wrong, wrong; right: wrong`. A repeated choice is a likelier one."""
    rows = (row.split(":") for row in text.split(";") if row.strip())
    return {right.strip(): [wrong.strip() for wrong in wrongs.split(",")] for right, wrongs in rows}
