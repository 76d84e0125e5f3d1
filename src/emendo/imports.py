"""Importing libraries that would load PyTorch, which takes seconds, merely because it is installed."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

# spaCy runs these plug-ins through PyTorch, and looks for it only once, as it is imported.
_NEED_TORCH = ("spacy_transformers", "spacy_curated_transformers", "spacy_experimental")


class _TorchHider(threading.local):
    """An import finder that fails `import torch` in the threads that have asked it to."""

    hiding = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if self.hiding and name == "torch":
            raise ModuleNotFoundError("No module named 'torch'", name=name)


_hider = _TorchHider()


@contextmanager
def without_torch() -> Iterator[None]:
    """Imports in this block and thread find no PyTorch, unless it is loaded already. Later ones do."""
    if _hider not in sys.meta_path:
        sys.meta_path.insert(0, _hider)
    before = _hider.hiding
    _hider.hiding = not any(find_spec(name) for name in _NEED_TORCH)
    try:
        yield
    finally:
        _hider.hiding = before
