"""Bootstrap intervals and paired tests for any score that is a function of summed per-sentence statistics."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

SAMPLES = 1000
_CELLS_AT_ONCE = 1 << 20

Scorer = Callable[..., float]  # takes a row of summed statistics as its arguments, like `f_score`


class Interval(NamedTuple):
    low: float
    high: float


class Difference(NamedTuple):
    """A system's score minus a baseline's, with its 95% interval and two-sided p-value."""

    value: float
    low: float
    high: float
    p_value: float


def resample(
    systems: Sequence[ArrayLike], score: Scorer, *, samples: int = SAMPLES, seed: int = 0
) -> NDArray[np.float64]:
    """Each system's score on the same resamples of the sentences: (system, sample).

    A system is its statistics, one row a sentence.
    """
    tables = np.stack([np.asarray(table, dtype=np.float64) for table in systems], axis=1)
    sentences = len(tables)
    flat = tables.reshape(sentences, -1)
    generator = np.random.default_rng(seed)
    scores = []
    step = max(1, _CELLS_AT_ONCE // sentences)
    for done in range(0, samples, step):
        draws = generator.integers(sentences, size=(min(step, samples - done), sentences))
        weights = np.stack([np.bincount(row, minlength=sentences) for row in draws])
        totals = (weights @ flat).reshape(len(draws), *tables.shape[1:])
        scores += [[score(*row) for row in sample] for sample in totals.tolist()]
    return np.array(scores).T


def percentile_interval(values: ArrayLike) -> Interval:
    """The middle 95% of resampled values."""
    return Interval(*np.percentile(np.asarray(values), [2.5, 97.5]).tolist())


def difference(observed: float, resampled: NDArray[np.float64]) -> Difference:
    """Test an observed difference by how often the resampled ones stray as far from their own mean."""
    as_far = np.count_nonzero(np.abs(resampled - resampled.mean()) >= abs(observed))
    return Difference(observed, *percentile_interval(resampled), (1 + int(as_far)) / (1 + len(resampled)))
