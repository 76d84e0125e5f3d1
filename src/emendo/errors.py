"""The errors that Emendo raises on purpose. Each reads as one line."""

from os import PathLike


class EmendoError(Exception):
    """Something that the user can put right."""


class InputError(EmendoError, ValueError):
    """A file, text or option that cannot be used, with its place where it has one."""

    def __init__(self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None) -> None:
        super().__init__(cause, path, line)
        self.cause, self.path, self.line = cause, path, line

    def __str__(self) -> str:
        if self.path is None:
            return self.cause if self.line is None else f"line {self.line}: {self.cause}"
        return f"{self.path}: {self.cause}" if self.line is None else f"{self.path}:{self.line}: {self.cause}"


class ModelError(EmendoError):
    """A model that is missing, damaged or cannot be downloaded."""


class SystemFailure(EmendoError):
    """A system that crashed, timed out or gave an unusable answer."""

    def __init__(self, system: str, cause: str) -> None:
        super().__init__(system, cause)
        self.system, self.cause = system, cause

    def __str__(self) -> str:
        return f"system {self.system}: {self.cause}"
