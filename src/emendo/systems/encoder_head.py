"""The masked-LM head, computed so that a row's logits never depend on the rows beside it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

Ids = Sequence[int] | np.ndarray

_BLOCK = 1024  # vocabulary rows widened to float32 at a time


def linear(rows: np.ndarray, weight: np.ndarray, bias: np.ndarray) -> np.ndarray:
    """`rows @ weight.T + bias`, a row at a time: BLAS rounds a row differently in different batches."""
    return (rows[:, None, :] @ weight.T)[:, 0] + bias


def gelu(rows: np.ndarray) -> np.ndarray:
    """By Abramowitz and Stegun's 7.1.26, within 2e-7: NumPy has no `erf`, and SciPy is slow to import."""
    size = np.abs(rows)
    t = 1 / (1 + 0.3275911 * 0.5**0.5 * size)
    series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))))
    return np.maximum(rows, 0) - size * series * np.exp(-size * size / 2) / 2


def layer_norm(rows: np.ndarray, weight: np.ndarray, bias: np.ndarray, epsilon: float) -> np.ndarray:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return centred / np.sqrt(centred.var(axis=1, keepdims=True) + epsilon) * weight + bias


class WordHead:
    """From an encoder's states to logits over its vocabulary."""

    def __init__(self, path: Path, epsilon: float) -> None:
        self._weights = load_file(path)
        self._epsilon = epsilon

    def logits(self, states: np.ndarray, ids: Ids | None = None) -> np.ndarray:
        """[rows, hidden] to [rows, vocabulary], or to [rows, len(ids)]."""
        weights = self._weights
        hidden = gelu(linear(states, weights["dense.weight"], weights["dense.bias"]))
        hidden = layer_norm(hidden, weights["layer_norm.weight"], weights["layer_norm.bias"], self._epsilon)
        logits = self.product(hidden, ids)
        logits += weights["bias"][_columns(ids)]
        return logits

    def product(self, hidden: np.ndarray, ids: Ids | None = None) -> np.ndarray:
        """`hidden @ embeddings.T`, the head's last step."""
        vocabulary = self._weights["vocabulary"][_columns(ids)]
        # Float32 adds whole numbers below 2**24 exactly, in any order. Rounding each row to whole numbers,
        # at a length that keeps every partial sum below that, makes one fast matrix product exact.
        length = np.maximum(np.linalg.norm(hidden, axis=1, keepdims=True), 1e-6)
        stretch = 0.99 * 2**24 / self._weights["longest"] / length
        hidden = np.rint(hidden * stretch)
        logits = np.empty((len(hidden), len(vocabulary)), dtype=np.float32)
        for start in range(0, len(vocabulary), _BLOCK):
            block = slice(start, start + _BLOCK)
            np.matmul(hidden, vocabulary[block].astype(np.float32).T, out=logits[:, block])
        logits /= stretch
        logits /= self._weights["scale"][_columns(ids)]
        return logits


def _columns(ids: Ids | None) -> slice | np.ndarray:
    return slice(None) if ids is None else np.asarray(ids, dtype=np.intp)
