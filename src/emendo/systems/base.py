"""What every system is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Self

from emendo.edits import Proposal, Tokens
from emendo.errors import SystemFailure

OnFailure = Callable[[SystemFailure], None]

# The confidence under which an edit is not worth suggesting. In documentation this leaves about one
# suggestion in 200 words.
SUGGESTION_FLOOR = 0.25


class System(ABC):
    """Proposes edits to tokenised sentences."""

    name: str
    remote: bool = False  # mostly waits on another process, so a combination runs it beside the others
    threshold: float = 0.0  # the confidence from which what it considers is a correction
    # Cheap to ask, and always answers the same, so the corrector asks again about each sentence it changed.
    rereads: bool = False

    @abstractmethod
    def propose(self, sentences: Sequence[Tokens]) -> list[list[Proposal]]:
        """For each sentence, proposals that do not conflict, by span, whatever else is in the batch."""

    def consider(self, sentences: Sequence[Tokens]) -> list[list[Proposal]]:
        """As `propose`, with the proposals below `threshold` too, which are only worth suggesting."""
        return self.propose(sentences)

    def doubts(self, sentences: Sequence[Tokens]) -> list[float] | None:
        """How wrong each sentence seems, if it can tell. The corrector never raises a sentence's doubt."""
        return None

    def forget(self) -> None:  # noqa: B027  (most systems remember nothing)
        """Drop the sentences that it remembers, so that the time it takes cannot tell which it has seen."""

    def considering(self, floor: float) -> Self:
        """This system, with `consider` reaching down to the confidence `floor` if it can."""
        return self

    def tolerating(self, on_failure: OnFailure) -> Self:
        """This system, answering without any part of it that fails. `on_failure` is given each such error."""
        return self

    def vocabulary(self) -> Sequence[str]:
        """Words that it can write, common ones early, which show its language. With none, that is English."""
        return ()

    def warm_up(self, sentences: Sequence[Tokens]) -> None:
        """Load whatever is loaded on first use. A remote system is not asked: it may be paid for, or down."""
        if not self.remote:
            self.propose(sentences)

    def close(self) -> None:  # noqa: B027  (most systems hold nothing)
        """Release processes and connections."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Screen(System):
    """A system that can tell which sentences need work."""

    @abstractmethod
    def screen(self, sentences: Sequence[Tokens], doubt: float) -> list[bool]:
        """Whether it doubts each sentence as much as `doubt`, which is from 0 to 1."""
