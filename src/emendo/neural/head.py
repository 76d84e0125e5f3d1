"""Layers on top of an encoder, computed so that a row's result never depends on the rows beside it.

BLAS orders its sums differently in different batches, which changes the rounding. But float32 adds whole
numbers below 2**24 exactly, in any order. So each row is scaled and rounded to whole numbers, small enough
that every partial sum of a product stays below that.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

Ids = Sequence[int] | np.ndarray | slice

_BLOCK = 1024  # vocabulary rows widened to float32 at a time
_EXACT = 0.99 * 2**24  # the limit on the product of two rounded rows' norms, which bounds their dot product


class Linear:
    """`rows @ weight.T + bias`, to about three digits."""

    def __init__(self, weight: np.ndarray, bias: np.ndarray | float = 0.0) -> None:
        whole, stretch = _rounded(weight, _EXACT**0.5)
        self._whole, self._shrink, self._bias = np.ascontiguousarray(whole.T), 1 / stretch.T, bias

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        whole, stretch = _rounded(rows, _EXACT**0.5)
        result = whole @ self._whole
        result /= stretch
        result *= self._shrink
        result += self._bias
        return result


def gelu(rows: np.ndarray) -> np.ndarray:
    """In its usual tanh form, within 0.0005: NumPy has no `erf`, and SciPy is slow to import."""
    result = rows * rows  # and then in place, which halves the time
    result *= 0.0356774
    result += 0.7978846
    result *= rows
    np.tanh(result, out=result)
    result += 1
    result *= rows
    result /= 2
    return result


def layer_norm(rows: np.ndarray, weight: np.ndarray, bias: np.ndarray, epsilon: float) -> np.ndarray:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return centred / np.sqrt(centred.var(axis=1, keepdims=True) + epsilon) * weight + bias


class WordHead:
    """From an encoder's states to logits over its vocabulary."""

    def __init__(self, path: Path, epsilon: float) -> None:
        self._weights = load_file(path)
        self._dense = Linear(self._weights["dense.weight"], self._weights["dense.bias"])
        self._epsilon = epsilon

    def logits(self, states: np.ndarray, ids: Ids | None = None) -> np.ndarray:
        """[rows, hidden] to [rows, vocabulary], or to [rows, len(ids)]."""
        weights = self._weights
        hidden = gelu(self._dense(states))
        hidden = layer_norm(hidden, weights["layer_norm.weight"], weights["layer_norm.bias"], self._epsilon)
        logits = self.product(hidden, ids)
        logits += weights["bias"][_columns(ids)]
        return logits

    def product(self, hidden: np.ndarray, ids: Ids | None = None) -> np.ndarray:
        """`hidden @ embeddings.T`, the head's last step."""
        vocabulary = self._weights["vocabulary"][_columns(ids)]
        hidden, stretch = _rounded(hidden, _EXACT / self._weights["longest"])
        logits = np.empty((len(hidden), len(vocabulary)), dtype=np.float32)
        for start in range(0, len(vocabulary), _BLOCK):
            block = slice(start, start + _BLOCK)
            np.matmul(hidden, vocabulary[block].astype(np.float32).T, out=logits[:, block])
        logits /= stretch
        logits /= self._weights["scale"][_columns(ids)]
        return logits


def _rounded(rows: np.ndarray, length: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
    """Each row scaled to the norm `length` and rounded, and the factor that it was scaled by."""
    stretch = length / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)
    stretched = rows * stretch
    return np.rint(stretched, out=stretched), stretch


def _columns(ids: Ids | None) -> slice | np.ndarray:
    if ids is None:
        return slice(None)
    return ids if isinstance(ids, slice) else np.asarray(ids, dtype=np.intp)
