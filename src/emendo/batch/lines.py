"""Files of lines, gzipped or not, in pieces that keep every byte."""

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from emendo.batch.rows import LONGEST_ROW
from emendo.errors import InputError


class Piece(NamedTuple):
    """A line with its end or, if it is longer than a row may be, part of one."""

    line: int
    text: str  # bytes that are not UTF-8 stand as surrogates
    starts_line: bool
    position: int  # in the file as it is stored


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def pieces(path: Path) -> Iterator[Piece]:
    with path.open("rb", buffering=0) as stored:
        binary = gzip.GzipFile(fileobj=stored) if is_gzipped(path) else io.BufferedReader(stored)
        line, ended = 0, True
        with io.TextIOWrapper(binary, "utf-8", "surrogateescape", newline="") as file:
            try:
                while text := file.readline(LONGEST_ROW + 1):
                    line += ended
                    if line == 1 and "\0" in text[:10]:
                        raise InputError("not UTF-8 text; save the file as UTF-8", path)
                    yield Piece(line, text, ended, stored.tell())
                    ended = text[-1] in "\r\n"
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise InputError(f"damaged gzip file: {error}", path) from None


def encoded(text: str) -> bytes:
    """The bytes that `text` was read from."""
    return text.encode(errors="surrogateescape")
