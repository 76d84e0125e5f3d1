"""A slip is an edit that makes a clean sentence wrong; undoing it is the gold edit."""

from collections.abc import Iterable

from emendo.edits import Annotated, Edit, Tokens, apply_edits


def corrupt(clean: Tokens, slips: Iterable[Edit]) -> Annotated:
    """The sentence with `slips` made, and the edits that restore it, each with its slip's type."""
    ordered = sorted(slips)
    gold = []
    shift = 0
    for slip in ordered:
        start = slip.start + shift
        gold.append(Edit(start, start + len(slip.replacement), clean[slip.start : slip.end], slip.type))
        shift += len(slip.replacement) - (slip.end - slip.start)
    return Annotated(apply_edits(clean, ordered), {0: tuple(gold)})


def touch(start: int, end: int, slip: Edit) -> bool:
    """Whether a slip at `start:end` would overlap or adjoin `slip`, so that the two would read as one."""
    return start <= slip.end and slip.start <= end
