"""From what a user calls a system to the system itself."""

import logging
import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from emendo.errors import InputError
from emendo.shipped import BUILT_IN, built_in_path
from emendo.storage import MANIFEST, holds_model, kind_of
from emendo.systems import outside
from emendo.systems.base import System

logger = logging.getLogger(__name__)

Spec = str | os.PathLike[str] | System | Callable[[list[str]], Iterable[str]]

# What opens each kind of saved system. Each package owns its format, and is imported only when it is needed.
_OPEN_COMBINATION = "emendo.combine.opening:open_combination"
_MODEL_CLASSES = {  # by the kind in a folder's manifest
    "speller": "emendo.systems.speller:Speller",
    "mlm": "emendo.systems.mlm:MaskedLM",
    "tagger": "emendo.systems.tagger:Tagger",
    "rnn": "emendo.translation.rnn:Rnn",
    "smt": "emendo.translation.smt:PhraseBased",
    "transformer": "emendo.translation.transformer:Transformer",
}


def open_system(spec: Spec, *, bind: Mapping[str, Spec] | None = None, threads: int | None = None) -> System:
    """The system that `spec` names, which the caller closes.

    A spec is a name in `bind`, a built-in name, `KIND:TARGET` for an outside system, a model's folder,
    a combination file, or a function from a list of sentences to their corrections.
    """
    bind = dict(bind or {})
    if isinstance(spec, System):
        return spec
    if callable(spec):
        from emendo.systems.outside.function import Function

        return Function(spec)
    if isinstance(spec, str):
        if spec in bind:  # each binding is used once, so that a cycle of them ends
            return open_system(bind.pop(spec), bind=bind, threads=threads)
        if spec in BUILT_IN:
            return _open_built_in(spec, bind, threads)
        if outside.is_outside(spec):
            return outside.open_outside(spec, threads=threads)
    path = Path(spec).expanduser()
    if not os.fspath(spec) or not os.path.exists(path):  # noqa: PTH110  (Path.exists raises on long names)
        raise InputError(
            f"no system is called {os.fspath(spec)!r}: give one of {', '.join(BUILT_IN)}, a model's folder, "
            "a combination file, languagetool:URL, hf:MODEL, openai:URL#MODEL or cmd:COMMAND"
        )
    return _open_saved(path, bind, threads)


def is_outside(spec: str) -> bool:
    """Whether opening `spec` may run others' code or contact an address. Shared settings may not name one."""
    return outside.is_outside(spec)


def _open_built_in(name: str, bind: dict[str, Spec], threads: int | None) -> System:
    if Path(name, MANIFEST).is_file():
        logger.info("%s is the built-in system; write ./%s for the folder of that name", name, name)
    system = _open_saved(built_in_path(name), bind, threads)
    system.name = name
    return system


def _open_saved(path: Path, bind: dict[str, Spec], threads: int | None) -> System:
    if path.is_dir():
        return _open_model(path, threads)
    open_member = partial(open_system, bind=bind, threads=threads)
    return resolve_name(_OPEN_COMBINATION)(path, bind.keys(), open_member)


def _open_model(folder: Path, threads: int | None) -> System:
    if (folder / "config.json").exists() and not holds_model(folder):
        raise InputError(f"looks like a Hugging Face checkpoint: write hf:{folder}", folder)
    kind = kind_of(folder)
    if kind not in _MODEL_CLASSES:
        raise InputError(f"holds a model of kind {kind!r}, which this version of Emendo cannot run", folder)
    return resolve_name(_MODEL_CLASSES[kind]).load(folder, threads=threads)
