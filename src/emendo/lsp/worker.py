"""The thread that checks documents: the one last touched first, and only its newest version."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from emendo.errors import EmendoError
from emendo.lsp.buffers import Buffer
from emendo.lsp.review import Review
from emendo.lsp.settings import SettingsReader
from emendo.lsp.status import Status

if TYPE_CHECKING:
    from emendo.lsp.projects import Projects

logger = logging.getLogger(__name__)

LOOK_EVERY = 2.0  # seconds between looks at the dates of the settings files, while documents are open
_LONG = 5000  # characters still to check, from which progress is shown


@dataclass
class _Task:
    buffer: Buffer
    due: float
    steps: Iterator[Review] | None = None


class Worker:
    """Calls `publish` with each review of a document's current version."""

    def __init__(
        self, reader: SettingsReader, root: Path | None, status: Status, publish: Callable[[Review], None]
    ) -> None:
        self._reader, self._root, self._status, self._publish = reader, root, status, publish
        self._changed = threading.Condition()
        self._buffers: dict[str, Buffer] = {}  # by their URI, the one last touched at the end
        self._tasks: dict[str, _Task] = {}  # in the same order
        self._reviews: dict[str, Review] = {}
        self._closed = False
        self._projects: Projects | None = None
        self._thread = threading.Thread(target=self._work, name="emendo-lsp", daemon=True)
        self._thread.start()

    def buffer(self, uri: str) -> Buffer | None:
        return self._buffers.get(uri)

    def check(self, buffer: Buffer, *, after: float = 0) -> None:
        """Drop the work on earlier versions, and start on this one after some seconds."""
        with self._changed:
            self._buffers.pop(buffer.uri, None)
            self._tasks.pop(buffer.uri, None)
            self._buffers[buffer.uri] = buffer
            self._tasks[buffer.uri] = _Task(buffer, time.monotonic() + after)
            self._changed.notify_all()

    def forget(self, uri: str) -> None:
        with self._changed:
            for each in (self._buffers, self._tasks, self._reviews):
                each.pop(uri, None)

    def note_saved(self) -> None:
        """Some file has changed, which may be a setting or hold a project's words."""
        if self._projects:
            self._projects.note_saved()
        with self._changed:
            self._changed.notify_all()

    def review(self, uri: str, *, wait: float = 0, whole: bool = False) -> Review | None:
        """The current version's review, if it has one. To `wait` some seconds for it cuts the pause short."""

        def current() -> Review | None:
            review = self._reviews.get(uri)
            is_current = review and review.buffer is self._buffers.get(uri)
            return review if is_current and not (whole and uri in self._tasks) else None

        with self._changed:
            if wait and uri in self._tasks:
                self._tasks[uri] = task = self._tasks.pop(uri)
                task.due = 0
                self._changed.notify_all()
                self._changed.wait_for(current, wait)
            return current()

    def close(self) -> bool:
        """Release the systems. False if a step is still running, which nothing can interrupt."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join(timeout=0.5)
        if self._projects:
            self._projects.close()
        return not self._thread.is_alive()

    def _work(self) -> None:
        # Imported here, so that the editor's first requests need not wait for the numeric libraries.
        from emendo.lsp.projects import Projects
        from emendo.lsp.reviewing import reviews

        projects = self._projects = Projects(self._reader, self._root, self._status)
        while task := self._next_task(projects):
            task.steps = task.steps or reviews(task.buffer, projects, self._reviews.get(task.buffer.uri))
            try:
                review = next(task.steps)
            except Exception as error:
                review = Review(task.buffer, error=_described(error))
            self._report(task, review)
            if not self._tasks:
                try:
                    projects.tidy()
                except Exception as error:  # such as a download that fails
                    self._status.say_once(_described(error))

    def _next_task(self, projects: "Projects") -> _Task | None:
        with self._changed:
            while not self._closed:
                now = time.monotonic()
                if projects.forget_if_changed():
                    self._status.forget_messages()
                    self._tasks = {uri: _Task(buffer, now) for uri, buffer in self._buffers.items()}
                last = next(reversed(self._tasks.values()), None)
                if last and last.due <= now:
                    projects.open_characters = sum(len(each.text.content) for each in self._buffers.values())
                    return last
                # Nothing else is started during a pause, or the edit would have to wait for it.
                self._status.end()
                self._changed.wait(last.due - now if last else LOOK_EVERY if self._buffers else None)
        return None

    def _report(self, task: _Task, review: Review) -> None:
        uri = task.buffer.uri
        with self._changed:
            if self._tasks.get(uri) is not task or self._closed:
                return
            self._reviews[uri] = review.continuing(self._reviews.get(uri, Review(task.buffer)))
            if not review.unchecked:
                del self._tasks[uri]
            self._publish(self._reviews[uri])
            self._changed.notify_all()
        left = sum(end - start for start, end in review.unchecked)
        if left > _LONG:
            self._status.show(f"Checking: {1 - left / len(task.buffer.text.content):.0%}")


def _described(error: Exception) -> str:
    if not isinstance(error, EmendoError | OSError):
        logger.error("A check failed.", exc_info=error)
        return f"Emendo has a fault, which the server's log shows: {error!r}"
    return str(error)
