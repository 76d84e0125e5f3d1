"""Voting: keep the edits that enough systems propose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from emendo.combine.ballots import Ballot
from emendo.combine.rule import best_threshold
from emendo.combine.sample import Sample
from emendo.errors import InputError


@dataclass(frozen=True)
class Vote:
    """Rates an edit by the share of the systems that propose it."""

    voters: int
    min_votes: int

    @classmethod
    def of(cls, voters: int, min_votes: int | None = None) -> Self:
        """A vote that needs no gold: by default, of more than half."""
        if min_votes is not None and not 1 <= min_votes <= voters:
            raise InputError(
                f"the votes needed must be from 1 to {voters}, the systems given, not {min_votes}"
            )
        return cls(voters, voters // 2 + 1 if min_votes is None else min_votes)

    @classmethod
    def fit(cls, sample: Sample, *, beta: float) -> Self:
        """The vote with the best F. Whether an edit beats its rivals does not depend on the threshold."""
        voters = len(sample.systems)
        winners = []
        for ballot, labels in zip(sample.ballots, sample.labels, strict=True):
            votes = [len(candidate.votes) for candidate in ballot.candidates]
            winners += [(votes[index], labels[index], 1) for index in ballot.decide(votes, 1)]
        if not any(right for _, right, _ in winners):
            return cls.of(voters)
        return cls(voters, int(best_threshold(winners, sample.errors, beta)))

    @property
    def threshold(self) -> float:
        return self.min_votes / self.voters

    def rate(self, ballots: Sequence[Ballot]) -> list[list[float]]:
        return [[len(candidate.votes) / self.voters for candidate in ballot.candidates] for ballot in ballots]

    def to_json(self) -> dict[str, Any]:
        return {"min_votes": self.min_votes}

    @classmethod
    def from_json(cls, body: Mapping[str, Any], systems: Sequence[str]) -> Self:
        return cls.of(len(systems), int(body["min_votes"]))
