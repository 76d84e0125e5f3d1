"""py3langid's identifier, mapped from the cache. Unpacking it takes half a second and 110 MB every time."""

import threading
from functools import cache
from pathlib import Path

import numpy as np
import py3langid
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from emendo.errors import ModelError
from emendo.models import cached

_ARRAYS = ("nb_ptc", "nb_pc", "nb_classes", "tk_nextmove", "tk_output", "tk_row")
_lock = threading.Lock()


def lead_over_english(text: str) -> float:
    """How much likelier the best language is than English, as a log probability."""
    with _lock:
        ranking = _identifier().rank(text)
    return float(ranking[0][1] - dict(ranking)["en"])


@cache
def _identifier() -> LanguageIdentifier:
    try:
        folder = cached(f"py3langid-{py3langid.__version__}", _unpack)
    except ModelError:  # a cache that cannot be written is no reason to stop
        return LanguageIdentifier.from_model_file(MODEL_FILE)
    weights, priors, languages, moves, outputs, rows = (
        np.load(folder / f"{name}.npy", mmap_mode="r") for name in _ARRAYS
    )
    return LanguageIdentifier(weights, priors, languages.tolist(), moves.data, outputs.data, tk_row=rows.data)


def _unpack(folder: Path) -> None:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    for name in _ARRAYS:
        np.save(folder / f"{name}.npy", getattr(identifier, name))
