"""The trained encoder and heads at run time: sentences in, probabilities out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open

from emendo.edits import Tokens
from emendo.errors import ModelError
from emendo.neural.encoder import Encoder
from emendo.neural.head import Linear, gelu, layer_norm
from emendo.systems.tagger.config import HEADS, WEIGHTS, TaggerConfig
from emendo.systems.tagger.inputs import vocabulary_of
from emendo.systems.tagger.neighbours import Near, weights_for_unknown_words
from emendo.systems.tagger.operations import Operation
from emendo.systems.tagger.standalone import WordVectors

_WINDOW = 160  # pieces; longer sentences are rare in training and dear to read
_SENTENCES = 12  # through the other heads at a time, few enough to stay in the processor's cache
_ROWS = 128  # through a word head at a time, each as wide as the vocabulary
_COMMON = 12_000  # pieces; a masked LM's vocabulary starts with its commonest


class Query(NamedTuple):
    head: str  # `replacement` or `insertion`
    state: np.ndarray
    near: Near  # the written word's neighbours
    any_word: bool = False  # otherwise only common words and neighbours, which is four times as fast


class WordLogits(NamedTuple):
    vocabulary: np.ndarray  # by label, up to the last that may be written
    neighbours: np.ndarray


@dataclass(frozen=True, eq=False)
class Reading:
    """What the network makes of one sentence of n words."""

    tokens: Tokens
    pieces: list[tuple[int, ...]]
    operations: np.ndarray  # [n, operations], probabilities
    gaps: np.ndarray  # [n + 1], the probability that a word is missing
    states: np.ndarray  # [n + 1, 2 × width]: the pieces on either side of each gap

    def doubts(self) -> np.ndarray:
        """[2n + 1], the chance of an edit at each gap and word in turn."""
        doubts = np.empty(2 * len(self.tokens) + 1, np.float32)
        doubts[::2], doubts[1::2] = self.gaps, 1 - self.operations[:, Operation.KEEP]
        return doubts

    def doubt_at(self, start: int, end: int) -> float:
        """The chance of an edit at the first of the words `start:end`, or in that gap if there are none."""
        return float(self.gaps[start] if start == end else 1 - self.operations[start, Operation.KEEP])

    def word_state(self, index: int) -> np.ndarray:
        return self.states[index, self.states.shape[1] // 2 :]


class Network:
    """No result depends on what else is in the batch."""

    def __init__(self, folder: Path, config: TaggerConfig, threads: int | None) -> None:
        path = folder / WEIGHTS
        try:
            with safe_open(path, "numpy") as file:
                names = [name for name in file.keys() if name.startswith(HEADS)]  # noqa: SIM118
                self._weights = {
                    name[len(HEADS) :]: file.get_tensor(name).astype(np.float32) for name in names
                }
        except (SafetensorError, FileNotFoundError) as error:
            raise ModelError(f"{path}: the tagger's weights are missing or damaged ({error})") from error
        self.encoder = Encoder.load(
            config.base,
            revision=config.revision,
            adapter=path,
            layers=config.layers,
            marks_capitals=config.marks_capitals,
            standalone=config.standalone,
            threads=threads,
        )
        self.vocabulary = vocabulary_of(config, self.encoder.word_pieces)
        self._vectors = WordVectors(path, self.vocabulary) if config.standalone else None
        self._nearness = self._weights.get("nearness", weights_for_unknown_words())
        self._shortlist = None if self.vocabulary.is_open else Linear(self._weights["words"])
        self._layers = {
            name: Linear(self._weights.pop(f"{name}.weight"), self._weights[f"{name}.bias"])
            for name in [key.removesuffix(".weight") for key in self._weights if key.endswith(".weight")]
            if not name.endswith("norm")
        }

    def read(self, sentences: Sequence[Tokens]) -> list[Reading]:
        pieces = [self.vocabulary.sentence(tokens) for tokens in sentences]
        encoded = list(zip(sentences, pieces, self._states(pieces), strict=True))
        blocks = (encoded[start : start + _SENTENCES] for start in range(0, len(encoded), _SENTENCES))
        return [reading for block in blocks for reading in self._readings(block)]

    def word_logits(self, queries: Sequence[Query]) -> Iterator[WordLogits]:
        """Reading the vocabulary is most of the cost, so ask all at once."""
        for start in range(0, len(queries), _ROWS):
            block = queries[start : start + _ROWS]
            runs = groupby(block, key=lambda query: query.head)
            hidden = np.vstack(
                [self._project(head, np.array([each.state for each in run])) for head, run in runs]
            )
            for query, row, product in zip(block, hidden, self._products(block, hidden), strict=True):
                bias, near = self._weights[f"{query.head}.bias"], query.near
                rated = self._fits(near, row, product) + bias[near.labels]
                rated += (near.traits * self._nearness).sum(axis=1)
                yield WordLogits(product + bias[: len(product)], rated)

    def _products(self, queries: Sequence[Query], hidden: np.ndarray) -> list[np.ndarray]:
        """For each query, a product with each word that it may write."""
        if self._shortlist:
            return list(self._shortlist(hidden))
        products = list(self.encoder.vocabulary_logits(hidden, slice(_COMMON)))
        if rows := [row for row, query in enumerate(queries) if query.any_word]:
            rare = self.encoder.vocabulary_logits(hidden[rows], slice(_COMMON, None))
            for row, rest in zip(rows, rare, strict=True):
                products[row] = np.concatenate([products[row], rest])
        return products

    def _fits(self, near: Near, hidden: np.ndarray, product: np.ndarray) -> np.ndarray:
        """How well each neighbour suits the place where a word head found `hidden`."""
        if not near.words:
            return np.empty(0, np.float32)
        if not self._shortlist:
            return self.encoder.vocabulary_logits(hidden, near.labels)[0]
        return product[near.labels] + (
            self._vectors.fit(near.words, hidden) * ~near.whole if self._vectors else 0
        )

    def _readings(
        self, block: Sequence[tuple[Tokens, list[tuple[int, ...]], np.ndarray]]
    ) -> Iterator[Reading]:
        """A word is read at its first piece, and a gap at the pieces on either side."""
        states = np.concatenate([states for *_, states in block])
        starts = accumulate((len(states) for *_, states in block), initial=1)
        rows = zip(block, starts, strict=False)
        firsts = np.array(
            [row for (_, words, _), start in rows for row in accumulate(map(len, words), initial=start)]
        )
        around = np.hstack([states[firsts - 1], states[firsts]])
        operations = np.exp(log_softmax(self._classify("operation", states[firsts])))
        gaps = np.exp(-np.logaddexp(0, -self._classify("gap", around)[:, 0]))
        end = 0
        for tokens, words, _ in block:
            start, end = end, end + len(words) + 1
            yield Reading(tokens, words, operations[start : end - 1], gaps[start:end], around[start:end])

    def _project(self, head: str, states: np.ndarray) -> np.ndarray:
        hidden = gelu(self._layers[f"{head}.dense"](states))
        return layer_norm(
            hidden, self._weights[f"{head}.norm.weight"], self._weights[f"{head}.norm.bias"], 1e-5
        )

    def _classify(self, head: str, states: np.ndarray) -> np.ndarray:
        return self._layers[f"{head}.output"](gelu(self._layers[f"{head}.hidden"](states)))

    def _states(self, sentences: Sequence[Sequence[tuple[int, ...]]]) -> list[np.ndarray]:
        """[pieces + 2, width] for each sentence. A long one is stitched from the middles of its windows."""
        size = min(_WINDOW, self.encoder.max_pieces)
        margin = size // 8
        sequences = [list(chain(*words)) for words in sentences]
        starts = [range(0, max(1, len(ids) - 2 * margin), size - 2 * margin) for ids in sequences]
        windows = [
            ids[start : start + size] for ids, own in zip(sequences, starts, strict=True) for start in own
        ]
        states = iter(self.encoder.states(windows))
        return [
            np.concatenate(
                [
                    next(states)[margin + 1 if start else 0 : None if start == own[-1] else size - margin + 1]
                    for start in own
                ]
            )
            for own in starts
        ]


def log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
