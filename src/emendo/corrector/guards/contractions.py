"""A contraction with a missing or misplaced apostrophe is mended whole, and stays a contraction."""

from collections.abc import Sequence
from dataclasses import replace

from emendo.corrector.guards.change import Change
from emendo.edits import Edit


def completed(change: Change, others: Sequence[Edit]) -> Edit:
    """The edit, made to turn `doesnt'` into `doesn't` rather than into `does not'`."""
    edit = change.edit
    if not (change.old and change.new and change.old[-1].endswith("nt")):
        return edit
    if change.old[-1] == "nt" and change.new[-1] == "not":
        edit = replace(edit, replacement=(*change.new[:-1], "n't"))
    stray = change.token(edit.end) == "'" and change.sentence.count("'") == 1  # so it closes no quotation
    if stray and edit.replacement[-1].endswith("n't"):
        wider = replace(edit, end=edit.end + 1)
        if not any(wider.conflicts(other) for other in others if other != change.edit):
            return wider
    return edit
