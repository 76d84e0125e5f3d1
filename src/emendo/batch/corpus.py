"""Which files a corpus has, their formats, and where their corrections go."""

import logging
from pathlib import Path

from emendo.batch.jsonl import JsonLinesFile
from emendo.batch.rows import CorpusFile
from emendo.batch.text import TextFile
from emendo.documents import kind_of
from emendo.errors import InputError
from emendo.files import is_gzipped

logger = logging.getLogger(__name__)

DEFAULT_COLUMN = "text"
_FORMATS = {
    ".txt": "text",
    ".jsonl": "JSONL",
    ".ndjson": "JSONL",
    ".json": "JSONL",
    ".parquet": "Parquet",
    ".pq": "Parquet",
}


def open_corpus(source: Path, target: Path, *, column: str | None) -> dict[Path, CorpusFile]:
    """The files of `source`, a file or a folder, by where each one's correction goes."""
    source.stat()
    if not (source.is_file() or source.is_dir()):
        raise InputError("is read twice, so it must be a file or a folder", source)
    if target.resolve().is_relative_to(source.resolve()) or source.resolve().is_relative_to(target.resolve()):
        raise InputError("is the input, or overlaps it; write somewhere else", target)
    if not target.parent.is_dir():
        raise InputError("its folder does not exist", target)
    if target.exists() and not (target.is_dir() if source.is_dir() else target.is_file()):
        raise InputError(f"must be a {'folder' if source.is_dir() else 'file'}, as the input is", target)
    if source.is_dir():
        return {target / path.relative_to(source): _open(path, column) for path in _members(source, column)}
    file, found = _open(source, column), _format(source) or "text"
    if _format(target) not in (None, found) or (found == "Parquet" and is_gzipped(target)):
        raise InputError(f"would hold {found}, as the input does; give it the same extension", target)
    if target.exists() and target.samefile(source):
        raise InputError("is the input; write somewhere else", target)
    return {target: file}


def _members(folder: Path, column: str | None) -> list[Path]:
    """Tables, or else text files. Names such as `_SUCCESS` and `.cache` are the notes of other tools."""
    paths = sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(part[0] in "._" for part in path.relative_to(folder).parts)
    )
    tables = [path for path in paths if _format(path) == "Parquet"] or [
        path for path in paths if _format(path) == "JSONL"
    ]
    members = tables if tables or column else [path for path in paths if _format(path) == "text"]
    if not members:
        raise InputError(f"holds no {'' if column else '.txt, '}.jsonl or .parquet file", folder)
    if others := sorted(set(paths) - set(members)):
        logger.info("Leaving out files of other kinds: %d, such as %s", len(others), others[0])
    return members


def _format(path: Path) -> str | None:
    return _FORMATS.get(_unzipped(path).suffix.lower())


def _unzipped(path: Path) -> Path:
    return path.with_suffix("") if is_gzipped(path) else path


def _open(path: Path, column: str | None) -> CorpusFile:
    if _format(path) == "JSONL":
        return JsonLinesFile(path, column or DEFAULT_COLUMN)
    if _format(path) == "Parquet":
        from emendo.batch.parquet import ParquetFile

        return ParquetFile(path, column or DEFAULT_COLUMN)
    try:
        kind = kind_of(_unzipped(path))
    except InputError:
        raise InputError("is not plain text, JSONL or Parquet", path) from None
    if kind != "text":
        raise InputError("is a document, which `emendo correct` takes", path)
    if column:
        raise InputError("is read as plain text, which has no columns; name a table .jsonl or .parquet", path)
    return TextFile(path)
