"""Annotating batches on several cores.

Workers are plain subprocesses that run this module. `multiprocessing` would run the user's script again in
each of them, unless it had a main guard.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue

from emendo.edits import Edit, Tokens
from emendo.models import spacy_model

logger = logging.getLogger(__name__)

Pairs = list[tuple[Tokens, Tokens]]
Edits = list[tuple[Edit, ...]]


def annotate_batches(batches: Iterable[Pairs], *, processes: int) -> Generator[Edits, None, None]:
    """Each batch's edits, in order, from this process and `processes - 1` others. It reads little ahead."""
    if processes <= 1 or getattr(sys, "frozen", False):  # a frozen program's executable is not Python
        yield from map(_annotate_here, batches)
        return
    spacy_model()  # any download happens here, in the user's sight
    idle: SimpleQueue[Callable[[Pairs], Edits]] = SimpleQueue()
    here = ThreadPoolExecutor(1)  # always the same thread, since each keeps the memory that it has used
    idle.put(lambda pairs: here.submit(_annotate_here, pairs).result())

    def run(batch: Pairs) -> Edits:
        annotate = idle.get()
        try:
            return annotate(batch)
        finally:
            idle.put(annotate)

    workers: list[_Worker] = []
    pending: deque[Future[Edits]] = deque()
    threads = ThreadPoolExecutor(processes)
    try:
        with suppress(OSError):  # carry on with as many as will start
            for _ in range(processes - 1):
                workers.append(_Worker())
                idle.put(workers[-1].annotate)
        for batch in batches:
            pending.append(threads.submit(run, batch))
            if len(pending) > 3 * processes:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        here.shutdown(wait=False)
        for worker in workers:
            worker.close()


def _annotate_here(pairs: Pairs) -> Edits:
    if not pairs:
        return []
    from emendo.annotation.annotator import annotate_pairs

    return annotate_pairs(pairs)


class _Worker:
    def __init__(self) -> None:
        self._closed = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={
                **os.environ,
                "PYTHONPATH": os.pathsep.join(map(str, sys.path)),
                "OPENBLAS_NUM_THREADS": "1",
            },
        )

    def annotate(self, pairs: Pairs) -> Edits:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        try:
            pickle.dump(pairs, requests)
            requests.flush()
            return pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            if self._closed:
                raise
            logger.debug("An annotation worker has died; its batch is done in this process")
            self._process.kill()
            return _annotate_here(pairs)  # which raises, if the batch was the cause

    def close(self) -> None:
        self._closed = True
        self._process.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)  # closes the pipes
        self._process.wait()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError):  # the parent has gone
        while True:
            pickle.dump(_annotate_here(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()
