"""True and false positives, false negatives, and the scores made of them, from 0 to 1."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Counts(NamedTuple):
    tp: int = 0
    fp: int = 0
    fn: int = 0


def total(counts: Iterable[Sequence[int]]) -> Counts:
    """The sum of per-sentence counts."""
    return Counts(*map(sum, zip(*counts, strict=True)))


def precision(tp: float, fp: float) -> float:
    """1 when nothing was proposed, as in every official scorer."""
    return tp / (tp + fp) if fp else 1.0


def recall(tp: float, fn: float) -> float:
    """1 when there was nothing to find."""
    return tp / (tp + fn) if fn else 1.0


def f_measure(p: float, r: float, *, beta: float) -> float:
    return (1 + beta**2) * p * r / (beta**2 * p + r) if p and r else 0.0


def f_score(tp: float, fp: float, fn: float, *, beta: float = 0.5) -> float:
    return f_measure(precision(tp, fp), recall(tp, fn), beta=beta)
