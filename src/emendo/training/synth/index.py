"""Which sentences hold a phrase."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from emendo.edits import Tokens


class PhraseIndex:
    """Sentences, numbered from the shortest, and for each of `phrases` the numbers of those that hold it."""

    def __init__(self, sentences: Iterable[Tokens], phrases: Iterable[Tokens]) -> None:
        self.sentences = sorted(sentences, key=len)
        self._lengths = np.array([len(sentence) for sentence in self.sentences])
        self._phrases = set(phrases)
        self._prefixes = {phrase[:end] for phrase in self._phrases for end in range(1, len(phrase) + 1)}
        holders: defaultdict[Tokens, array[int]] = defaultdict(lambda: array("i"))
        for number, sentence in enumerate(self.sentences):
            for phrase in {phrase for _, phrase in self.occurrences(sentence)}:
                holders[phrase].append(number)
        self._holders = {phrase: np.array(numbers) for phrase, numbers in holders.items()}
        self._holders[()] = np.arange(len(self.sentences))

    def occurrences(self, sentence: Tokens) -> Iterator[tuple[int, Tokens]]:
        """Each known phrase in a sentence, with its start."""
        for start in range(len(sentence)):
            end = start + 1
            while end <= len(sentence) and (phrase := sentence[start:end]) in self._prefixes:
                if phrase in self._phrases:
                    yield start, phrase
                end += 1

    def frequency(self, phrase: Tokens) -> int:
        """How many sentences hold it. All hold the empty phrase."""
        return len(self._holders.get(phrase, ()))

    def holding(self, phrases: Sequence[Tokens], *, min_tokens: int) -> np.ndarray:
        """The sentences of at least `min_tokens` (or else the longest) that hold all of `phrases`.

        Rare phrases are served first, and one that would leave no sentence is passed over.
        """
        shortest = self._lengths.searchsorted(min(min_tokens, self._lengths[-1]))
        found: np.ndarray | None = None
        for phrase in sorted(filter(None, dict.fromkeys(phrases)), key=self.frequency):
            holders = self._holders[phrase]
            if found is None:
                narrowed = holders[holders.searchsorted(np.intc(shortest)) :]
            else:
                narrowed = found[holders.take(holders.searchsorted(found), mode="clip") == found]
            found = narrowed if len(narrowed) else found
        return self._holders[()][shortest:] if found is None else found
