"""Running the system on the sentence that was just edited, on another core, while the document is read again.

Only a whole reading can tell what an edit did: one backtick may turn the rest of a file into code. So the
sentence is a guess, and all that it does is to fill the service's cache. No finding depends on it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from emendo.checking import CheckingService
from emendo.edits import Tokens
from emendo.lsp.buffers import Buffer
from emendo.lsp.review import Review

_LEAD = 0.0015  # seconds in which the system reaches its encoder, which needs no interpreter lock


def edited_sentences(earlier: Review | None, buffer: Buffer) -> list[Tokens]:
    """The sentences that `buffer` seems to have gained since `earlier`, if only words of one have changed."""
    if not (earlier and earlier.document) or earlier.buffer.text == buffer.text:
        return []
    typed = earlier.buffer.text.change_to(buffer.text)
    started = [block for block in earlier.document.blocks if block.start <= typed.start]
    return started[-1].foresee(typed) if started and typed.end <= len(earlier.document.text) else []


@contextmanager
def head_start(service: CheckingService, sentences: list[Tokens]) -> Iterator[None]:
    """Have `service` learn its answers for `sentences` while the block runs."""

    def propose() -> None:
        with suppress(Exception):  # the check meets the same failure, and reports it
            service.propose(sentences)

    if not sentences:
        yield
        return
    thread = threading.Thread(target=propose, name="emendo-head-start", daemon=True)
    thread.start()
    thread.join(_LEAD)
    try:
        yield
    finally:
        thread.join()
