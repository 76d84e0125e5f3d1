"""Answers kept in a file as they arrive, so that a stopped run need not ask again."""

import hashlib
import json
import os
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from emendo.errors import InputError

_FORMAT = "emendo-answers"
_VERSION = 1


class Journal:
    """JSON Lines: a header, then `[key, answer]`. A key is a hash of the settings and the text."""

    def __init__(self, path: str | os.PathLike[str], settings: Sequence[object]) -> None:
        self._path = Path(path).expanduser()
        self._settings = list(settings)
        self._answers: dict[str, str] = {}
        self._lock = threading.Lock()
        if self._path.exists() and self._path.stat().st_size:
            self._read()
        else:
            self._append(json.dumps({"format": _FORMAT, "version": _VERSION}) + "\n")

    def known(self, texts: Iterable[str]) -> dict[str, str]:
        """The answers that were kept for any of `texts`."""
        return {text: self._answers[key] for text in texts if (key := self._key(text)) in self._answers}

    def add(self, text: str, answer: str) -> None:
        key = self._key(text)
        self._answers[key] = answer
        self._append(json.dumps([key, answer]) + "\n")

    def _key(self, text: str) -> str:
        return hashlib.sha256(json.dumps([*self._settings, text]).encode()).hexdigest()[:32]

    def _read(self) -> None:
        with self._path.open("rb") as file:
            line = file.readline(1000)
            try:
                header = json.loads(line)
                version = int(header["version"]) if header["format"] == _FORMAT else None
            except (ValueError, KeyError, TypeError):
                version = None
            if version is None:
                raise InputError("not a file of saved answers; give resume= a new name", self._path)
            if version > _VERSION:
                raise InputError(
                    f"saved by a newer Emendo (format {version}); upgrade to read it", self._path
                )
            for line in file:
                with suppress(ValueError, TypeError):  # a line torn by a crash is asked about again
                    key, answer = json.loads(line)
                    if isinstance(answer, str):
                        self._answers[key] = answer
        if not line.endswith(b"\n"):
            self._append("\n")

    def _append(self, line: str) -> None:
        # The file holds the user's text, so only they may read it.
        with (
            self._lock,
            open(self._path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file,
        ):
            file.write(line.encode())
