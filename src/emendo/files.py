"""Reading UTF-8 text, and replacing files so that a failure leaves the old one whole."""

import errno
import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from emendo.errors import InputError

StrPath = str | os.PathLike[str]

_NOT_UTF8 = "not UTF-8 text; save the file as UTF-8"
_UNDECODED = re.compile("[\0\udc80-\udcff]")  # NUL, or a byte that `surrogateescape` let through


def decode(data: bytes, path: StrPath | None = None, *, first_line: int = 1) -> str:
    """`data` as text, with its BOM and line ends. `path` and `first_line` place the error."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        raise InputError(_NOT_UTF8, path, first_line + data.count(b"\n", 0, error.start)) from None


def read_text(path: StrPath, *, keep_bom: bool = False) -> str:
    """The whole file, with its own line ends."""
    with _reading(path):
        text = decode(Path(path).read_bytes(), path)
    return text if keep_bom else text.removeprefix("\ufeff")


def iter_lines(path: StrPath) -> Iterator[str]:
    """Each line without its end (LF, CRLF or CR) or a BOM, read as it is asked for."""
    with _reading(path), Path(path).open(encoding="utf-8", errors="surrogateescape") as file:
        for number, line in enumerate(file, 1):
            if _UNDECODED.search(line):
                raise InputError(_NOT_UTF8, path, number)
            yield line.removesuffix("\n").removeprefix("\ufeff")  # joined files have BOMs past line 1


def read_lines(path: StrPath) -> list[str]:
    """Every line, as `iter_lines` gives them."""
    return list(iter_lines(path))


@contextmanager
def atomic_write(path: StrPath) -> Iterator[BinaryIO]:
    """A binary file that replaces `path` when the block ends without an error.

    Permissions and symbolic links are kept. A device or pipe is written directly.
    """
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
            _inherit(old, temporary)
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


def write_text(path: StrPath, text: str) -> None:
    """Replace `path` with `text`, in UTF-8 and with the line ends that it has."""
    with atomic_write(path) as file:
        file.write(text.encode())


def _inherit(old: os.stat_result, path: Path) -> None:
    if hasattr(os, "chown"):
        for owner in (old.st_uid, -1):  # only root may give a file away; others can keep its group
            try:
                os.chown(path, owner, old.st_gid)
                break
            except OSError:
                continue
    path.chmod(stat.S_IMODE(old.st_mode))


@contextmanager
def _reading(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error
