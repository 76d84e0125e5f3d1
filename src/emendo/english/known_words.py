"""Which words exist, how common they are, which lie near a misspelling, and their US and GB spellings."""

import math
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import chain, compress, filterfalse
from typing import TYPE_CHECKING, Literal

from rapidfuzz import process
from rapidfuzz.distance import OSA

from emendo.edits import Tokens
from emendo.english.case import cased_like
from emendo.english.coinage import INFLECTIONS, NEGATIVE_PREFIXES, derivations

if TYPE_CHECKING:
    from emendo.english.word_index import WordIndex

Dialect = Literal["us", "gb"]
KNOWN_FROM = 3  # occurrences that make a word real without the dictionary

_COMMON = 400  # occurrences of a word whose every inflection the dictionary can be trusted to have
_USUAL = 60  # occurrences: one in two million words
_LONGEST_COINAGE = 40  # letters
_RIVAL = 10  # occurrences of a word that a coinage one edit away is likelier a slip for


class WordKind(Enum):
    DICTIONARY = auto()
    TERM = auto()  # not in the dictionary, but counted in text: `semver`, `Kubernetes`
    COINAGE = auto()  # regularly made from a listed word, and not close to another: `restringing`
    MISSPELLING = auto()  # on a list of misspellings, which gives its `fixes`
    UNKNOWN = auto()


class KnownWords:
    """A corpus's word counts and a dictionary, both in surface form: `Paris` is a word, `paris` is not.

    `variants` maps a dialect to the words that it spells otherwise, and those to its own spellings.
    `misspellings` maps lower-case misspellings to their fixes, which commas separate. `sightings` counts
    lower-cased words that unedited text has and no list does: rare names, jargon and slips. `weights` are
    those of `slips.readings`, if any were fitted.
    """

    def __init__(
        self,
        counts: Mapping[str, int],
        dictionary: Iterable[str] = (),
        variants: Mapping[str, Mapping[str, str]] | None = None,
        *,
        misspellings: Mapping[str, str] | None = None,
        sightings: Mapping[str, int] | None = None,
        weights: Mapping[str, float] | None = None,
    ) -> None:
        self.counts = counts
        # Unlike a set, a dict of strings is skipped by the garbage collector, and is quick to go through.
        self.dictionary = dict.fromkeys(dictionary).keys()
        self.variants = variants or {}
        self.misspellings = {} if misspellings is None else misspellings
        self.sightings = {} if sightings is None else sightings
        self.weights = weights or {}
        # A tagger's passes and the speller beside it all ask about the same words.
        self._nearest = lru_cache(maxsize=1 << 11)(self._search)
        self._is_coinage = lru_cache(maxsize=1 << 12)(self._judge_coinage)

    def kind(self, word: str) -> WordKind:
        """What sort of word this is, in either dialect. It may be capitalised, all capitals or possessive."""
        word = _without_possessive(word)
        if not self.dictionary.isdisjoint(_forms(word)):
            return WordKind.DICTIONARY
        if self.count(word) >= KNOWN_FROM:
            return WordKind.TERM
        if word.lower() in self.misspellings:
            return WordKind.MISSPELLING
        coined = len(word) <= _LONGEST_COINAGE and word.isalpha() and self._is_coinage(word)
        return WordKind.COINAGE if coined else WordKind.UNKNOWN

    def knows(self, word: str) -> bool:
        """Whether `word` is real: a dictionary word, a term or a coinage."""
        return word in self.dictionary or self.kind(word) not in (WordKind.MISSPELLING, WordKind.UNKNOWN)

    def lists(self, word: str) -> bool:
        """Whether `word` is a dictionary word or a term."""
        if word in self.dictionary:
            return True
        word = _without_possessive(word)
        return self.count(word) >= KNOWN_FROM or not self.dictionary.isdisjoint(_forms(word))

    def fixes(self, word: str) -> list[str]:
        """What a known misspelling stands for, cased like it. A fix may be two words, or a contraction."""
        listed = self.misspellings.get(word.lower())
        return [cased_like(word, fix) for fix in listed.split(",")] if listed else []

    def is_regular(self, word: str) -> bool:
        """Whether one or two affixes make `word` from a listed word. A slip may be regular by chance."""
        return bool(self._bases(word, 2)) and not self.usual_negatives(word)

    def usual_negatives(self, word: str) -> list[str]:
        """The common words that `word` stands for if its `un` is the wrong prefix: `impossible`."""
        forms = (prefix + word[2:].lower() for prefix in NEGATIVE_PREFIXES if word[:2].lower() == "un")
        return [form for form in forms if form in self.dictionary and self.count(form) >= _COMMON // 4]

    def _bases(self, word: str, affixes: int) -> list[str]:
        found = []
        for base, affix in derivations(word.lower() if word.isupper() else word):
            if len(base) < (2 if base.isupper() else 4):
                continue
            if self.lists(base):
                if affix not in INFLECTIONS or self._may_inflect(base.lower(), affix):
                    found.append(base)
            elif affixes > 1 and base.lower() not in self.misspellings and self._bases(base, affixes - 1):
                found.append(base)
        return found

    def _may_inflect(self, base: str, ending: str) -> bool:
        """Whether `base` may have a form that the dictionary lacks. `information` and `buy` may not."""
        if base not in self.dictionary or self.count(base) < _COMMON:
            return True
        participles = (base + "ing", base[:-1] + "ing", base + base[-1] + "ing")
        is_inflected = base.endswith(("ed", "ing"))
        return ending in ("ed", "ing") and not is_inflected and self.dictionary.isdisjoint(participles)

    def _judge_coinage(self, word: str) -> bool:
        bases = {base.lower() for base in self._bases(word, 2)}
        return self.is_regular(word) and not any(
            self.count(other) >= _RIVAL and other.lower() not in (*bases, word.lower())
            for other in self._nearest(word.lower(), 1)
        )

    def count(self, word: str) -> int:
        """Occurrences of `word`, and of the lower-case word that it may be a capitalised form of."""
        if word.islower():
            return self.counts.get(word, 0)
        return sum(self.counts.get(form, 0) for form in _forms(word))

    def log_frequency(self, word: str) -> float:
        """The natural logarithm of the word's share of the corpus, smoothed so that it is finite."""
        return math.log((self.count(word) + 0.5) / (self._total + 1))

    def candidates(self, word: str, max_distance: int = 2) -> list[str]:
        """Other listed words within `max_distance` edits, cased like `word`: nearest first, then commonest.

        An edit adds, drops or changes a letter, or swaps two neighbours. Case costs nothing, so `paris`
        gives `Paris`. A search to two edits takes about 0.2 ms, and recent ones are cached.
        """
        found = self._nearest(word.lower(), max_distance)
        if not word.islower():
            found = list(dict.fromkeys(cased_like(word, other) for other in found))
        return [candidate for candidate in found if candidate != word]

    def _search(self, word: str, max_distance: int) -> list[str]:
        near = self.index.near(word, max_distance)
        lowered = list(map(str.lower, near))  # three times as fast as RapidFuzz's `processor`
        matches = process.extract(word, lowered, scorer=OSA.distance, score_cutoff=max_distance, limit=None)
        ranked = sorted([(distance, -self.counts.get(near[at], 0), near[at]) for _, distance, at in matches])
        return [other for _, _, other in ranked]

    def splits(self, word: str) -> Iterator[Tokens]:
        """Each way to read `word` as two listed words."""
        if len(word) <= 2 * self.index.longest:
            for cut in range(1, len(word)):
                if self.lists(word[:cut]) and self.lists(word[cut:]):
                    yield word[:cut], word[cut:]

    def dialect_variant(self, word: str, dialect: Dialect) -> str | None:
        """How `dialect` spells `word`, or None where it spells it the same, in at least one sense."""
        if word[:1].isupper() and word in self.dictionary:  # a name, such as `Louvre`
            return None
        spellings = self.variants.get(dialect, {})
        spelling = next((spellings[form] for form in _forms(word) if form in spellings), None)
        return spelling and cased_like(word, spelling)

    @cached_property
    def index(self) -> "WordIndex":
        """The listed words that consist of letters."""
        from emendo.english.word_index import WordIndex  # it loads NumPy, which a cached check does without

        counted = compress(self.counts, map(KNOWN_FROM.__le__, self.counts.values()))
        terms = filterfalse(self.dictionary.__contains__, counted)
        return WordIndex(list(filter(str.isalpha, chain(self.dictionary, terms))))

    @cached_property
    def usual(self) -> "KnownWords":
        """The lexicon without its rare words, which are four in five. It is that much quicker to search."""
        return KnownWords({word: count for word, count in self.counts.items() if count >= _USUAL})

    @cached_property
    def _total(self) -> int:
        return sum(self.counts.values())


def _without_possessive(word: str) -> str:
    word = word.replace("’", "'")
    return word[:-2] if word.endswith(("'s", "'S")) and "'" not in word[:-2] else word


def _forms(word: str) -> set[str]:
    """The entries that `word` may be, once capitalised or put in capitals."""
    if word.isupper():
        return {word, word.lower(), word.capitalize()}
    return {word, word[:1].lower() + word[1:]}
