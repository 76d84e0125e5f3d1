"""What a corpus's errors are like: how many a sentence has, and which."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from emendo.edits import Annotated, Tokens


class Correction(NamedTuple):
    """An edit without its place."""

    wrong: Tokens
    right: Tokens
    type: str


@dataclass
class Profile:
    counts: Counter[int] = field(default_factory=Counter)  # sentences with each number of corrections
    corrections: Counter[Correction] = field(default_factory=Counter)
    # For unnecessary words: the tokens seen before them, and after. An empty string is a sentence's edge.
    before: defaultdict[Correction, set[str]] = field(default_factory=lambda: defaultdict(set))
    after: defaultdict[Correction, set[str]] = field(default_factory=lambda: defaultdict(set))

    @classmethod
    def of(cls, sentences: Iterable[Annotated]) -> "Profile":
        """Each annotator's view of a sentence counts once. Errors marked but not corrected do not count."""
        profile = cls()
        for sentence in sentences:
            edged = ("", *sentence.source, "")
            for edits in sentence.annotations.values():
                count = 0
                for edit in edits:
                    correction = Correction(
                        sentence.source[edit.start : edit.end], edit.replacement, edit.type
                    )
                    if edit.type != "UNK" and correction.wrong != correction.right:
                        count += 1
                        profile.corrections[correction] += 1
                        if not correction.right:
                            profile.before[correction].add(edged[edit.start])
                            profile.after[correction].add(edged[edit.end + 1])
                profile.counts[count] += 1
        return profile

    def types(self) -> Counter[str]:
        types: Counter[str] = Counter()
        for correction, count in self.corrections.items():
            types[correction.type] += count
        return types
