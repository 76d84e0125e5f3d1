"""An index from a word to the few others that could lie within some edits of it."""

from collections.abc import Sequence

import numpy as np

_LETTER_BITS = np.uint32(1) << np.arange(27, dtype=np.uint32)  # a to z, and one for every other letter


class WordIndex:
    """Words sorted by the set of their letters.

    An edit takes at most one letter out of that set and puts at most one in, and a swap changes nothing. So
    the neighbours of a word are under a few sets, however long it is. Unlike an index of deletions, this
    one is as small as the word list and is built in the time that it takes to read it.
    """

    def __init__(self, words: Sequence[str]) -> None:
        keys, lengths = _letter_sets(words)
        order = np.argsort(keys)
        self._words = np.array(words, dtype=object)[order]
        self._lengths = lengths[order]
        self.longest = int(lengths.max(initial=0))
        self._keys, starts = np.unique(keys[order], return_index=True)
        self._bounds = np.append(starts, len(words))

    def near(self, word: str, distance: int) -> list[str]:
        """A superset of the words within `distance` edits or any swap of `word`, in any case and order."""
        if not word or not len(self._keys) or len(word) > self.longest + distance:
            return []
        (key,), (length,) = _letter_sets([word])
        present = key & _LETTER_BITS > 0
        removed, added = _subsets(_LETTER_BITS[present], distance), _subsets(_LETTER_BITS[~present], distance)
        wanted = (key ^ removed[:, None] ^ added).ravel()
        places = np.searchsorted(self._keys, wanted).clip(max=len(self._keys) - 1)
        places = places[self._keys[places] == wanted]
        starts, ends = self._bounds[places], self._bounds[places + 1]
        sizes = ends - starts
        rows = np.repeat(ends - sizes.cumsum(), sizes) + np.arange(sizes.sum())  # each start:end, joined
        return self._words[rows[abs(self._lengths[rows] - length) <= distance]].tolist()


def _letter_sets(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each word's letters as bits, and its length."""
    lengths = np.fromiter(map(len, words), dtype=np.int32, count=len(words))
    letters = np.frombuffer("".join(words).encode("ascii", "replace").lower(), dtype=np.uint8)
    bits = _LETTER_BITS[np.minimum(letters - np.uint8(ord("a")), 26)]  # what is below `a` wraps round
    return np.bitwise_or.reduceat(bits, lengths.cumsum() - lengths), lengths


def _subsets(bits: np.ndarray, size: int) -> np.ndarray:
    """Every union of at most `size` of `bits`."""
    unions = [np.zeros(1, dtype=np.uint32)]
    for _ in range(size):
        smaller = unions[-1][:, None]
        unions.append((smaller | bits)[bits > smaller])  # only a higher bit, so that each comes once
    return np.concatenate(unions)
