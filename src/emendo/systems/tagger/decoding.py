"""One reading of a sentence as candidate edits, each with its probability and the evidence for it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import log

import numpy as np

from emendo.edits import Edit, Proposal, Tokens
from emendo.english.function_words import is_function_word
from emendo.english.known_words import WordKind
from emendo.english.language import English
from emendo.english.word_choice import word_choice_evidence
from emendo.english.words import SPELT_OUT
from emendo.systems.tagger.agreement import disagreements
from emendo.systems.tagger.neighbours import Neighbours
from emendo.systems.tagger.network import Network, Query, Reading, WordLogits, log_softmax
from emendo.systems.tagger.operations import TRANSFORMS, Operation, transform
from emendo.systems.tagger.pooling import pool_doubled_words, pool_infinitives
from emendo.systems.tagger.whole_edits import completed

FLOOR = 0.06  # the least probability of a candidate, unless it respells an unknown word
_NEGLIGIBLE = 0.01  # a probability too small to be worth working out what it stands for
_LIKELY = 0.3  # the chance of a replacement from which rare words are considered too
_PROVEN = 0.9  # the chance that a disagreement is what it seems
_WORDS = 5  # considered from a word head
_UNRATED = 0.01  # the least that the head or the lexicon gives a fix that only the other has thought of
_ALTERNATIVES = 3
_RIVAL = 0.05  # an alternative has at least this share of the best edit's probability

Scored = Iterator[tuple[Edit, float]]


class Decoder:
    def __init__(self, network: Network, english: English) -> None:
        self._network, self._english, self._lexicon = network, english, english.lexicon
        self._neighbours = Neighbours(english, network.vocabulary)
        self._readings = lru_cache(maxsize=1 << 12)(english.readings)
        self.is_unknown = lru_cache(maxsize=1 << 15)(self._is_unknown)

    def decode(self, readings: Sequence[Reading]) -> list[list[Proposal]]:
        """Each sentence's candidates, likeliest first: the best for each span. They may conflict."""
        # Several operations can lead to one edit, as NNS and VBZ do, so their probabilities add up.
        found: dict[Reading, dict[Edit, float]] = {reading: defaultdict(float) for reading in readings}
        words = [(reading, index) for reading in readings for index in self._doubted_words(reading)]
        replaced = [
            (reading, index)
            for reading, index in words
            if reading.operations[index, Operation.REPLACE] > FLOOR / 2
            or self.is_unknown(reading.tokens[index])
        ]
        gaps = [(reading, gap) for reading in readings for gap in _where(reading.gaps >= FLOOR)]
        logits = self._network.word_logits(
            [
                *(self._replacement_query(reading, index) for reading, index in replaced),
                *(Query("insertion", reading.states[gap], self._neighbours.of("")) for reading, gap in gaps),
            ]
        )
        for places, scored in ((words, self._tagged), (replaced, self._replaced), (gaps, self._inserted)):
            for reading, index in places:
                for edit, probability in scored(reading, index, logits):
                    if whole := completed(reading.tokens, edit):
                        found[reading][whole] += probability
        return [self._candidates(reading, edits) for reading, edits in found.items()]

    def _replacement_query(self, reading: Reading, index: int) -> Query:
        word = reading.tokens[index]
        is_likely = reading.operations[index, Operation.REPLACE] > _LIKELY
        any_word = bool(is_likely) and word.isalpha() and not is_function_word(word)
        return Query("replacement", reading.word_state(index), self._neighbours.of(word), any_word)

    def _is_unknown(self, word: str) -> bool:
        """Whether `word` is made of letters, and yet is not in the lexicon."""
        letters = word.replace("'", "") if len(word) > 3 else word
        return len(word) > 1 and letters.isalpha() and word.isascii() and not self._lexicon.knows(word)

    def _doubted_words(self, reading: Reading) -> list[int]:
        doubted = (reading.operations[:, Operation.KEEP] <= 1 - FLOOR).tolist()
        return [index for index, word in enumerate(reading.tokens) if doubted[index] or self.is_unknown(word)]

    def _candidates(self, reading: Reading, edits: dict[Edit, float]) -> list[Proposal]:
        pool_doubled_words(reading.tokens, edits)
        pool_infinitives(reading.tokens, edits)
        proven = set(disagreements(reading.tokens, self._lexicon))
        for edit in proven:
            edits[edit] += _PROVEN * float(reading.operations[edit.start, Operation.KEEP])
        by_span: dict[tuple[int, int], list[Edit]] = defaultdict(list)
        for edit in sorted(edits, key=lambda edit: (-edits[edit], edit)):
            by_span[edit.start, edit.end].append(edit)
        candidates = []
        for best, *rivals in by_span.values():
            probability = min(edits[best], 1.0)
            unknown = any(map(self.is_unknown, reading.tokens[best.start : best.end]))
            if probability >= FLOOR or (unknown and best.replacement):
                others = [edit.replacement for edit in rivals if edits[edit] >= _RIVAL * probability]
                evidence = self._evidence(reading, best, unknown) | (
                    {"proven": 1.0} if best in proven else {}
                )
                candidates.append(
                    Proposal(best, probability, alternatives=tuple(others[:_ALTERNATIVES]), evidence=evidence)
                )
        return candidates

    def _evidence(self, reading: Reading, edit: Edit, unknown: bool) -> dict[str, float]:
        """What the ranker is told. Its saved weights refer to these names."""
        doubt = reading.doubt_at(edit.start, edit.end)
        elsewhere = max(float(reading.doubts().sum()) - doubt, 0.0)
        evidence = {
            "doubt": log_odds(doubt),
            "doubt elsewhere": log(0.1 + elsewhere) + 1,
            "density": log(0.005 + elsewhere / (len(reading.tokens) + 3)) + 4,
        }
        if unknown:
            return evidence | {"unknown": 1.0, "unknown doubt": evidence["doubt"]}
        words = word_choice_evidence(reading.tokens, edit, self._lexicon)
        words["term"] = any(map(self._is_term, reading.tokens[edit.start : edit.end]))
        return evidence | {name: 1.0 for name, holds in words.items() if holds}

    def _tagged(self, reading: Reading, index: int, _: Iterator[WordLogits]) -> Scored:
        probabilities, word = reading.operations[index].tolist(), reading.tokens[index]
        yield Edit(index, index + 1, ()), probabilities[Operation.DELETE]
        if self._stays_unknown(word):  # it needs a capital only if it is a name, and no misspelling
            probabilities[Operation.CAPITALISE] *= self._readings(word, "inside" if index else "start")[word,]
        if probabilities[Operation.SPLIT] > _NEGLIGIBLE and (splits := list(self._lexicon.splits(word))):
            pair = max(splits, key=lambda pair: sum(map(self._lexicon.log_frequency, pair)))
            yield Edit(index, index + 1, pair), probabilities[Operation.SPLIT]
        for operation in TRANSFORMS:
            edit = probabilities[operation] > _NEGLIGIBLE and transform(reading.tokens, index, operation)
            if edit and (operation != Operation.MERGE or self._lexicon.knows(edit.replacement[0])):
                yield edit, probabilities[operation]

    def _replaced(self, reading: Reading, index: int, logits: Iterator[WordLogits]) -> Scored:
        old, pieces = reading.tokens[index], reading.pieces[index]
        keep, replace = reading.operations[index, [Operation.KEEP, Operation.REPLACE]].tolist()
        shares: dict[Tokens, float] = defaultdict(float)
        for (word, *rest), share in self._words(next(logits), old, barred=pieces if len(pieces) == 1 else ()):
            opens = index == 0 or (len(old) > 1 and old.isupper())
            shares[self._english.cased_like(old, word) if opens else word, *rest] += share
        shares.pop((old,), None)
        if self.is_unknown(old):  # the network takes many misspellings for names
            chances = self._readings(old, "inside" if index else "start")
            as_name = keep + float(reading.operations[index, Operation.CAPITALISE]) * self._stays_unknown(old)
            replace, shares = replace + as_name * (1 - chances[old,]), _agreed(old, shares, chances)
        elif self._is_term(old):  # and many terms for slips
            replace *= 1 - self._readings(old, "inside")[old,]
        for words, share in shares.items():
            yield Edit(index, index + 1, words), replace * share

    def _stays_unknown(self, word: str) -> bool:
        """Whether `word` is unknown, and would be with a capital too."""
        return word.islower() and self.is_unknown(word) and self.is_unknown(word.capitalize())

    def _is_term(self, word: str) -> bool:
        return word.isalpha() and self._lexicon.kind(word) in (WordKind.TERM, WordKind.COINAGE)

    def _inserted(self, reading: Reading, gap: int, logits: Iterator[WordLogits]) -> Scored:
        beside = [pieces[-1] for pieces in reading.pieces[gap - 1 : gap]]
        beside += [pieces[0] for pieces in reading.pieces[gap : gap + 1]]
        for word, share in self._words(next(logits), "", barred=beside):
            # `are` and `'re` are one correction, so their probabilities must add up.
            yield (
                Edit(gap, gap, tuple(SPELT_OUT.get(each, each) for each in word)),
                float(reading.gaps[gap]) * share,
            )

    def _words(
        self, answer: WordLogits, written: str, barred: Sequence[int]
    ) -> Iterator[tuple[Tokens, float]]:
        """The likeliest of the vocabulary's whole words and of the neighbours of `written`."""
        vocabulary, near = self._network.vocabulary, self._neighbours.of(written)
        logits, rated = answer
        left_out = (*vocabulary.labels_of(barred), *near.labels[near.whole].tolist())
        logits[[label for label in left_out if label < len(logits)]] = -np.inf
        scores = log_softmax(np.concatenate([logits, rated]))
        for choice in np.argpartition(-scores, min(_WORDS, len(scores) - 1))[:_WORDS].tolist():
            if choice >= len(logits):
                yield near.words[choice - len(logits)], float(np.exp(scores[choice]))
            elif (word := vocabulary.token(choice)) and (not word.isalpha() or self._lexicon.knows(word)):
                yield (word,), float(np.exp(scores[choice]))


def _agreed(
    word: str, shares: Mapping[Tokens, float], chances: Mapping[Tokens, float]
) -> dict[Tokens, float]:
    """One distribution over an unknown word's fixes, from the head's `shares` and the lexicon's `chances`."""
    misspelt = max(1 - chances[word,], _UNRATED)
    weights = {
        fix: (chances.get(fix, 0) / misspelt + _UNRATED) * (shares.get(fix, 0) + _UNRATED) ** 0.5
        for fix in dict.fromkeys([*shares, *chances])
        if fix in shares or (fix != (word,) and chances[fix] > _UNRATED * misspelt)
    }
    return {fix: weight / sum(weights.values()) for fix, weight in weights.items()}


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-3), 1 - 1e-3)
    return log(bounded / (1 - bounded))


def _where(condition: np.ndarray) -> list[int]:
    return np.flatnonzero(condition).tolist()
