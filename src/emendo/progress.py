"""Progress bars on standard error, for long runs of the command line only."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_PATIENCE = 1.0  # seconds of work before a bar appears

_enabled = False
_lock = threading.Lock()
_display: "Progress | None" = None  # one for all bars, since a terminal has one cursor


class Advance(Protocol):
    def __call__(self, n: float = 1) -> None: ...


def enable(on: bool = True) -> None:
    """Allow bars in this process. They still appear only on a terminal."""
    global _enabled
    _enabled = on


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Advance]:
    """Gives `advance(n=1)`, which any thread may call. The bar is wiped when the block ends."""
    if not (_enabled and sys.stderr.isatty()):
        yield lambda n=1: None
        return
    due = time.monotonic() + _PATIENCE
    done = 0.0
    task: TaskID | None = None

    def advance(n: float = 1) -> None:
        nonlocal done, task
        with _lock:
            done += n
            if task is not None:
                _shown().update(task, completed=done)
            elif time.monotonic() >= due and done != total:
                task = _shown().add_task(description, total=total, completed=int(done))

    try:
        yield advance
    finally:
        with _lock:
            due = float("inf")
            if task is not None:
                _remove(task)
                task = None


def _shown() -> "Progress":
    global _display
    if _display is None:
        from rich import progress as bars
        from rich.console import Console

        _display = bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(text_format_no_percentage="{task.completed:,.0f}"),
            bars.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        _display.start()
    return _display


def _remove(task: "TaskID") -> None:
    global _display
    display = _shown()
    display.remove_task(task)
    if not display.tasks:
        display.stop()
        _display = None
