"""One thread that runs the system for all clients, a batch at a time.

Short requests are pooled into one batch. A long one gets a slice between two such batches,
so a short request waits for one slice at most, and a long one is never starved.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import NamedTuple

from emendo.edits import Proposal, Tokens
from emendo.errors import SystemFailure
from emendo.server.cache import Cache

Proposals = tuple[Proposal, ...]

SLICE = 400  # tokens of a long request that run at a time; a request with no more than this left is short
BATCH = 4096  # tokens of short requests after which a batch is full
LINGER = 0.03  # of a batch's running time
LONGEST_LINGER = 0.3  # seconds


class Answer(NamedTuple):
    proposals: Sequence[Proposals]  # one entry for each sentence
    failures: Sequence[SystemFailure] = ()  # of members whose part is missing


@dataclass(eq=False)
class _Job:
    sentences: Sequence[Tokens]
    found: dict[Tokens, Proposals]
    waiting: list[Tokens]
    failures: dict[str, SystemFailure] = field(default_factory=dict)
    future: Future[Answer] = field(default_factory=Future)

    def take(self) -> list[Tokens]:
        taken, tokens = [], 0
        while self.waiting and tokens < SLICE:
            taken.append(self.waiting.pop())
            tokens += len(taken[-1])
        return taken

    def settle(self, error: Exception | None = None) -> None:
        if not self.future.set_running_or_notify_cancel():
            return
        if error:
            self.future.set_exception(error)
        else:
            proposals = [self.found[sentence] for sentence in self.sentences]
            self.future.set_result(Answer(proposals, list(self.failures.values())))


_Share = tuple[_Job, list[Tokens]]


class Batcher:
    def __init__(self, propose: Callable[[Sequence[Tokens]], Answer], *, cache_size: int) -> None:
        self._propose = propose
        self.cache = Cache[Proposals](cache_size, lambda proposals: 1 + len(proposals) // 4)
        self._short: deque[_Job] = deque()
        self._long: deque[_Job] = deque()
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="emendo-batcher", daemon=True)
        self._thread.start()

    def submit(self, sentences: Sequence[Tokens]) -> Future[Answer]:
        """Cancelling the future drops whatever has not run yet."""
        found = self.cache.find(sentences)
        # By length, since an encoder runs only sentences of like length together.
        waiting = sorted(dict.fromkeys(sentence for sentence in sentences if sentence not in found), key=len)
        job = _Job(sentences, found, waiting)
        self._advance(job, self._short if sum(map(len, waiting)) <= SLICE else self._long)
        return job.future

    def close(self) -> None:
        """Drop the requests that wait, and give a batch in progress a moment to end."""
        with self._changed:
            self._closed = True
            for job in (*self._short, *self._long):
                job.future.cancel()
            self._changed.notify()
        self._thread.join(timeout=3)

    def _advance(self, job: _Job, queue: deque[_Job]) -> None:
        if not job.waiting:
            job.settle()
            return
        with self._changed:
            if self._closed:
                job.future.cancel()
            else:
                queue.append(job)
                self._changed.notify()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._short or self._long or self._closed)
                if self._closed:
                    return
            started, batch = time.monotonic(), self._next_batch(self._short, BATCH)
            self._serve(batch)
            if self._long:
                self._serve(self._next_batch(self._long, 1))
            elif len(batch) > 1:
                # Busy clients come straight back. Without a pause they would split into two groups that
                # take turns, and half-full batches find fewer sentences of like length.
                time.sleep(min(LINGER * (time.monotonic() - started), LONGEST_LINGER))

    def _next_batch(self, queue: deque[_Job], room: int) -> list[_Share]:
        batch = []
        with self._changed:
            while queue and room > 0:
                job = queue.popleft()
                if not job.future.cancelled():
                    batch.append((job, job.take()))
                    room -= sum(map(len, batch[-1][1]))
        return batch

    def _serve(self, batch: list[_Share]) -> None:
        """One client's text must not fail the others, so a batch that fails is run again one by one."""
        if not batch or (len(batch) > 1 and self._run(batch) is None):
            return
        errors: list[Exception] = []  # in a row; two that name a system mean that it is down
        for job, sentences in batch:
            if len(errors) >= 2 and isinstance(errors[-1], SystemFailure):
                job.settle(SystemFailure(errors[-1].system, "is failing"))  # its cause is another client's
            elif error := self._run([(job, sentences)]):
                errors.append(error)
                job.settle(error)
            else:
                errors.clear()

    def _run(self, batch: list[_Share]) -> Exception | None:
        wanted = dict.fromkeys(sentence for _, sentences in batch for sentence in sentences)
        found = self.cache.find(wanted)  # another request may have had them since
        new = [sentence for sentence in wanted if sentence not in found]
        try:
            proposals, failures = self._propose(new) if new else Answer([])
            answers = dict(zip(new, proposals, strict=True))
        except Exception as error:
            return error
        if not failures:
            self.cache.store(answers)
        elif len(batch) > 1:  # a cause may quote another client's text
            failures = [SystemFailure(failure.system, "is failing") for failure in failures]
        for job, sentences in batch:
            job.found |= {one: answers[one] if one in answers else found[one] for one in sentences}
            if any(sentence in answers for sentence in sentences):
                job.failures |= {failure.system: failure for failure in failures}
            self._advance(job, self._long)
        return None
