"""The spellchecker of Kantor et al. (2019), section 3.1."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from os import PathLike
from typing import Self

from rapidfuzz.distance import Levenshtein

from emendo.edits import Edit, Proposal, Tokens
from emendo.systems.base import System
from emendo.systems.lexicon import Lexicon, cased_like

SHORTEST = 3  # letters in a word that is counted or checked
COMMON_ABOVE = 20  # occurrences that put a word before the dictionary's

_MISSPELT = 0.9  # how often an unknown word that is one slip from a known one is that slip
_MISSPELT_NAME = 0.3  # the same for a capitalised word inside a sentence
_SPLIT = 0.5  # how often it is two words, when it can be read so


class Speller(System):
    """Replaces each unknown word by the commonest word one slip away, or else splits it in two."""

    name = "speller"

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._correction = lru_cache(maxsize=1 << 16)(self._correct)

    @classmethod
    def load(cls, folder: str | PathLike[str] | None = None, *, threads: int | None = None) -> Self:
        """The speller in `folder`, or the shipped one. It needs only one thread."""
        return cls(Lexicon.load(folder))

    def propose(self, sentences: Sequence[Tokens]) -> list[list[Proposal]]:
        return [list(self._propose(sentence)) for sentence in sentences]

    def _propose(self, sentence: Tokens) -> Iterator[Proposal]:
        for position, word in enumerate(sentence):
            if correction := self._correction(word):
                replacement, share = correction
                named = word[0].isupper() and any(token[:1].isalnum() for token in sentence[:position])
                confidence = share * (_MISSPELT_NAME if named else _MISSPELT)
                yield Proposal(Edit(position, position + 1, replacement), confidence, (self.name,))

    def _correct(self, word: str) -> tuple[Tokens, float] | None:
        """The replacement for a misspelt word, and its chance against the other readings."""
        lexicon = self.lexicon
        if len(word) < SHORTEST or not word.isalpha() or word.isupper() or lexicon.knows(word):
            return None
        near = [other for other in lexicon.index.near(word, 1) if one_slip(word.lower(), other.lower())]
        counts = {other: lexicon.counts.get(other, 0) for other in sorted(near)}
        common = [other for other in counts if counts[other] > COMMON_ABOVE]
        listed = [other for other in counts if other in lexicon.dictionary]
        if common or listed:
            best = max(common, key=counts.__getitem__) if common else listed[0]
            return (cased_like(word, best),), (counts[best] + 1) / (sum(counts.values()) + len(counts))
        halves = max(splits(word, lexicon), key=lambda parts: sum(map(lexicon.count, parts)), default=None)
        return (halves, _SPLIT) if halves else None


def one_slip(word: str, other: str) -> bool:
    """Whether the two differ by a swap of any two characters, or by a Levenshtein distance of at most 1."""
    if len(word) == len(other):
        differences = [pair for pair in zip(word, other, strict=True) if pair[0] != pair[1]]
        if len(differences) == 2:
            return differences[0] == differences[1][::-1]
    return Levenshtein.distance(word, other, score_cutoff=1) <= 1


def splits(word: str, lexicon: Lexicon) -> Iterator[Tokens]:
    """Each way to read `word` as two known words."""
    if len(word) <= 2 * lexicon.index.longest:
        for cut in range(1, len(word)):
            if lexicon.knows(word[:cut]) and lexicon.knows(word[cut:]):
                yield word[:cut], word[cut:]
