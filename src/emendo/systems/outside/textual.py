"""What the outside systems share: they take text and give text back (Kantor et al., section 2.1)."""

import logging
import os
from abc import abstractmethod
from collections.abc import Callable, Sequence

from emendo.edits import Proposal, Tokens
from emendo.progress import progress
from emendo.systems.base import System
from emendo.systems.outside.journal import Journal
from emendo.systems.outside.realign import realign
from emendo.text import detokenize

logger = logging.getLogger(__name__)

Record = Callable[[str, str], None]


class TextSystem(System):
    """Detokenises each sentence, asks about it once, and realigns the answer.

    `resume` names a file that keeps answers for later runs; `settings` are what else an answer depends on.
    With `tokenized`, the system is given the tokens with a space between each.
    """

    def __init__(
        self,
        name: str,
        *,
        settings: Sequence[object] = (),
        resume: str | os.PathLike[str] | None = None,
        tokenized: bool = False,
    ) -> None:
        self.name = name
        self._write = " ".join if tokenized else detokenize
        self._journal = None if resume is None else Journal(resume, [type(self).__name__, *settings])

    @abstractmethod
    def ask(self, texts: list[str], record: Record) -> None:
        """Call `record(text, answer)` as each answer comes. A text without one is left as it is."""

    def correction(self, text: str, answer: str) -> str | None:
        """The corrected sentence that an answer holds, if it holds one."""
        return answer

    def as_read(self, text: str) -> str:
        """`text` as the system sees it, which is what it gives back when it changes nothing."""
        return text

    def propose(self, sentences: Sequence[Tokens]) -> list[list[Proposal]]:
        texts = [self._write(sentence) for sentence in sentences]
        wanted = [text for text in dict.fromkeys(texts) if text.strip()]
        corrections = {
            text: corrected
            for text, answer in self._answers(wanted).items()
            if (corrected := self.correction(text, answer)) is not None
        }
        if unchecked := len(wanted) - len(corrections):
            message = "system %s: no usable answer for %d of %d sentences, which stay as they are"
            logger.warning(message, self.name, unchecked, len(wanted))
        return [
            [
                Proposal(edit, None, (self.name,))
                for edit in realign(tokens, self.as_read(text), corrections[text])
            ]
            if text in corrections
            else []
            for tokens, text in zip(sentences, texts, strict=True)
        ]

    def _answers(self, texts: list[str]) -> dict[str, str]:
        answers = self._journal.known(texts) if self._journal else {}
        missing = [text for text in texts if text not in answers]
        with progress(f"Asking {self.name}", len(missing)) as advance:

            def record(text: str, answer: str) -> None:
                answers[text] = answer
                if self._journal:
                    self._journal.add(text, answer)
                advance()

            self.ask(missing, record)
        return answers
