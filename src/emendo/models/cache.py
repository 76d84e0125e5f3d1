"""The user's cache. An entry that is absent, half built or damaged is built again before it is used."""

import errno
import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from emendo.errors import ModelError
from emendo.files import NO_ROOM
from emendo.models.receipts import is_intact, receipt_of, write_receipt

logger = logging.getLogger(__name__)

_UNWRITABLE = (*NO_ROOM, errno.EROFS)


def cache_dir() -> Path:
    """`EMENDO_CACHE`, or else the platform's usual place."""
    if chosen := os.environ.get("EMENDO_CACHE"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("emendo", appauthor=False)


def cached(name: str, build: Callable[[Path], object]) -> Path:
    """The cache's folder `name`. Unless it is intact, `build` is given an empty folder to fill."""

    def make(scratch: Path) -> Path:
        (scratch / "new").mkdir()
        build(scratch / "new")
        return scratch / "new"

    return ensure(cache_dir() / name, make)


def ensure(entry: Path, make: Callable[[Path], Path]) -> Path:
    """`entry`, a file or folder in the cache. If need be, one caller makes it while others wait.

    `make` is given a scratch folder, and returns what it has made there.
    """
    if is_intact(entry):  # no lock, so that a read-only cache works
        return entry
    scratch = _beside(entry, "partial")
    with _locked(entry):
        if is_intact(entry):
            return entry
        if is_damaged(entry):
            logger.warning("%s is damaged, and will be replaced", entry)
        try:
            shutil.rmtree(scratch, ignore_errors=True)  # left by a process that was killed
            scratch.mkdir()
            made = make(scratch)
            receipt_of(entry).unlink(missing_ok=True)
            if entry.exists():
                entry.rename(scratch / ".old")
            made.rename(entry)
            write_receipt(entry)
        except Exception as error:  # libraries report a full disk in errors of their own
            for cause in map(os.strerror, _UNWRITABLE):
                if cause in str(error):
                    raise _unwritable(cause) from error
            raise
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    return entry


def is_damaged(entry: Path) -> bool:
    """Whether `entry` was once whole, and has changed since."""
    return entry.exists() and receipt_of(entry).exists() and not is_intact(entry)


@contextmanager
def _locked(entry: Path) -> Iterator[None]:
    """The right to fill `entry`, held by one thread of one process. The system frees it if that dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(_beside(entry, "lock"))
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=2)
    except Timeout:
        logger.info("Waiting for another process to finish %s", entry)
        lock.acquire()
    except OSError as error:
        raise _unwritable(error.strerror) from error
    try:
        yield
    finally:
        lock.release()


def _unwritable(cause: str | None) -> ModelError:
    remedy = "set EMENDO_CACHE to a folder that has room and that you can write to"
    return ModelError(f"cannot write to the cache {cache_dir()} ({cause}); {remedy}")


def _beside(entry: Path, purpose: str) -> Path:
    """A hidden neighbour of `entry`, on the same file system."""
    return entry.with_name(f".{entry.name}.{purpose}")
