"""The search: mask each candidate, make the surest edit, and start again until none is sure enough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from emendo.edits import Edit, Proposal, Tokens, apply_edits
from emendo.models import SHIPPED
from emendo.progress import progress
from emendo.systems.base import System
from emendo.systems.encoder import Encoder
from emendo.systems.mlm.config import ADAPTER, MlmConfig
from emendo.systems.mlm.judging import Judge, Verdict
from emendo.systems.mlm.masking import Spelt, stretches
from emendo.systems.mlm.word_sets import WordSets

_DRAFTS = 256  # corrected side by side
_MASKS = 256  # whose states and predictions are held at once
_BLIND = 2  # tokens beside a cut in a long sentence, where the model sees too little to edit


@dataclass
class _Draft:
    """A sentence, or a stretch of a long one, and the edits made to it so far."""

    tokens: Tokens
    offset: int  # of `tokens` in the sentence
    editable: range
    made: list[tuple[float, Edit]] = field(default_factory=list)

    def spans(self, *, gaps: bool) -> Iterator[Edit]:
        """The words, and gaps, not yet edited. Each is edited only once, so the search ends."""
        for start in self.editable:
            if self.tokens[start + 1 : start + 2] != ("n't",):  # `ca` and `wo` are not words
                yield from self._free(Edit(start, start + 1, ()))
            if gaps and self.tokens[start] != "n't":
                yield from self._free(Edit(start, start, ()))

    def position(self, span: Edit) -> int:
        """Where `span` starts after the edits made."""
        earlier = (edit for _, edit in self.made if edit.end <= span.start)
        return span.start + sum(len(edit.replacement) - (edit.end - edit.start) for edit in earlier)

    def _free(self, span: Edit) -> Iterator[Edit]:
        if not any(span.conflicts(edit) for _, edit in self.made):
            yield span


class _Question(NamedTuple):
    draft: int
    span: Edit
    operations: tuple[str, ...]
    pieces: tuple[int, ...]
    row: int  # of the mask


class MaskedLM(System):
    """Replaces, inserts and deletes words within word sets, by asking a masked language model."""

    name = "mlm"

    def __init__(self, encoder: Encoder, sets: WordSets, config: MlmConfig) -> None:
        self.encoder, self.sets, self.config = encoder, sets, config
        self._judge = Judge(sets, encoder.word_pieces)

    @classmethod
    def load(cls, folder: str | PathLike[str] | None = None, *, threads: int | None = None) -> Self:
        """The corrector in `folder`, or the shipped one."""
        folder = Path(folder or SHIPPED / "mlm")
        config, sets = MlmConfig.load(folder), WordSets.load(folder)
        adapter = folder / ADAPTER if config.fine_tuned else None
        return cls(
            Encoder.load(config.base, revision=config.revision, adapter=adapter, threads=threads),
            sets,
            config,
        )

    def propose(self, sentences: Sequence[Tokens]) -> list[list[Proposal]]:
        return [
            sorted((proposal for _, proposal in steps), key=lambda proposal: proposal.edit)
            for steps in self.search(sentences)
        ]

    def search(self, sentences: Sequence[Tokens]) -> list[list[tuple[float, Proposal]]]:
        """Each sentence's proposals, each after the highest threshold at which it would still be made."""
        found: list[list[tuple[float, Proposal]]] = [[] for _ in sentences]
        drafts = [
            (number, draft) for number, tokens in enumerate(sentences) for draft in self._drafts(tokens)
        ]
        drafts.sort(key=lambda each: len(each[1].tokens))  # only equal lengths share a batch
        with progress("Masking", len(drafts)) as advance:
            for first in range(0, len(drafts), _DRAFTS):
                active = chunk = [draft for _, draft in drafts[first : first + _DRAFTS]]
                while active:
                    active = self._step(active)
                advance(len(chunk))
        for number, draft in drafts:
            limit = 1.0
            for confidence, edit in draft.made:
                limit = min(limit, confidence)
                moved = Edit(edit.start + draft.offset, edit.end + draft.offset, edit.replacement)
                found[number].append((limit, Proposal(moved, confidence, (self.name,))))
        return found

    def _drafts(self, tokens: Tokens) -> Iterator[_Draft]:
        for part in stretches(len(tokens), self.encoder.max_pieces):
            editable = range(_BLIND * (part.start > 0), len(part) - _BLIND * (part.stop < len(tokens)))
            yield _Draft(tuple(tokens[part.start : part.stop]), part.start, editable)

    def _step(self, drafts: list[_Draft]) -> list[_Draft]:
        """Make each draft's surest edit, if it is sure enough, and return those that changed."""
        questions = sorted(self._questions(drafts), key=lambda question: len(question.pieces))
        best: dict[int, tuple[float, Edit]] = {}
        for first in range(0, len(questions), _MASKS):
            asked = questions[first : first + _MASKS]
            for question, prediction in zip(asked, self._predictions(asked), strict=True):
                start, end = question.span.start, question.span.end
                for operation in question.operations:
                    confidence, words = self._verdict(
                        operation, drafts[question.draft].tokens[start], prediction
                    )
                    if confidence >= self.config.threshold:
                        found = (confidence, Edit(start, end, words))
                        best[question.draft] = max(found, best.get(question.draft, found))
        for number, found in best.items():
            drafts[number].made.append(found)
        return [drafts[number] for number in best]

    def _questions(self, drafts: list[_Draft]) -> Iterator[_Question]:
        operations, screen = self.config.operations, self.config.screen
        texts = [
            Spelt(apply_edits(draft.tokens, (edit for _, edit in draft.made)), self.encoder.word_pieces)
            for draft in drafts
        ]
        # A mask costs a pass of its own. One pass without masks shows which words are worth that.
        screening = "replace" in operations and screen is not None
        states = self.encoder.states([text.ids for text in texts]) if screening else None
        for number, (draft, text) in enumerate(zip(drafts, texts, strict=True)):
            for span in draft.spans(gaps="insert" in operations):
                word, position = draft.tokens[span.start], draft.position(span)
                row = text.starts[position]
                wanted = ["insert"] if span.start == span.end else []
                if not wanted:
                    if "replace" in operations and self._doubted(
                        word, states[number][row] if states else None
                    ):
                        wanted.append("replace")
                    if "delete" in operations and word in self.sets.delete:
                        wanted.append("delete")
                if wanted:
                    pieces = text.masked(position, position + span.end - span.start)
                    yield _Question(number, span, tuple(wanted), pieces, row)

    def _doubted(self, word: str, state: np.ndarray | None) -> bool:
        if word not in self.sets.replace or len((rivals := self._judge.rivals(word)).words) == 1:
            return False
        if state is None or self.config.screen is None:
            return True
        return rivals.log_odds(self.encoder.word_logits(state, rivals.ids)[0])[1:].max() >= self.config.screen

    def _predictions(self, questions: Sequence[_Question]) -> Iterator[np.ndarray]:
        """Log probabilities over the vocabulary at each mask."""
        states = self.encoder.states([question.pieces for question in questions])
        rows = np.array([own[question.row] for own, question in zip(states, questions, strict=True)])
        for logits in self.encoder.word_logits(rows):
            logits -= logits.max()
            yield logits - np.log(np.exp(logits).sum())

    def _verdict(self, operation: str, word: str, prediction: np.ndarray) -> Verdict:
        if operation == "replace":
            return self._judge.replacement(word, prediction, weighted=self.config.weighted)
        return (
            self._judge.insertion(prediction)
            if operation == "insert"
            else self._judge.deletion(word, prediction)
        )
