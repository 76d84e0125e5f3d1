"""The user's cache. An entry is either whole or absent, whatever stops the process that builds it."""

import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from emendo.errors import ModelError

logger = logging.getLogger(__name__)


def cache_dir() -> Path:
    """`EMENDO_CACHE`, or else the platform's usual place."""
    if chosen := os.environ.get("EMENDO_CACHE"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("emendo", appauthor=False)


def cached(name: str, build: Callable[[Path], object]) -> Path:
    """The cache's folder `name`. If it is absent, one caller runs `build` on an empty folder; others wait."""
    folder = cache_dir() / name
    if folder.is_dir():  # no lock, so that a read-only cache works
        return folder
    with locked(folder):
        if not folder.is_dir():
            staging = beside(folder, "partial")
            shutil.rmtree(staging, ignore_errors=True)  # left by a process that was killed
            staging.mkdir()
            try:
                build(staging)
                staging.rename(folder)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    return folder


@contextmanager
def locked(entry: Path) -> Iterator[None]:
    """The right to fill `entry`, held by one thread of one process. The system frees it if that dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(beside(entry, "lock"))
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=2)
    except Timeout:
        logger.info("Waiting for another process to finish %s", entry)
        lock.acquire()
    except OSError as error:
        cause = f"cannot write to the cache {cache_dir()} ({error.strerror})"
        raise ModelError(f"{cause}; set EMENDO_CACHE to a folder that you can write to") from error
    try:
        yield
    finally:
        lock.release()


def beside(entry: Path, purpose: str) -> Path:
    """A hidden neighbour of `entry`, on the same file system."""
    return entry.with_name(f".{entry.name}.{purpose}")
