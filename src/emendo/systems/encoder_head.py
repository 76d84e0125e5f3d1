"""The masked-LM head, computed so that a row's logits never depend on the rows beside it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import erf

_BLOCK = 1024  # vocabulary rows widened to float32 at a time


def linear(rows: np.ndarray, weight: np.ndarray, bias: np.ndarray) -> np.ndarray:
    """`rows @ weight.T + bias`, a row at a time: BLAS rounds a row differently in different batches."""
    return (rows[:, None, :] @ weight.T)[:, 0] + bias


class WordHead:
    """From an encoder's states to logits over its vocabulary."""

    def __init__(self, path: Path, epsilon: float) -> None:
        self._weights = load_file(path)
        self._epsilon = epsilon

    def logits(self, states: np.ndarray, ids: Sequence[int] | np.ndarray | None = None) -> np.ndarray:
        """[rows, hidden] to [rows, vocabulary], or to [rows, len(ids)]."""
        weights = self._weights
        chosen = slice(None) if ids is None else np.asarray(ids, dtype=np.intp)
        vocabulary = weights["vocabulary"][chosen]
        hidden = self._transform(states)
        # Float32 adds whole numbers below 2**24 exactly, in any order. Rounding each row to whole numbers,
        # at a length that keeps every partial sum below that, makes one fast matrix product exact.
        length = np.maximum(np.linalg.norm(hidden, axis=1, keepdims=True), 1e-6)
        stretch = 0.99 * 2**24 / weights["longest"] / length
        hidden = np.rint(hidden * stretch)
        logits = np.empty((len(hidden), len(vocabulary)), dtype=np.float32)
        for start in range(0, len(vocabulary), _BLOCK):
            block = slice(start, start + _BLOCK)
            np.matmul(hidden, vocabulary[block].astype(np.float32).T, out=logits[:, block])
        logits /= stretch
        logits /= weights["scale"][chosen]
        logits += weights["bias"][chosen]
        return logits

    def _transform(self, states: np.ndarray) -> np.ndarray:
        weights = self._weights
        hidden = linear(states, weights["dense.weight"], weights["dense.bias"])
        hidden *= (1 + erf(hidden * 0.5**0.5)) / 2  # GELU
        hidden -= hidden.mean(axis=1, keepdims=True)
        hidden /= np.sqrt(hidden.var(axis=1, keepdims=True) + self._epsilon)
        return hidden * weights["layer_norm.weight"] + weights["layer_norm.bias"]
