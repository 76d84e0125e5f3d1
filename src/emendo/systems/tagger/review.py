"""A second look at edits once they are made: a right one leaves nothing to correct around it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from emendo.edits import Proposal
from emendo.systems.tagger.network import Reading
from emendo.systems.tagger.operations import Operation

_WORTH_JOINING = 0.5  # the confidence that an edit needs to build on an earlier one


def reviewed(made: Sequence[Proposal], after: Reading, following: Sequence[Proposal]) -> list[Proposal]:
    """`made`, each as much less sure as the reading `after` them doubts its words and their neighbours.

    Doubts that the `following` edits act on do not count: those edits bring their own confidence.
    """
    words, gaps = after.operations[:, Operation.KEEP].copy(), 1 - after.gaps  # the chance that each is right
    for edit in (proposal.edit for proposal in following):
        words[edit.start : edit.end] = 1
        if edit.start == edit.end:
            gaps[edit.start] = 1
    result = []
    for proposal, start, end in _placed(made):
        edit = proposal.edit
        own = words[start:end].min() if edit.replacement else gaps[start]
        around = words[start - 1 : start].prod() * words[end : end + 1].prod()
        if edit.replacement:
            around *= gaps[start] * gaps[end]
        result.append(scaled(proposal, float(own * around**0.5)))
    return result


def hinders(later: Proposal, made: Sequence[Proposal]) -> bool:
    """Whether `later` is unsure and touches an edit in `made`, which would be joined with it and lost."""
    edit = later.edit
    touches = any(edit.start <= end and start <= edit.end for _, start, end in _placed(made))
    return touches and (later.confidence or 0) < _WORTH_JOINING


def _placed(made: Sequence[Proposal]) -> Iterator[tuple[Proposal, int, int]]:
    """Each with the span of what it wrote."""
    shift = 0
    for proposal in made:
        start = proposal.edit.start + shift
        end = start + len(proposal.edit.replacement)
        shift = end - proposal.edit.end
        yield proposal, start, end


def scaled(proposal: Proposal, factor: float) -> Proposal:
    return replace(proposal, confidence=(proposal.confidence or 0) * factor)


def sure(proposals: Sequence[Proposal], threshold: float) -> list[Proposal]:
    """Those that reach `threshold`, with any that touch them: a full stop needs the capital after it."""
    runs: list[list[Proposal]] = []
    for proposal in proposals:
        if not runs or runs[-1][-1].edit.end < proposal.edit.start:
            runs.append([])
        runs[-1].append(proposal)
    return [each for run in runs if any((p.confidence or 0) >= threshold for p in run) for each in run]
