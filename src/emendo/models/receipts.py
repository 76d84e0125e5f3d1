"""A receipt beside each cache entry lists its files, so that damage shows before the entry is used."""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path

from emendo.files import write_text

_BLOCK = 1 << 20  # bytes


def receipt_of(entry: Path) -> Path:
    return entry.with_name(f"{entry.name}.receipt")  # not hidden, or `cp cache/*` would leave it behind


def write_receipt(entry: Path) -> None:
    """Note the size, time and checksum of a file, or of each in a folder."""
    listed = {}
    for file in filter(Path.is_file, (entry, *entry.rglob("*"))):
        with suppress(OSError), file.open("rb+") as opened:  # a linked file may be read-only
            os.fsync(opened.fileno())  # or a power cut could leave zeros of the right size and time
        status = file.stat()
        listed[file.relative_to(entry).as_posix()] = [status.st_size, status.st_mtime_ns, _checksum(file)]
    write_text(receipt_of(entry), json.dumps(listed))


def is_intact(entry: Path) -> bool:
    """Whether `entry` matches its receipt. Only a file whose time has changed, as a copy's has, is read."""
    try:
        listed, touched = json.loads(receipt_of(entry).read_bytes()), False
        for name, (size, modified, checksum) in listed.items():
            status = (entry / name).stat()
            if status.st_size != size:
                return False
            if status.st_mtime_ns != modified:
                if _checksum(entry / name) != checksum:
                    return False
                listed[name][1], touched = status.st_mtime_ns, True
    except (OSError, ValueError, TypeError, AttributeError):
        return False
    if touched:
        with suppress(OSError):  # the cache may be read-only
            write_text(receipt_of(entry), json.dumps(listed))
    return entry.exists()


def _checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as opened:
        while block := opened.read(_BLOCK):
            checksum = zlib.crc32(block, checksum)
    return checksum
