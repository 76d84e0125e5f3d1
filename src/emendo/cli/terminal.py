"""Standard output for the commands that correct text: UTF-8 bytes in a pipe, styled lines on a terminal."""

import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext

from rich.console import Console
from rich.text import Text

from emendo.progress import Advance, progress


class Terminal:
    def __init__(self) -> None:
        self._console = Console(soft_wrap=True, highlight=False)
        self.is_terminal = self._console.is_terminal
        self.has_colour = self._console.color_system is not None and not self._console.no_color

    def progress(
        self, sizes: Iterable[int | None], *, prints: bool
    ) -> AbstractContextManager[Advance | None]:
        """One bar for all the input, unless the command `prints` to the same screen while it runs."""
        if prints and self.is_terminal:
            return nullcontext()
        return progress("Checking", sum(size or 0 for size in sizes) or None)

    def write(self, data: bytes) -> None:
        """Write `data` exactly, whatever the platform's encoding and line ends."""
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()

    def show(self, *lines: Text) -> None:
        if not self.has_colour:
            self.write("".join(f"{line.plain}\n" for line in lines).encode(errors="surrogateescape"))
        elif lines:
            self._console.print(*lines, sep="\n")

    def ask(self, prompt: str) -> str | None:
        """The line that the user types, or None at the end of input."""
        self.write(prompt.encode())
        line = sys.stdin.readline()
        if not line or not sys.stdin.isatty():
            self.write(b"\n")
        return line.rstrip("\r\n") if line else None
