"""GREEN (Koyama et al. 2024): an F-score over the n-grams that are deleted, inserted and kept."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emendo.metrics import ngrams
from emendo.metrics.ngrams import ORDERS, Integers, Text

BETA = 2.0

Floats = NDArray[np.float64]


def count(
    source: Text, hypotheses: Sequence[Text], references: Sequence[Text], *, beta: float = BETA
) -> Integers:
    """(hypothesis, sentence, statistic): TP, FP and FN of each order, against the best reference."""
    table = ngrams.sums(_outcomes, source, hypotheses, references)
    table = table.reshape(*table.shape[:3], 3 * ORDERS)
    best = score(table, beta=beta).argmax(axis=2)
    return np.take_along_axis(table, best[:, :, None, None], axis=2)[:, :, 0]


def _outcomes(source: Integers, hypothesis: Integers, reference: Integers) -> list[Integers]:
    made, wanted = hypothesis - source, reference - source
    agreed = np.minimum(abs(made), abs(wanted)) * (made * wanted > 0)
    kept = np.minimum(source, np.minimum(hypothesis, reference))
    return [agreed + kept, abs(made) - agreed, abs(wanted) - agreed]


def precision_and_recall(totals: ArrayLike) -> tuple[Floats, Floats]:
    """Geometric means over the orders, from summed statistics along the last axis."""
    tp, fp, fn = np.split(np.asarray(totals, dtype=np.float64), 3, axis=-1)

    def mean(wrong: Floats) -> Floats:
        ratios = np.divide(tp, tp + wrong, out=np.ones_like(tp), where=wrong > 0)
        with np.errstate(divide="ignore"):
            return np.exp(np.log(ratios).mean(axis=-1))

    return mean(fp), mean(fn)


def score(totals: ArrayLike, *, beta: float = BETA) -> Floats:
    p, r = precision_and_recall(totals)
    return (1 + beta**2) * p * r / np.where(p * r > 0, beta**2 * p + r, 1.0)
