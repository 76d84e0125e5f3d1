"""Fitting the learned method's weights. Only fitting imports this module, and with it SciPy."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import Bounds, minimize
from scipy.special import expit

from emendo.combine.credit import Credit
from emendo.combine.features import FINE, NON_NEGATIVE, PRIORS, VOTE, Features, family

Vector = NDArray[np.float64]

# How far a large pool's model is drawn back toward a weighted vote. Part of what it learns is true of one
# corpus only, and near an optimum a small step back costs almost nothing. A pair has no majority to trust.
CAUTION = 0.35
_RAREST_WORD = 5  # occurrences, for a word to be named in the file


def fit_weights(rows: Sequence[Features], credits: Sequence[Credit], *, systems: int) -> dict[str, float]:
    """Logistic regression of each row's (right, wrong) counts, drawn back toward a weighted vote."""
    columns: dict[str, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(columns.__getitem__, chain.from_iterable(rows)), np.int32)
    values = np.fromiter(chain.from_iterable(row.values() for row in rows), float, len(indices))
    pointers = np.cumsum([0, *map(len, rows)])
    families = [family(name) for name in columns]
    priors = np.array([PRIORS[each] for each in families])
    pair = min(2 / systems, 1)
    priors[np.isin(families, list(FINE))] *= pair
    priors[np.isin(families, ["word"]) & (np.bincount(indices) < _RAREST_WORD)] = 0
    matrix = sparse.csr_array((values * priors[indices], indices, pointers))  # so the prior is standard
    right, wrong = np.array(credits, dtype=float).T
    floors = np.where(np.isin(families, list(NON_NEGATIVE)), 0, -np.inf)
    vote = np.isin(families, list(VOTE))

    caution = CAUTION * (1 - pair)
    weights = (1 - caution) * _solve(matrix, right, wrong, floors)
    weights[vote] += caution * _solve(matrix[:, vote], right, wrong, floors[vote])
    rounded = np.round(weights * priors, 3).tolist()
    return {name: weight for name, weight in sorted(zip(columns, rounded, strict=True)) if weight}


def _solve(matrix: sparse.csr_array, right: Vector, wrong: Vector, floors: Vector) -> Vector:
    trials = right + wrong
    transposed = matrix.T.tocsr()
    scale = 1 / np.sqrt(1 + 0.2 * (transposed.power(2) @ trials))  # evens out the curvature

    def loss(scaled: Vector) -> tuple[float, Vector]:
        weights = scaled * scale
        odds = matrix @ weights
        value = np.sum(trials * np.logaddexp(0, odds) - right * odds) + np.sum(weights**2) / 2
        return value, (transposed @ (trials * expit(odds) - right) + weights) * scale

    start = np.zeros(len(floors))
    result = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=Bounds(floors), options={"ftol": 1e-7})
    return result.x * scale
