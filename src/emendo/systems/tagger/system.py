"""The tagger as a system: read a sentence, try the likely edits, and read it again to see what they did."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Self

from threadpoolctl import ThreadpoolController

from emendo.edits import Proposal, Tokens
from emendo.english.language import English
from emendo.systems.base import Screen
from emendo.systems.groups import grouped, reaching
from emendo.systems.lexicon import shipped_english
from emendo.systems.tagger.config import TaggerConfig
from emendo.systems.tagger.decoding import Decoder
from emendo.systems.tagger.network import Network
from emendo.systems.tagger.opinions import Opinion, Opinions
from emendo.systems.tagger.trial import Trial

_CHUNK = 768  # sentences whose states are in memory at once


class Tagger(Screen):
    """Proposes the edits whose confidence reaches `threshold`."""

    rereads = True

    def __init__(
        self, network: Network, config: TaggerConfig, english: English, *, name: str = "tagger"
    ) -> None:
        self.name, self.threshold, self.passes = name, config.threshold, config.passes
        self.network, self._english = network, english
        self.opinions = Opinions(network, Decoder(network, english))
        # Idle BLAS threads spin, and take the cores from the encoder's.
        self._one_blas_thread = partial(ThreadpoolController().limit, limits=1, user_api="blas")

    @classmethod
    def load(cls, folder: str | PathLike[str], *, threads: int | None = None) -> Self:
        """The tagger that `emendo train tagger` saved in `folder`."""
        folder = Path(folder)
        config = TaggerConfig.load(folder)
        return cls(Network(folder, config, threads), config, shipped_english(), name=folder.resolve().name)

    def propose(self, sentences: Sequence[Tokens]) -> list[list[Proposal]]:
        return [reaching(self.threshold, own) for own in self.consider(sentences)]

    def consider(self, sentences: Sequence[Tokens]) -> list[list[Proposal]]:
        found: dict[Tokens, list[Proposal]] = {}
        with self._one_blas_thread():
            for chunk in _chunks(sentences):
                found.update(zip(chunk, self._try_edits(chunk), strict=True))
        return [
            [replace(each, systems=(self.name,)) for each in found.get(tuple(own), [])] for own in sentences
        ]

    def doubts(self, sentences: Sequence[Tokens]) -> list[float]:
        """The number of edits that each sentence is expected to need."""
        return self._measured(sentences, lambda opinion: float(opinion.doubts.sum()))

    def forget(self) -> None:
        self.opinions.forget()

    def screen(self, sentences: Sequence[Tokens], doubt: float) -> list[bool]:
        return [need >= doubt for need in self._measured(sentences, Opinion.need_of_work)]

    def _measured(self, sentences: Sequence[Tokens], measure: Callable[[Opinion], float]) -> list[float]:
        found: dict[Tokens, float] = {}
        with self._one_blas_thread():
            for chunk in _chunks(sentences):
                found.update((each.tokens, measure(each)) for each in self.opinions.of(chunk))
        return [found.get(tuple(sentence), 0.0) for sentence in sentences]

    def _try_edits(self, sources: Sequence[Tokens]) -> list[list[Proposal]]:
        trials = [Trial(opinion) for opinion in self.opinions.of(sources)]
        active = trials
        for _ in range(self.passes - 1):
            active = [trial for trial in active if trial.edit()]
            for trial, opinion in zip(
                active, self.opinions.of([each.tokens for each in active]), strict=True
            ):
                trial.review(opinion)
        return [
            grouped(source, trial.proposals(), self._english)
            for source, trial in zip(sources, trials, strict=True)
        ]


def _chunks(sentences: Sequence[Tokens]) -> list[list[Tokens]]:
    """Only sentences of about one length share a batch, so chunks of like length make fuller batches."""
    distinct = sorted({tuple(sentence) for sentence in sentences if sentence}, key=len)
    return [distinct[start : start + _CHUNK] for start in range(0, len(distinct), _CHUNK)]
