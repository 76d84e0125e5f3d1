"""What the tagger makes of one reading of a sentence, remembered for when it meets the sentence again."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from emendo.edits import Proposal, Tokens
from emendo.systems.tagger.decoding import Decoder
from emendo.systems.tagger.network import Network

_USUAL_DENSITY = 0.05  # of doubt in a sentence that a screen could pass or not
_MISSPELT = 0.03  # the chance from which an unknown word may be no name
_SHORT = 3  # words added to a length, or a greeting would seem dense
_REMEMBERED = 8192  # sentences: a batch, with each version that its corrections go through


@dataclass(frozen=True)
class Opinion:
    tokens: Tokens
    doubts: np.ndarray  # [2n + 1], the chance of an edit at each gap and word in turn
    candidates: list[Proposal]  # likeliest first; they may conflict

    def doubt_around(self, start: int, end: int, reach: int) -> float:
        """The sum over the words `start:end`, `reach` more on either side, and the gaps that they touch."""
        return float(self.doubts[max(2 * (start - reach), 0) : 2 * (end + reach) + 1].sum())

    def need_of_work(self) -> float:
        """From 0 to 1: the odds at the most doubtful place, times the square of how dense doubt is.

        Errors come in company, and a long sentence has more places for a false alarm. A misspelling or a
        doubled word needs work however long its sentence is.
        """
        if self._has_plain_slip():
            return 1.0
        worst = min(float(self.doubts.max()), 0.999)
        density = max(float(self.doubts.sum()), worst) / (len(self.tokens) + _SHORT)
        odds = worst / (1 - worst) * (density / _USUAL_DENSITY) ** 2
        return odds / (1 + odds)

    def _has_plain_slip(self) -> bool:
        pairs = pairwise(map(str.lower, self.tokens))
        return any(first == second and first.isalpha() for first, second in pairs) or any(
            "proven" in each.evidence or ("unknown" in each.evidence and (each.confidence or 0) >= _MISSPELT)
            for each in self.candidates
        )


class Opinions:
    def __init__(self, network: Network, decoder: Decoder) -> None:
        self._network, self._decoder = network, decoder
        self._remembered: OrderedDict[Tokens, Opinion] = OrderedDict()

    def of(self, sentences: Sequence[Tokens]) -> list[Opinion]:
        known = {each: self._remembered.pop(each, None) for each in dict.fromkeys(sentences)}
        readings = self._network.read([each for each, opinion in known.items() if opinion is None])
        found = {each: opinion for each, opinion in known.items() if opinion}
        for reading, candidates in zip(readings, self._decoder.decode(readings), strict=True):
            doubts = reading.doubts()
            for each in candidates:  # the lexicon may doubt a word more than the network does
                place = 2 * each.edit.start + (each.edit.start < each.edit.end)
                doubts[place] = max(doubts[place], each.confidence or 0)
            found[reading.tokens] = Opinion(reading.tokens, doubts, candidates)
        self._remembered.update(found)
        while len(self._remembered) > _REMEMBERED:
            self._remembered.popitem(last=False)
        return [found[each] for each in sentences]

    def forget(self) -> None:
        self._remembered.clear()
