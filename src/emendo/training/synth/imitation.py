"""Errors like those of a corpus, made by applying its corrections backwards (Kantor et al., section 2.2).

Draw a number of corrections, draw the corrections, and pick a clean sentence where all apply. Many draws fit
no sentence, and to drop them would leave mostly common errors, few to a sentence. So a correction that does
not fit gives way to one of its type that does, and the types and counts stay as they were drawn.
"""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, islice
from random import Random
from typing import Generic, TypeVar

from emendo.edits import Annotated, Edit, Tokens
from emendo.errors import InputError
from emendo.training.synth.clean import CleanText
from emendo.training.synth.index import PhraseIndex
from emendo.training.synth.profile import Correction, Profile
from emendo.training.synth.slips import corrupt, touch

logger = logging.getLogger(__name__)

POOL = 250_000  # clean sentences indexed at a time
_ATTEMPTS = 12
_TOKENS_PER_SLIP = 3

Item = TypeVar("Item")


def imitate(clean: CleanText, profile: Profile, n: int, random: Random) -> Iterator[Annotated]:
    """`n` sentences with errors. A large text is worked through in random pools, to bound the memory."""
    numbers = clean.shuffled(random)
    while n:
        pool = [clean[number] for number in islice(numbers, min(POOL, len(clean)))]
        imitator = Imitator(pool, profile, random)
        share = n if len(clean) <= POOL else min(n, POOL)
        for _ in range(share):
            yield imitator.sentence()
        n -= share


class Imitator:
    def __init__(self, clean: Sequence[Tokens], profile: Profile, random: Random) -> None:
        self._profile, self._random = profile, random
        self._index = PhraseIndex(clean, (correction.right for correction in profile.corrections))
        by_type: defaultdict[str, dict[Correction, int]] = defaultdict(dict)
        by_phrase: defaultdict[tuple[str, Tokens], dict[Correction, int]] = defaultdict(dict)
        for correction, count in profile.corrections.items():
            if self._index.frequency(correction.right):
                by_type[correction.type][correction] = count
                by_phrase[correction.type, correction.right][correction] = count
        types = profile.types()
        if not by_type:
            raise InputError("no correction in the --like files applies to any clean sentence")
        if lost := sum(count for name, count in types.items() if name not in by_type):
            message = (
                "the clean text has no place for %d of %d error types (%.1f%% of the errors); give it more"
            )
            logger.warning(message, len(types) - len(by_type), len(types), 100 * lost / types.total())
        self._counts = _Urn(profile.counts)
        self._types = _Urn({name: types[name] for name in by_type})
        self._by_type = {name: _Urn(weights) for name, weights in by_type.items()}
        self._by_phrase = {key: _Urn(weights) for key, weights in by_phrase.items()}

    def sentence(self) -> Annotated:
        types = [self._types.draw(self._random) for _ in range(self._counts.draw(self._random))]
        attempts = []
        for attempt in range(_ATTEMPTS):
            corrections = [self._by_type[name].draw(self._random) for name in types]
            room = sum(len(correction.right) + _TOKENS_PER_SLIP - 1 for correction in corrections)
            found = self._index.holding([each.right for each in corrections], min_tokens=room + attempt)
            clean = self._index.sentences[found[self._random.randrange(len(found))]]
            attempts.append((clean, slips := self._place(clean, corrections)))
            if len(slips) == len(types):
                break
        return corrupt(*max(attempts, key=lambda attempt: len(attempt[1])))

    def _place(self, clean: Tokens, corrections: list[Correction]) -> list[Edit]:
        starts: defaultdict[Tokens, list[int]] = defaultdict(list)
        for start, phrase in self._index.occurrences(clean) if corrections else ():
            starts[phrase].append(start)
        slips: list[Edit] = []
        unplaced = []
        for correction in sorted(corrections, key=lambda each: self._index.frequency(each.right)):
            if correction.right:
                places = _free(starts.get(correction.right, ()), len(correction.right), slips)
            else:
                places = self._likeliest_gaps(clean, correction, slips)
            if places:
                slips.append(_backwards(correction, self._random.choice(places)))
            else:
                unplaced.append(correction.type)
        for name in unplaced:
            if slip := self._stand_in(name, starts, slips):
                slips.append(slip)
        return slips

    def _likeliest_gaps(self, clean: Tokens, correction: Correction, slips: list[Edit]) -> list[int]:
        """Where an unnecessary word has the neighbours that it had in the corpus; failing that, anywhere."""
        before, after = self._profile.before[correction], self._profile.after[correction]
        edged = ("", *clean, "")
        fits = {
            gap: (edged[gap] in before) + (edged[gap + 1] in after)
            for gap in _free(range(len(clean) + 1), 0, slips)
        }
        best = max(fits.values(), default=0)
        return [gap for gap, fit in fits.items() if fit == best and (fit or 0 < gap < len(clean))]

    def _stand_in(self, name: str, starts: Mapping[Tokens, list[int]], slips: list[Edit]) -> Edit | None:
        """A slip of the type `name` that fits, chosen by how often each phrase goes wrong."""
        weights = {
            (start, phrase): urn.total / self._index.frequency(phrase)
            for phrase, places in starts.items()
            if (urn := self._by_phrase.get((name, phrase)))
            for start in _free(places, len(phrase), slips)
        }
        if not weights:
            return None
        start, phrase = _Urn(weights).draw(self._random)
        return _backwards(self._by_phrase[name, phrase].draw(self._random), start)


class _Urn(Generic[Item]):
    """Draws items in proportion to their weights."""

    def __init__(self, weights: Mapping[Item, float]) -> None:
        self._items = list(weights)
        self._sums = list(accumulate(weights.values()))
        self.total = self._sums[-1]

    def draw(self, random: Random) -> Item:
        return random.choices(self._items, cum_weights=self._sums)[0]


def _free(starts: Sequence[int], length: int, slips: list[Edit]) -> list[int]:
    return [start for start in starts if not any(touch(start, start + length, slip) for slip in slips)]


def _backwards(correction: Correction, start: int) -> Edit:
    return Edit(start, start + len(correction.right), correction.wrong, correction.type)
