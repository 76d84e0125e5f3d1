"""What a method of combining is, and the best place to cut a ranking of edits."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from emendo.combine.ballots import Ballot

NEVER = 2.0  # a threshold that no rating reaches


class Rule(Protocol):
    """A fitted method."""

    @property
    def threshold(self) -> float:
        """The rating from which an edit is worth making."""

    def rate(self, ballots: Sequence[Ballot]) -> list[list[float]]:
        """For each candidate of each ballot, an estimate of the chance that it is right."""

    def to_json(self) -> dict[str, Any]: ...


def best_threshold(groups: Iterable[tuple[float, float, float]], errors: float, beta: float) -> float:
    """The rating to accept from, for the highest F, given each group's (rating, right edits, edits).

    F is (1 + β²)·right / (edits + β²·errors). A group raises it exactly when its precision is above
    F / (1 + β²), so where ratings are precisions no other set of groups beats the best prefix.
    """
    best, threshold = 0.0, NEVER
    right = edits = 0.0
    ranked = sorted(groups, reverse=True)
    for position, (rating, group_right, group_edits) in enumerate(ranked):
        right += group_right
        edits += group_edits
        tied = position + 1 < len(ranked) and ranked[position + 1][0] == rating
        if not tied and right > best * (edits + beta**2 * errors):
            best, threshold = right / (edits + beta**2 * errors), rating
    return threshold
