"""One pass: from the network's probabilities to edits, each with its probability."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import numpy as np

from emendo.edits import Edit, Proposal
from emendo.systems.lexicon import Lexicon, cased_like
from emendo.systems.tagger.network import Network, Reading, log_softmax
from emendo.systems.tagger.operations import TRANSFORMS, Operation, transform
from emendo.systems.tagger.respelling import Respeller, Respellings, best

_NEGLIGIBLE = 0.01  # a probability too small to be worth working out what it stands for
_WORDS = 3  # considered from a word head
_ROWS = 128  # through a word head at a time, each as wide as the vocabulary

Place = tuple[int, int]  # a sentence of the batch, and a word or gap in it


class Decoder:
    def __init__(self, network: Network, lexicon: Lexicon, respelling: Mapping[str, float]) -> None:
        self._network, self._lexicon, self._respelling = network, lexicon, respelling
        self.respeller = Respeller(lexicon, network.vocabulary)

    def decode(self, readings: Sequence[Reading], threshold: float) -> list[list[Proposal]]:
        """Each sentence's edits that reach `threshold`, likeliest first. They may conflict."""
        # Several operations can lead to one edit, as NNS and VBZ do, so their probabilities add up.
        found: list[dict[Edit, float]] = [defaultdict(float) for _ in readings]
        replaced: list[Place] = []
        inserted: list[Place] = []
        for number, reading in enumerate(readings):
            for index in np.flatnonzero(reading.operations[:, Operation.KEEP] <= 1 - threshold).tolist():
                for edit, probability in self._tagged(reading, index):
                    found[number][edit] += probability
                if reading.operations[index, Operation.REPLACE] > 5 * _NEGLIGIBLE:
                    replaced.append((number, index))
            inserted += [(number, gap) for gap in np.flatnonzero(reading.gaps >= threshold).tolist()]
        words = chain(self._replacements(readings, replaced), self._insertions(readings, inserted))
        for number, edit, probability in words:
            found[number][edit] += probability
        for number, choices in self.respellings(readings):
            # This second opinion on an unknown word knows more than the heads, so it replaces theirs.
            probabilities = choices.probabilities(self._respelling).tolist()
            found[number].update(zip(choices.edits[1:], probabilities[1:], strict=True))
        return [
            [
                Proposal(edit, min(probability, 1.0))
                for edit, probability in sorted(edits.items(), key=lambda item: -item[1])
                if probability >= threshold
            ]
            for edits in found
        ]

    def respellings(self, readings: Sequence[Reading]) -> Iterator[tuple[int, Respellings]]:
        """The choices for each unknown word that the tagger has any doubt about, with its sentence."""
        places = [
            (number, index)
            for number, reading in enumerate(readings)
            for index in np.flatnonzero(reading.operations[:, Operation.KEEP] < 1 - 3 * _NEGLIGIBLE).tolist()
            if self.respeller.doubts(reading.tokens[index])
        ]
        seen = self._logits("replacement", [readings[number].word_state(index) for number, index in places])
        blanks = self._network.blanks([(readings[number], index) for number, index in places])
        for (number, index), *logits in zip(places, seen, self._logits("replacement", blanks), strict=True):
            yield number, self.respeller.choices(readings[number], index, *map(log_softmax, logits))

    def _tagged(self, reading: Reading, index: int) -> Iterator[tuple[Edit, float]]:
        probabilities, word = reading.operations[index].tolist(), reading.tokens[index]
        yield Edit(index, index + 1, ()), probabilities[Operation.DELETE]
        if probabilities[Operation.SPLIT] > _NEGLIGIBLE:
            for pair in self.respeller.splits(word)[:1]:
                yield Edit(index, index + 1, pair), probabilities[Operation.SPLIT]
        for operation in TRANSFORMS:
            edit = probabilities[operation] > _NEGLIGIBLE and transform(reading.tokens, index, operation)
            if edit and (operation != Operation.MERGE or self._lexicon.knows(edit.replacement[0])):
                yield edit, probabilities[operation]

    def _replacements(
        self, readings: Sequence[Reading], places: Sequence[Place]
    ) -> Iterator[tuple[int, Edit, float]]:
        states = [readings[number].word_state(index) for number, index in places]
        for (number, index), logits in zip(places, self._logits("replacement", states), strict=True):
            reading = readings[number]
            old, pieces = reading.tokens[index], reading.pieces[index]
            replace = float(reading.operations[index, Operation.REPLACE])
            for word, probability in self._words(logits, barred=pieces if len(pieces) == 1 else ()):
                new = cased_like(old, word) if index == 0 or (len(old) > 1 and old.isupper()) else word
                if new != old:
                    yield number, Edit(index, index + 1, (new,)), replace * probability

    def _insertions(
        self, readings: Sequence[Reading], places: Sequence[Place]
    ) -> Iterator[tuple[int, Edit, float]]:
        states = [readings[number].states[gap] for number, gap in places]
        for (number, gap), logits in zip(places, self._logits("insertion", states), strict=True):
            reading = readings[number]
            beside = [piece[-1] for piece in reading.pieces[gap - 1 : gap]]
            beside += [piece[0] for piece in reading.pieces[gap : gap + 1]]
            for word, probability in self._words(logits, barred=beside):
                yield number, Edit(gap, gap, (word,)), float(reading.gaps[gap]) * probability

    def _logits(self, head: str, states: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
        for start in range(0, len(states), _ROWS):
            yield from self._network.word_logits(head, states[start : start + _ROWS])

    def _words(self, logits: np.ndarray, barred: Sequence[int]) -> Iterator[tuple[str, float]]:
        """The likeliest whole words. A piece that only begins a longer word keeps its share, unused."""
        logits[list(barred)] = -np.inf
        scores = log_softmax(logits)
        for piece in best(scores, _WORDS):
            word = self._network.vocabulary.token(piece)
            if word and (not word.isalpha() or self._lexicon.knows(word)):
                yield word, float(np.exp(scores[piece]))
