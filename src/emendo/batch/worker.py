"""What runs on a worker: one corrector for the whole process, and a shard at a time through it."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from emendo.batch.job import Job
from emendo.batch.rows import Row
from emendo.corrector import Corrector, Draft
from emendo.corrector.pipeline import BATCH
from emendo.edits import Proposal, Tokens
from emendo.errors import EmendoError, InputError, ModelError
from emendo.text import Patch

_PROBE = ("The", "ferry", "leaves", "at", "noon", ".")
_MOST_FAILURES = 20  # in one shard; past that, the system is at fault


class Outcome(NamedTuple):
    patches: list[Sequence[Patch]]  # for each row
    failures: list[tuple[int, str]]  # the line or row of what was left uncorrected, and why


class _Resident:
    """The corrector that this process holds, for the job that last asked for one."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._open: tuple[str, Corrector] | None = None

    def corrector(self, job: Job, fingerprint: str) -> Corrector:
        if self._open is None or self._open[0] != fingerprint:
            from distributed import get_worker

            self.close()
            if job.fingerprint() != fingerprint:
                raise ModelError("the workers' versions of Emendo, or their models, differ or have changed")
            threads = job.options.get("threads") or get_worker().state.nthreads
            self._open = fingerprint, Corrector(**{**job.options, "threads": threads})
        return self._open[1]

    def close(self) -> None:
        held, self._open = self._open, None
        if held:
            held[1].close()


_resident = _Resident()


def release() -> None:
    """Free this worker's model, unless it is at work."""
    if _resident.lock.acquire(blocking=False):
        try:
            _resident.close()
        finally:
            _resident.lock.release()


@dataclass(frozen=True, repr=False)  # Dask logs the task that fails
class Task:
    """Corrects one shard when it is called."""

    job: Job
    fingerprint: str
    rows: Sequence[Row]

    def __call__(self) -> Outcome:
        with _resident.lock:
            failures: list[tuple[int, str]] = []
            drafts = [self._read(row, failures) for row in self.rows]
            sentences = list(dict.fromkeys(sentence for draft in drafts for sentence in draft.sentences))
            proposals: dict[Tokens, Sequence[Proposal]] = {}
            failed: dict[Tokens, str] = {}
            for start in range(0, len(sentences), BATCH):
                proposals |= self._propose(sentences[start : start + BATCH], failed)
            patches: list[Sequence[Patch]] = []
            for row, draft in zip(self.rows, drafts, strict=True):
                own = [proposals.get(sentence, ()) for sentence in draft.sentences]
                patches.append(self._corrector().finish(draft, own).patches)
                failures += [
                    (_line(row, draft, index), failed[sentence])
                    for index, sentence in enumerate(draft.sentences)
                    if sentence in failed
                ]
            return Outcome(patches, failures)

    def _corrector(self) -> Corrector:
        return _resident.corrector(self.job, self.fingerprint)

    def _read(self, row: Row, failures: list[tuple[int, str]]) -> Draft:
        if not isinstance(row.content, str):
            return Draft(row.content)
        corrector = self._corrector()
        try:
            return corrector.read(row.content, input_format=self.job.input_format)
        except InputError as error:
            failures.append((row.number, error.cause))
            return corrector.read("")

    def _propose(
        self, sentences: list[Tokens], failed: dict[Tokens, str]
    ) -> dict[Tokens, Sequence[Proposal]]:
        """Halves a batch that fails, until the sentences at fault are alone."""
        corrector = self._corrector()
        try:
            return dict(zip(sentences, corrector.propose(sentences, typed=False), strict=True))
        except Exception as error:  # no one sentence may end a run of days
            if isinstance(error, ModelError) or len(failed) >= _MOST_FAILURES:
                raise
            cause = str(error) if isinstance(error, EmendoError) else repr(error)
        _resident.close()  # a system that has failed may be in any state
        self._corrector().propose([_PROBE], typed=False)  # raises if it fails on everything
        if half := len(sentences) // 2:
            return self._propose(sentences[:half], failed) | self._propose(sentences[half:], failed)
        failed[sentences[0]] = cause
        return {}


def _line(row: Row, draft: Draft, sentence: int) -> int:
    return row.number if isinstance(row.content, str) else row.content.position(draft.spans[sentence][0])[0]
