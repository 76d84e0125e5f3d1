"""The tagger as a system: tag, apply, and look again at the sentences that changed."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Self

from emendo.edits import Proposal, Tokens, apply_edits, compatible, compose
from emendo.systems.base import System
from emendo.systems.lexicon import Lexicon
from emendo.systems.tagger.config import TaggerConfig
from emendo.systems.tagger.decoding import Decoder
from emendo.systems.tagger.network import Network, Reading

_CHUNK = 768  # sentences whose states are in memory at once


class Tagger(System):
    """Proposes the edits whose probability reaches `threshold`, with that probability as confidence."""

    def __init__(self, network: Network, config: TaggerConfig, *, name: str = "tagger") -> None:
        self.name, self.threshold, self.passes = name, config.threshold, config.passes
        self.network = network
        self.decoder = Decoder(network, Lexicon.load(), config.respelling)

    @classmethod
    def load(cls, folder: str | PathLike[str], *, threads: int | None = None) -> Self:
        """The tagger that `emendo train tagger` saved in `folder`."""
        folder = Path(folder)
        config = TaggerConfig.load(folder)
        return cls(Network(folder, config, threads), config, name=folder.resolve().name)

    def propose(self, sentences: Sequence[Tokens]) -> list[list[Proposal]]:
        # Only sentences of one length share a batch, so chunks of like length make fuller batches.
        distinct = sorted({tuple(sentence) for sentence in sentences if sentence}, key=len)
        found: dict[Tokens, list[Proposal]] = {}
        for start in range(0, len(distinct), _CHUNK):
            found |= self._correct(distinct[start : start + _CHUNK])
        return [
            [replace(proposal, systems=(self.name,)) for proposal in found.get(tuple(sentence), [])]
            for sentence in sentences
        ]

    def _correct(self, sources: Sequence[Tokens]) -> dict[Tokens, list[Proposal]]:
        found: dict[Tokens, list[Proposal]] = {source: [] for source in sources}
        versions = {source: [source] for source in sources}
        for _ in range(self.passes):
            readings: list[Reading] = self.network.read([versions[source][-1] for source in sources])
            changed = []
            for source, ranked in zip(sources, self.decoder.decode(readings, self.threshold), strict=True):
                proposals = compatible(ranked)
                result = apply_edits(versions[source][-1], [proposal.edit for proposal in proposals])
                if proposals and result:
                    found[source] = compose(source, found[source], proposals)
                    if result not in versions[source]:  # or it would go round again
                        changed.append(source)
                    versions[source].append(result)
            sources = changed
        return found
