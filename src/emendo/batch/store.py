"""Finished shards, kept in a folder beside the output until the output is whole."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from emendo.batch.worker import Outcome
from emendo.errors import InputError
from emendo.storage import load_json, save_json
from emendo.text import Patch

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Store:
    """Holds each shard's outcome under its key."""

    folder: Path

    def save(self, key: str, outcome: Outcome) -> None:
        patches = [[(patch.start, patch.end, patch.replacement) for patch in row] for row in outcome.patches]
        body = {"patches": patches, "failures": outcome.failures}
        save_json(self._file(key), "shard", FORMAT_VERSION, body, compact=True)

    def load(self, key: str) -> Outcome:
        body = load_json(self._file(key), "shard", FORMAT_VERSION)
        return Outcome([[Patch(*patch) for patch in row] for row in body["patches"]], body["failures"])

    def has(self, key: str) -> bool:
        """Whether the shard is done. A damaged one is not, nor one that the system failed on."""
        try:
            return not self.load(key).failures
        except (InputError, KeyError, TypeError):
            return False

    def _file(self, key: str) -> Path:
        return self.folder / f"{key}.shard.json"


@contextmanager
def open_store(target: Path) -> Iterator[Store]:
    """The store of the one run that may write `target`. It is removed unless that run stops early."""
    target = target.resolve()
    folder = target.with_name(f"{target.name}.shards")
    folder.mkdir(mode=0o700, exist_ok=True)  # patches quote the corpus
    try:
        held = FileLock(folder / "lock").acquire(timeout=0)
    except Timeout:
        raise InputError("another `emendo batch` is writing it", target) from None
    try:
        with held:
            yield Store(folder)
            for path in (*folder.glob("*.shard.json"), *folder.glob(".*.tmp")):
                path.unlink()
    finally:
        if any(folder.glob("*.shard.json")):
            logger.info("Finished shards are kept in %s; the same command goes on from there", folder)
        else:
            with suppress(OSError):
                (folder / "lock").unlink(missing_ok=True)
                folder.rmdir()
