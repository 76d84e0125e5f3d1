"""Systems' outputs as proposals that ERRANT has merged and typed, so that equal corrections compare equal."""

from collections.abc import Sequence

from emendo.annotation.extraction import extract_edits
from emendo.corpus.hypotheses import Hypothesis
from emendo.edits import Edit, Proposal, Tokens, apply_edits, joined


def hypothesis_edits(
    sources: Sequence[Tokens], hypotheses: Sequence[Hypothesis], *, threads: int | None = None
) -> list[list[list[Proposal]]]:
    """For each hypothesis and sentence, its edits, credited to its name. M2 files keep their own."""
    texts = [each for each in hypotheses if each.proposals is None or each.live]
    pairs = [pair for each in texts for pair in zip(sources, each.targets, strict=True)]
    extracted = iter(extract_edits(pairs, threads=threads))
    result = []
    for hypothesis in hypotheses:
        if hypothesis.proposals is not None and not hypothesis.live:
            result.append(hypothesis.proposals)
            continue
        systems = (hypothesis.name,)
        result.append(
            [
                [Proposal(edit, _inherit(edit, own).confidence, systems) for edit in next(extracted)]
                for own in hypothesis.proposals or [[]] * len(sources)
            ]
        )
    return result


def retype(
    sources: Sequence[Tokens], proposals: Sequence[Sequence[Proposal]], *, threads: int | None = 1
) -> list[list[Proposal]]:
    """A live system's proposals as ERRANT would find them in its output text. Safe in any thread.

    Each has the lowest confidence, and all the systems, of the proposals that it came from.
    """
    pairs = [
        (tuple(source), apply_edits(source, (proposal.edit for proposal in own)))
        for source, own in zip(sources, proposals, strict=True)
    ]
    return [
        [_inherit(edit, own) for edit in edits]
        for edits, own in zip(extract_edits(pairs, threads=threads), proposals, strict=True)
    ]


def _inherit(edit: Edit, proposals: Sequence[Proposal]) -> Proposal:
    """`edit` with the credentials of the same proposal, else those that it overlaps, else the nearest."""

    def distance(proposal: Proposal) -> int:
        other = proposal.edit
        if other == edit:
            return -2
        return -1 if other.conflicts(edit) else max(other.start - edit.end, edit.start - other.end)

    distances = [distance(proposal) for proposal in proposals]
    least = min(distances, default=0)
    return joined(edit, [each for each, far in zip(proposals, distances, strict=True) if far == least])
