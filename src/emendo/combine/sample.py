"""Ballots with their gold: what a combination is fitted and tested on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from emendo.combine.ballots import Ballot, pool
from emendo.combine.credit import Credit, maxmatch_credits
from emendo.combine.plain import plain_offers
from emendo.corpus import Gold, Hypothesis, Streams
from emendo.edits import Annotated, Edit, Proposal, Tokens
from emendo.errors import InputError
from emendo.metrics.errant import are_errant_types


@dataclass(frozen=True)
class Sample:
    """The named systems' ballots, and the gold for the same sentences."""

    systems: tuple[str, ...]
    ballots: Sequence[Ballot]
    gold: Sequence[Annotated]
    plain: bool = False  # the candidates are the systems' own edits, not ERRANT's

    @classmethod
    def of(cls, hypotheses: Sequence[Hypothesis], gold: Gold, *, plain: bool = False) -> "Sample":
        """Extract and pool the systems' edits."""
        if not hypotheses:
            raise InputError("give at least one system's output")
        ballots = pool(gold.sources, (_plain_edits if plain else typed_edits)(gold.sources, hypotheses))
        sample = cls(tuple(hypothesis.name for hypothesis in hypotheses), ballots, gold.sentences, plain)
        if not sample.errors:
            raise InputError("corrects nothing, so there is nothing to learn from it", gold.name)
        return sample

    def __len__(self) -> int:
        return len(self.ballots)

    @cached_property
    def wanted(self) -> list[list[set[Edit]]]:
        """For each sentence, the edits that each annotator accepts."""
        return [[_accepted(edits) for edits in sentence.annotations.values()] for sentence in self.gold]

    @cached_property
    def labels(self) -> list[list[bool]]:
        """For each candidate of each ballot, whether any annotator made that edit."""
        unknown = [row for row, ballot in enumerate(self.ballots) if "labels" not in ballot.memo]
        for row, by_annotator in zip(unknown, self.take(unknown).wanted, strict=True):
            ballot, wanted = self.ballots[row], set().union(*by_annotator)
            ballot.memo["labels"] = [candidate.edit in wanted for candidate in ballot.candidates]
        return [ballot.memo["labels"] for ballot in self.ballots]

    @cached_property
    def errors_by_type(self) -> dict[str, float]:
        """How many edits of each type an annotator makes in all these sentences, on average."""
        errors: dict[str, float] = defaultdict(float)
        for sentence in self.gold:
            for edits in sentence.annotations.values():
                for edit in _corrections(edits):
                    errors[edit.type] += 1 / len(sentence.annotations)
        return errors

    @cached_property
    def errors(self) -> float:
        return sum(self.errors_by_type.values())

    def edits(self, winners: Sequence[Sequence[int]]) -> list[list[Edit]]:
        """The edits at these positions on each ballot."""
        pairs = zip(self.ballots, winners, strict=True)
        return [[ballot.candidates[index].edit for index in won] for ballot, won in pairs]

    def credits(self, metric: str) -> list[list[Credit]]:
        """For each candidate of each ballot, the right and wrong edits that `metric` counts it as."""
        if metric == "maxmatch":
            return maxmatch_credits(self.ballots, self.gold)
        return [[(label, not label) for label in labels] for labels in self.labels]

    def take(self, rows: Sequence[int]) -> "Sample":
        """These sentences alone."""
        return replace(
            self, ballots=[self.ballots[row] for row in rows], gold=[self.gold[row] for row in rows]
        )

    def only(self, systems: Sequence[int]) -> "Sample":
        """These systems alone."""
        names = tuple(self.systems[system] for system in systems)
        return replace(self, systems=names, ballots=[ballot.only(systems) for ballot in self.ballots])

    def blocks(self, size: int) -> list[list[int]]:
        """Runs of about `size` sentences, since neighbours share a writer. A document stays whole."""
        documents: dict[str | int, list[int]] = {}
        for row, sentence in enumerate(self.gold):
            documents.setdefault(row if sentence.document is None else sentence.document, []).append(row)
        blocks: list[list[int]] = []
        for rows in documents.values():
            if not blocks or len(blocks[-1]) >= size:
                blocks.append([])
            blocks[-1] += rows
        return blocks

    def folds(self, count: int = 5, block: int = 50) -> Iterator[tuple[list[int], list[int]]]:
        """Rows to fit on and rows to test on, with blocks dealt to the folds in turn."""
        blocks = self.blocks(max(1, min(block, len(self) // (2 * count))))
        if len(blocks) < count:  # a few long documents among short ones
            blocks = self.blocks(1)
        dealt = sorted((number % count, row) for number, rows in enumerate(blocks) for row in rows)
        for _, group in groupby(dealt, key=lambda item: item[0]):
            test = [row for _, row in group]
            if len(test) < len(self):
                yield sorted(set(range(len(self))) - set(test)), test


def typed_edits(sources: Sequence[Tokens], hypotheses: Sequence[Hypothesis]) -> list[list[list[Proposal]]]:
    """Each system's edits. M2 with types of its own is annotated anew, or it would match no other output."""
    from emendo.annotation import hypothesis_edits

    def usable(hypothesis: Hypothesis) -> Hypothesis:
        types = {proposal.edit.type for row in hypothesis.proposals or () for proposal in row}
        return (
            hypothesis if hypothesis.live or are_errant_types(types) else replace(hypothesis, proposals=None)
        )

    return hypothesis_edits(sources, list(map(usable, hypotheses)))


def _plain_edits(sources: Sequence[Tokens], hypotheses: Sequence[Hypothesis]) -> list[list[list[Proposal]]]:
    rows = [offers for _, offers in plain_offers(Streams.of(hypotheses, sources))]
    return [[offers[system] for offers in rows] for system in range(len(hypotheses))]


def _corrections(edits: Sequence[Edit]) -> list[Edit]:
    return [edit for edit in edits if edit.type != "UNK"]  # which marks an error without correcting it


def _accepted(edits: Sequence[Edit]) -> set[Edit]:
    return {
        Edit(edit.start, edit.end, replacement)
        for edit in _corrections(edits)
        for replacement in (edit.replacement, *edit.alternatives)
    }
