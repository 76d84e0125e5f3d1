"""True and false positives, false negatives, and the scores made of them, from 0 to 1."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Counts(NamedTuple):
    tp: int = 0
    fp: int = 0
    fn: int = 0

    def plus(self, other: "Counts") -> "Counts":
        return Counts(self.tp + other.tp, self.fp + other.fp, self.fn + other.fn)


@dataclass(frozen=True, slots=True)
class Tally:
    """How one system did on each sentence, against the annotator chosen there."""

    counts: list[Counts]
    annotators: list[int]

    @property
    def total(self) -> Counts:
        return total(self.counts)


def total(counts: Iterable[Sequence[int]]) -> Counts:
    """The sum of per-sentence counts."""
    return Counts(*map(sum, zip(*counts, strict=True)))


def precision(tp: float, fp: float) -> float:
    """1 when nothing was proposed, as in every official scorer."""
    return tp / (tp + fp) if fp else 1.0


def recall(tp: float, fn: float) -> float:
    """1 when there was nothing to find."""
    return tp / (tp + fn) if fn else 1.0


def f_score(tp: float, fp: float, fn: float, *, beta: float = 0.5) -> float:
    p, r = precision(tp, fp), recall(tp, fn)
    return (1 + beta**2) * p * r / (beta**2 * p + r) if p and r else 0.0
