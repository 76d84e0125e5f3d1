"""Reading UTF-8 text, and replacing files so that a failure leaves the old one whole."""

import errno
import gzip
import os
import re
import secrets
import shutil
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from emendo.errors import InputError

StrPath = str | os.PathLike[str]

MAX_FILE = 500_000_000  # bytes of a file that is read whole
MAX_LINE = 1_000_000  # characters
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_BLOCK = 1 << 20  # bytes
_NOT_UTF8 = "not UTF-8 text; save the file as UTF-8"
_UNDECODED = re.compile("[\0\udc80-\udcff]")  # NUL, or a byte that `surrogateescape` let through


def decode(data: bytes, path: StrPath | None = None, *, first_line: int = 1) -> str:
    """`data` as text, with its BOM and line ends. `path` and `first_line` place the error."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        raise InputError(_NOT_UTF8, path, first_line + data.count(b"\n", 0, error.start)) from None


def read_bounded(file: BinaryIO, limit: int, path: StrPath | None = None) -> bytes:
    """All that is left of `file`, unless that is over `limit` bytes."""
    data = bytearray()
    while len(data) <= limit and (block := file.read(_BLOCK)):
        data += block
    if len(data) > limit:
        raise _too_large(limit, path)
    return bytes(data)


def read_text(path: StrPath, *, limit: int = MAX_FILE) -> str:
    """The whole file, of at most `limit` bytes, with its own line ends and no BOM."""
    with _reading(path), Path(path).open("rb") as file:
        if os.fstat(file.fileno()).st_size > limit:
            raise _too_large(limit, path)
        return decode(read_bounded(file, limit, path), path).removeprefix("\ufeff")


def iter_lines(path: StrPath) -> Iterator[str]:
    """Each line without its end (LF, CRLF or CR) or a BOM, read as it is asked for."""
    with _reading(path), Path(path).open(encoding="utf-8", errors="surrogateescape") as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), 1):
            if _UNDECODED.search(line):
                raise InputError(_NOT_UTF8, path, number)
            if len(line) > MAX_LINE and line[-1] != "\n":
                raise InputError(f"the line is over the limit of {MAX_LINE:,} characters", path, number)
            yield line.removesuffix("\n").removeprefix("\ufeff")  # joined files have BOMs past line 1


def read_lines(path: StrPath) -> list[str]:
    """Every line, as `iter_lines` gives them."""
    return list(iter_lines(path))


def is_gzipped(path: StrPath) -> bool:
    return Path(path).suffix.lower() == ".gz"


@contextmanager
def unpacking(path: StrPath) -> Iterator[None]:
    """Around the reading of a gzip file, so that damage to it is an `InputError`."""
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"not a whole gzip file: {error}", path) from error


@contextmanager
def atomic_write(path: StrPath) -> Iterator[BinaryIO]:
    """A binary file that replaces `path` when the block ends without an error.

    Permissions and symbolic links are kept. A device or pipe is written directly.
    """
    try:
        with _replacing(path) as file:
            yield file
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # a failed write names no file


def write_text(path: StrPath, text: str) -> None:
    """Replace `path` with `text`, in UTF-8 and with the line ends that it has."""
    with atomic_write(path) as file:
        file.write(text.encode())


@contextmanager
def _replacing(path: StrPath) -> Iterator[BinaryIO]:
    try:
        old = Path(path).stat()
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        with Path(path).open("wb") as file:
            yield file
        return
    if old and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))

    target = Path(path).resolve()
    temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    try:
        file = open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old:
            _inherit(old, target, temporary)
        if old and old.st_nlink > 1:  # a rename would part it from its other hard links
            try:
                shutil.copyfile(temporary, target)
            except BaseException:
                temporary.replace(target)  # better parted than half written
                raise
        else:
            temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _inherit(old: os.stat_result, model: Path, path: Path) -> None:
    if hasattr(os, "chown"):
        for owner in (old.st_uid, -1):  # only root may give a file away; others can keep its group
            with suppress(OSError):
                os.chown(path, owner, old.st_gid)
                break
    with suppress(OSError):  # some file systems keep no permissions
        shutil.copystat(model, path)  # on Linux, with access lists and other extended attributes
        os.utime(path)


def _too_large(limit: int, path: StrPath | None) -> InputError:
    return InputError(f"is over the limit of {limit / 1e6:,g} MB", path)


@contextmanager
def _reading(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error
