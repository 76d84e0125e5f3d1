"""Finding the documents in folders."""

import errno
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from pathspec import GitIgnoreSpec

from emendo.errors import InputError

Exclusion = tuple[Path, tuple[str, ...]]  # patterns as in .gitignore, and the folder that they start from

_PROSE = frozenset((".txt", ".text", ".md", ".markdown", ".mdown", ".mkd", ".tex", ".ltx", ".docx"))
# What has a document's extension or lies among documents, but is nobody's prose to correct.
_NOT_PROSE = (
    ".*", "~$*", "node_modules/", "site-packages/", "__pycache__/", "*.egg-info/", "*.dist-info/",
    "*requirements*.txt", "**/requirements/*.txt", "constraints*.txt", "CMakeLists.txt", "CMakeCache.txt",
    "robots.txt", "LICEN[CS]E*", "COPYING*",
)  # fmt: skip


def find_documents(paths: Iterable[Path], exclusions: Callable[[Path], Sequence[Exclusion]]) -> list[Path]:
    """The files among `paths`, and the documents in its folders, once each. `exclusions` gives a folder's.

    In a folder, hidden files and what `.gitignore` lists are left out too. Links to folders are not followed.
    """
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(os.strerror(errno.ENOENT), path)
        if path.is_dir():
            files: Iterable[Path] = _walk(
                path, [(_absolute(path), _NOT_PROSE), *_ignored_above(path)], exclusions
            )
        else:
            files = [] if _is_excluded(path, exclusions(_absolute(path).parent)) else [path]
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _walk(
    folder: Path, ignored: list[Exclusion], exclusions: Callable[[Path], Sequence[Exclusion]]
) -> Iterator[Path]:
    ignored = ignored + _gitignore(_absolute(folder))
    chosen = exclusions(_absolute(folder))
    for path in sorted(folder.iterdir()):
        is_folder = path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists()
        if not (is_folder or (path.suffix.lower() in _PROSE and path.is_file())):
            continue
        if not (_is_excluded(path, ignored, is_folder) or _is_excluded(path, chosen, is_folder)):
            yield from _walk(path, ignored, exclusions) if is_folder else [path]


def _is_excluded(path: Path, exclusions: Sequence[Exclusion], is_folder: bool = False) -> bool:
    """The last pattern that matches decides, so that `!name` takes a file back."""
    path = _absolute(path)
    for root, patterns in reversed(exclusions):
        if path.is_relative_to(root):
            match = compile_patterns(patterns).check_file(path.relative_to(root).as_posix() + "/" * is_folder)
            if match.include is not None:
                return match.include
    return False


def _ignored_above(folder: Path) -> list[Exclusion]:
    """The patterns of the repository around `folder`, unless they would hide that very folder."""
    here = _absolute(folder)
    top = next((parent for parent in (here, *here.parents) if (parent / ".git").exists()), here)
    above = [
        each for parent in reversed(here.parents) if parent.is_relative_to(top) for each in _gitignore(parent)
    ]
    return [] if _is_excluded(here, above, is_folder=True) else above


def _gitignore(folder: Path) -> list[Exclusion]:
    path = folder / ".gitignore"
    if not path.is_file():
        return []
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return [(folder, tuple(line for line in lines if _is_pattern(line)))]  # git skips a malformed line too


def _is_pattern(line: str) -> bool:
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


@lru_cache(maxsize=256)
def compile_patterns(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    for pattern in patterns:
        if not _is_pattern(pattern):
            raise InputError(f"cannot exclude {pattern!r}: it is not a pattern as .gitignore has them")
    return GitIgnoreSpec.from_lines(patterns)


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))  # links stay, since patterns name what the user sees
