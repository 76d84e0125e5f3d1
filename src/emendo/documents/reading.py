"""Documents from files, streams and strings."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from emendo.documents import plain
from emendo.documents.document import Document
from emendo.documents.kinds import KINDS, kind_of
from emendo.errors import InputError
from emendo.files import StrPath, decode

MAX_BYTES = {"markdown": 10_000_000, "latex": 10_000_000, "docx": 200_000_000}  # these are read whole
MAX_MARKS = {"markdown": 500_000, "latex": 2_000_000}  # with line ends; Markdown's take up to 3 KB each

_UNFINISHED_CHARACTER = re.compile(rb"[\xc0-\xff][\x80-\xbf]{0,2}\Z")
_MARK = re.compile(r"\r\n?|[\n\\`*_\[<>|~$&%{}]|[-+.)](?=\s)|--|''")
_SURROGATE = re.compile("[\ud800-\udfff]")


def parse(text: str, kind: str = "text", *, macros: Mapping[str, str] | None = None) -> Document:
    """One document from a string. `macros` gives a writer's own LaTeX macros as prose, word or ignore."""
    if kind == "text":
        return plain.parse(text)
    _check_kind(kind)
    if kind == "docx":
        raise InputError("a .docx is not text; give its path or an open binary file")
    _check_size(len(text), kind)
    if _SURROGATE.search(text):
        raise InputError("the text holds half of a surrogate pair")
    most = MAX_MARKS[kind]
    if len(text) > most and any(islice(_MARK.finditer(text), most, None)):
        raise InputError(f"has over {most:,} lines and marks of markup; split it into parts")
    if kind == "markdown":
        from emendo.documents import markdown

        return markdown.parse(text)
    from emendo.documents import latex

    return latex.parse(text, macros or {})


def read(
    source: StrPath | BinaryIO,
    kind: str | None = None,
    *,
    name: StrPath | None = None,
    macros: Mapping[str, str] | None = None,
) -> Iterator[Document]:
    """A file as one document or, if it is long plain text, several. `name` labels a stream in errors."""
    if isinstance(source, str | os.PathLike):
        name, kind = name or source, kind or kind_of(source)
    kind = kind or "text"
    _check_kind(kind)
    try:
        with (
            Path(source).open("rb") if isinstance(source, str | os.PathLike) else nullcontext(source) as file
        ):
            if kind == "text":
                yield from plain.stream(_pieces(file))
                return
            data = file.read(MAX_BYTES[kind] + 1)
        _check_size(len(data), kind)
        if kind == "docx":
            from emendo.documents import docx

            yield docx.parse(data)
        else:
            yield parse(_decoded(data, 1), kind, macros=macros)
    except InputError as error:
        raise InputError(error.cause, name, error.line) from error.__cause__
    except OSError as error:
        raise InputError(error.strerror or str(error), name) from error


def _pieces(file: BinaryIO) -> Iterator[str]:
    line, held = 1, b""
    while block := file.read(plain.CHUNK):
        if line == 1 and block.startswith(b"%PDF-"):
            raise InputError("is a PDF file, not text")
        data = held + block
        unfinished = _UNFINISHED_CHARACTER.search(data, max(len(data) - 3, 0))
        cut = unfinished.start() if unfinished else len(data)
        yield _decoded(data[:cut], line)
        line, held = line + block.count(b"\n"), data[cut:]
    yield _decoded(held, line)


def _decoded(data: bytes, first_line: int) -> str:
    text = decode(data, first_line=first_line)
    if "\0" in text:
        line = first_line + text.count("\n", 0, text.index("\0"))
        raise InputError("has a NUL byte, so it is not UTF-8 text", line=line)
    return text


def _check_kind(kind: str) -> None:
    if kind not in KINDS:
        raise InputError(f"unknown kind of document {kind!r}; choose from {', '.join(KINDS)}")


def _check_size(size: int, kind: str) -> None:
    if size > MAX_BYTES[kind]:
        raise InputError(
            f"is over the limit of {MAX_BYTES[kind] // 10**6} MB for {kind}; split it into parts"
        )
