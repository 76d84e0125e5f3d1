"""A Python function as a system."""

import os
from collections.abc import Callable, Iterable

from emendo.errors import SystemFailure
from emendo.systems.outside.textual import Record, TextSystem


class Function(TextSystem):
    """Calls `correct` with a list of sentences, and takes from it one corrected sentence for each.

    Say `remote=True` if it mostly waits, and a combination will run it beside its other members.
    """

    def __init__(
        self,
        correct: Callable[[list[str]], Iterable[str]],
        *,
        name: str | None = None,
        remote: bool = False,
        batch: int = 256,
        tokenized: bool = False,
        resume: str | os.PathLike[str] | None = None,
    ) -> None:
        name = name or getattr(correct, "__name__", type(correct).__name__).strip("<>")
        super().__init__(name, settings=[name], resume=resume, tokenized=tokenized)
        self.remote = remote
        self._correct = correct
        self._batch = batch

    def ask(self, texts: list[str], record: Record) -> None:
        for start in range(0, len(texts), self._batch):
            batch = texts[start : start + self._batch]
            for text, answer in zip(batch, self._call(batch), strict=True):
                record(text, answer)

    def _call(self, texts: list[str]) -> list[str]:
        try:
            result = self._correct(list(texts))
            answers = list(result) if isinstance(result, Iterable) and not isinstance(result, str) else None
        except Exception as error:
            raise SystemFailure(self.name, f"raised {type(error).__name__}: {error}") from error
        if answers is None or not all(isinstance(answer, str) for answer in answers):
            raise SystemFailure(self.name, "must take a list of sentences and return a list of strings")
        if len(answers) != len(texts):
            raise SystemFailure(self.name, f"answered {len(answers)} of {len(texts)} sentences")
        return answers
