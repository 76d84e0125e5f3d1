"""Trying a sentence's likely edits a few at a time, and reading each result to see what they did.

One reading sees an error from several sides: it would delete both words of `to to`, and turn
`this results` into `these result`. So of edits that lie close, only the likeliest is tried, and the next
reading says whether the others are still wanted.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import filterfalse
from math import log

from emendo.edits import Edit, Proposal, apply_edits, compatible
from emendo.systems.tagger.decoding import FLOOR
from emendo.systems.tagger.opinions import Opinion
from emendo.systems.tagger.whole_edits import as_meant

_WORTH_TRYING = 0.25  # the probability from which an edit is tried
_WORTH_FOLLOWING = 0.5  # the same for an edit that an earlier one called for
_CALLED_FOR = 2.5  # times as likely as it was in the source
_CLOSE = 2  # tokens
_STOPS = (".", "?", "!", '"')

Placed = tuple[Proposal, Edit]  # an edit to the source, and the span of its words in the latest version


class Trial:
    """Call `edit`, and then `review` with a reading of `tokens`, for as long as `edit` finds something."""

    def __init__(self, opinion: Opinion) -> None:
        self.tokens = opinion.tokens  # the latest version
        self._source, self._latest = opinion, opinion
        self._tried: list[Proposal] = []  # to the source, by span
        self._versions = {opinion.tokens}

    def edit(self) -> bool:
        """Make the next version. False if there is no new one to make."""
        chosen = _apart(
            each
            for each in sorted(self._latest.candidates, key=self._turn)
            if _chance(each) >= (_WORTH_FOLLOWING if self._is_called_for(each) else _WORTH_TRYING)
        )
        tokens = apply_edits(self.tokens, [each.edit for each in chosen])
        if not tokens or tokens in self._versions:
            return False
        self._versions.add(tokens)
        for each in sorted(chosen, key=lambda each: each.edit, reverse=True):  # so that no span moves
            self._make(each)
        return True

    def review(self, opinion: Opinion) -> None:
        self._latest = opinion

    def proposals(self) -> list[Proposal]:
        """The tried edits, with the doubt that they left, and the candidates that were not worth trying."""
        tried = [
            self._reviewed(each, span)
            for each, span in self._placed()
            if each.edit.replacement != self._source.tokens[each.edit.start : each.edit.end]
        ]
        untried = [
            _told(replace(each, edit=self._to_source(each.edit)), {"untried": 1.0})
            for each in _apart(each for each in self._latest.candidates if not self._is_called_for(each))
        ]
        found = compatible([*filterfalse(_is_failed_sequel, tried), *untried])
        if self._source.tokens[-1] in _STOPS:
            return found
        return [
            _told(each, {"in a fragment" if each.edit.start else "opens a fragment": 1.0}) for each in found
        ]

    def _turn(self, candidate: Proposal) -> tuple[bool, bool]:
        """A non-word goes first, since it misleads the reading of its neighbours. Undoing an edit goes last.

        Half a correction reads badly, as `recommend to using` does, and its other half may still be to come.
        """
        return "unknown" not in candidate.evidence, self._undoes(candidate)

    def _undoes(self, candidate: Proposal) -> bool:
        edit = self._to_source(candidate.edit)
        return edit.replacement == self._source.tokens[edit.start : edit.end]

    def _completes(self, candidate: Proposal) -> bool:
        """Whether it touches a tried edit that the latest reading would otherwise undo."""
        return any(
            _gap(each.edit, candidate.edit) == 0 and _chance(each) >= _WORTH_TRYING and self._undoes(each)
            for each in self._latest.candidates
        )

    def _make(self, candidate: Proposal) -> None:
        edit, rewritten = self._contracted_if_meant(candidate.edit), self._rewritten(candidate.edit)
        made = replace(candidate, edit=self._to_source(edit))
        if rewritten:
            first = rewritten[0][0]
            made = replace(first, edit=made.edit, confidence=_chance(first) * _chance(made), alternatives=())
            made = _told(made, {"rewritten": 1.0})
        else:
            before = self._latest.doubt_around(edit.start, edit.end, _CLOSE)
            made = _told(made, {"doubt before": log(before + 0.05), "rise": log(self._rise(candidate))})
            if self._tried and (self._is_called_for(candidate) or self._completes(candidate)):
                made = self._grouped_with_its_cause(made)
        gone = [each.edit for each, _ in rewritten]
        kept = [each for each in self._tried if each.edit not in gone]
        self._tried = sorted([*kept, made], key=lambda each: each.edit)
        self.tokens = apply_edits(self.tokens, [edit])

    def _contracted_if_meant(self, edit: Edit) -> Edit:
        for tried, span in self._placed():
            written = self._source.tokens[tried.edit.start : tried.edit.end]
            if span.end == edit.start == edit.end and len(written) == len(tried.edit.replacement) == 1:
                verb = as_meant(*written, *tried.edit.replacement, edit.replacement[0])
                return replace(edit, replacement=(verb, *edit.replacement[1:]))
        return edit

    def _grouped_with_its_cause(self, made: Proposal) -> Proposal:
        """The cause is taken to be the nearest earlier edit. A non-word or a proven error stands alone."""
        index = min(range(len(self._tried)), key=lambda index: _gap(self._tried[index].edit, made.edit))
        cause = self._tried[index]
        if "unknown" in cause.evidence or "unknown" in made.evidence or "proven" in cause.evidence:
            return made
        if cause.group is None:
            group = 1 + max((each.group or 0 for each in self._tried), default=0)
            cause = self._tried[index] = replace(cause, group=group)
        return replace(made, group=cause.group)

    def _reviewed(self, tried: Proposal, span: Edit) -> Proposal:
        here = self._latest.doubt_around(span.start, span.end, 0)
        around = self._latest.doubt_around(span.start, span.end, _CLOSE) - here
        left = {"doubt left": log(0.02 + here) + 3, "doubt left around": log(0.05 + around) + 2}
        return _told(replace(tried, confidence=_chance(tried) * (1 - min(here, 1) / 2)), left)

    def _is_called_for(self, candidate: Proposal) -> bool:
        """Whether it only makes sense after an edit that has been tried."""
        return bool(self._rewritten(candidate.edit)) or self._rise(candidate) >= _CALLED_FOR

    def _rise(self, candidate: Proposal) -> float:
        """How many times as likely the tried edits have made a candidate."""
        edit = self._to_source(candidate.edit)
        first = next((_chance(each) for each in self._source.candidates if each.edit == edit), 0)
        return max(_chance(candidate), FLOOR) / max(first, FLOOR)

    def _rewritten(self, edit: Edit) -> list[Placed]:
        """The tried edits whose words `edit` would change, or whose gap it would add to."""
        return [
            (each, span)
            for each, span in self._placed()
            if edit.conflicts(span)
            or (edit.start == edit.end and each.edit.start == each.edit.end and _gap(edit, span) == 0)
        ]

    def _to_source(self, edit: Edit) -> Edit:
        """An edit to the latest version as an edit to the source, which takes in those that it rewrites."""
        rewritten = self._rewritten(edit)
        spans = [edit, *(span for _, span in rewritten)]
        start, end = min(span.start for span in spans), max(span.end for span in spans)
        earlier = [each for each in self._placed() if each[1].end <= start and each not in rewritten]
        words = self.tokens[start : edit.start] + edit.replacement + self.tokens[edit.end : end]
        return Edit(start - _growth(earlier), end - _growth(earlier + rewritten), words)

    def _placed(self) -> Iterator[Placed]:
        shift = 0
        for each in self._tried:
            start = each.edit.start + shift
            end = start + len(each.edit.replacement)
            shift = end - each.edit.end
            yield each, Edit(start, end, ())


def _is_failed_sequel(tried: Proposal) -> bool:
    """Whether an edit that another called for did not lift the doubt. It must not sink its cause."""
    is_sequel = tried.group is not None and tried.evidence["rise"] >= log(_CALLED_FOR)
    return is_sequel and _chance(tried) < _WORTH_FOLLOWING


def _apart(candidates: Iterable[Proposal]) -> list[Proposal]:
    """Those with no likelier one close by. A non-word is wrong whatever is done beside it."""
    kept: list[Proposal] = []
    for each in candidates:
        close = [other for other in kept if _gap(each.edit, other.edit) <= _CLOSE]
        independent = "unknown" in each.evidence and not any(
            each.edit.conflicts(other.edit) for other in close
        )
        if not close or independent:
            kept.append(each)
    return kept


def _gap(first: Edit, second: Edit) -> int:
    """The tokens between two edits: 0 where they touch, and less where they overlap."""
    return max(second.start - first.end, first.start - second.end)


def _growth(placed: Iterable[Placed]) -> int:
    return sum(len(each.edit.replacement) - (each.edit.end - each.edit.start) for each, _ in placed)


def _chance(proposal: Proposal) -> float:
    return proposal.confidence or 0.0


def _told(proposal: Proposal, evidence: dict[str, float]) -> Proposal:
    return replace(proposal, evidence={**proposal.evidence, **evidence})
