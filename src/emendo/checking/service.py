"""A corrector that remembers what it has seen, and that many clients can share. It knows no transport."""

import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from typing import NamedTuple, Self

from emendo.checking.batcher import Batcher, Proposals, Proposed
from emendo.checking.cache import Cache
from emendo.checking.paragraphs import ChangedParagraphs, Paragraph, Span
from emendo.corrector import Choices, Corrector, Draft, Result
from emendo.documents import Document
from emendo.edits import Tokens
from emendo.errors import SystemFailure
from emendo.systems.base import OnFailure


class Checked(NamedTuple):
    document: Document
    result: Result
    sentences: Sequence[Span]  # where each lies in the document's text
    failures: Sequence[SystemFailure]  # of the combination's members that the result lacks


class Job:
    """A handle on one call of `CheckingService.check`, by which another thread can cancel it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._cancelled = False
        self._awaited: Future[Proposed] | None = None

    def cancel(self) -> None:
        """Drop the sentences that have not run yet. `check` then raises `CancelledError`."""
        with self._lock:
            self._cancelled = True
            if self._awaited:
                self._awaited.cancel()

    def wait_for(self, future: Future[Proposed]) -> Proposed:
        with self._lock:
            self._awaited = future
            if self._cancelled:
                future.cancel()
        return future.result()


class CheckingService:
    """Checks documents with `corrector`, which the caller still closes. Safe to share between threads.

    A result never depends on the caches, or on what else is being checked. `cache_size` counts sentences.
    With `on_failure`, `check` answers without a member of a combination that fails, and passes it the error.
    """

    def __init__(
        self, corrector: Corrector, *, cache_size: int = 50_000, on_failure: OnFailure | None = None
    ) -> None:
        self.corrector = corrector
        self._on_failure, self._remembers = on_failure, cache_size > 0
        self._sentences = Cache[Proposals](cache_size, lambda proposals: 1 + len(proposals) // 4)
        self._paragraphs = Cache[Paragraph](cache_size // 5, lambda paragraph: paragraph.size)
        self._batcher = Batcher(self._propose_batch, self._sentences)

    @property
    def macros(self) -> Mapping[str, str] | None:
        """The user's own LaTeX macros, with which to read documents."""
        return self.corrector.macros

    def narrowed(self, document: Document) -> Document:
        return self.corrector.narrowed(document)

    @property
    def cached_sentences(self) -> int:
        return len(self._sentences)

    def resize(self, sentences: int) -> None:
        """Remember the proposals for so many sentences from now on."""
        self._sentences.resize(sentences)

    def check(
        self,
        document: Document,
        *,
        choices: Choices | None = None,
        suggestions: bool = True,
        job: Job | None = None,
    ) -> Checked:
        """Check a document for one of many clients, in batches that it shares with theirs.

        This blocks, so each client needs its own thread. Without `suggestions`, the result has none, which
        saves the time that they take.
        """
        choices, job = choices or self.corrector.choices, job or Job()
        failures: dict[str, SystemFailure] = {}

        def propose(sentences: Sequence[Tokens]) -> Sequence[Proposals]:
            proposed = job.wait_for(self._batcher.submit(sentences))
            failures.update((failure.system, failure) for failure in proposed.failures)
            return proposed.proposals

        changed = ChangedParagraphs(
            self.narrowed(document), self._paragraphs, choices, suggestions=suggestions
        )
        draft = changed.draft
        partial = self.corrector.finish(draft, propose(draft.sentences), choices=choices, propose=propose)
        self._forget_unless_caching()
        result, spans = changed.merged(partial, remember=not failures)
        return Checked(document, result, spans, list(failures.values()))

    def correct_draft(self, draft: Draft, *, advance: Callable[[int], None] | None = None) -> Result:
        """As `Corrector.correct_draft`, but through the cache. It suits a lone client, such as a command.

        The system runs on the caller's thread, in large batches: nobody else is waiting, and Ctrl-C stops it.
        """
        return self.corrector.finish(draft, self.propose(draft.sentences, advance), propose=self.propose)

    def propose(
        self, sentences: Sequence[Tokens], advance: Callable[[int], None] | None = None
    ) -> list[Proposals]:
        """As `Corrector.propose_in_batches`, but through the cache."""
        found = self._sentences.find(sentences)
        new = list(dict.fromkeys(sentence for sentence in sentences if sentence not in found))
        if advance:
            advance(len(sentences) - len(new))
        proposed = dict(zip(new, map(tuple, self.corrector.propose_in_batches(new, advance)), strict=True))
        self._sentences.store(proposed)
        found |= proposed
        return [found[sentence] for sentence in sentences]

    def close(self) -> None:
        """Cancel the checks that are waiting."""
        self._batcher.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _forget_unless_caching(self) -> None:
        """With no cache, a quick answer must not show one client what another has sent."""
        if not self._remembers:
            self.corrector.forget()

    def _propose_batch(self, sentences: Sequence[Tokens]) -> Proposed:
        failures: list[SystemFailure] = []
        proposals = self.corrector.propose(
            sentences, typed=False, on_failure=failures.append if self._on_failure else None
        )
        self._forget_unless_caching()
        if self._on_failure:
            for failure in failures:
                self._on_failure(failure)
        return Proposed(proposals, failures)
