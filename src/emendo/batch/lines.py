"""Files of lines, gzipped or not, in pieces that keep every byte."""

import gzip
import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from emendo.batch.rows import LONGEST_ROW
from emendo.errors import InputError
from emendo.files import is_gzipped, unpacking


class Piece(NamedTuple):
    """A line with its end or, if it is longer than a row may be, part of one."""

    line: int
    text: str  # bytes that are not UTF-8 stand as surrogates
    starts_line: bool
    position: int  # in the file as it is stored


def pieces(path: Path) -> Iterator[Piece]:
    with path.open("rb") as stored, unpacking(path):
        binary = gzip.GzipFile(fileobj=stored) if is_gzipped(path) else stored
        line, ended = 0, True
        with io.TextIOWrapper(binary, "utf-8", "surrogateescape", newline="") as file:
            while text := file.readline(LONGEST_ROW + 1):
                line += ended
                if line == 1 and "\0" in text[:10]:
                    raise InputError("not UTF-8 text; save the file as UTF-8", path)
                yield Piece(line, text, ended, stored.tell())
                ended = text[-1] in "\r\n"


def encoded(text: str) -> bytes:
    """The bytes that `text` was read from."""
    return text.encode(errors="surrogateescape")
