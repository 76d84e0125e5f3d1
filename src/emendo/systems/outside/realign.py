"""A system's answer, in text, as edits to the tokens that it was asked about."""

import re

from emendo.edits import Edit, Proposal, Tokens, apply_edits, compose, diff
from emendo.text import tokenize

_WORD = re.compile(r"\w+")


def realign(source: Tokens, sent: str, answer: str) -> list[Edit]:
    """The edits to `source` that do what the system did in turning `sent` into `answer`.

    Both texts go through one tokeniser, so the source's own way of cutting tokens is never an edit.
    """
    if answer == sent:
        return []
    seen, target = tokenize(sent), tokenize(answer)
    if not target:
        return [Edit(0, len(source), ())]
    changes = [edit for edit in diff(seen, target) if not _only_spacing(seen[edit.start : edit.end], edit)]
    if seen == source or not changes:
        return changes

    # Changes are moved onto the source, and the recutting that leads from `source` to `seen` is left out.
    recuts = _recuts(source, seen)
    changed = ("changed",)
    composed = compose(
        source, [Proposal(edit) for edit in recuts], [Proposal(e, None, changed) for e in changes]
    )
    edits = (_without_recuts(source, proposal.edit, recuts) for proposal in composed if proposal.systems)
    return [edit for edit in edits if edit is not None]


def _only_spacing(original: Tokens, edit: Edit) -> bool:
    """Whether only spaces beside punctuation differ. Joining or splitting words is a correction."""
    before, after = " ".join(original), " ".join(edit.replacement)
    return before.replace(" ", "") == after.replace(" ", "") and _WORD.findall(before) == _WORD.findall(after)


def _recuts(source: Tokens, seen: Tokens) -> list[Edit]:
    """Edits from `source` to `seen`, a token at a time where each token simply falls into pieces."""
    recuts = []
    for edit in diff(source, seen):
        pieces = [tokenize(token) for token in source[edit.start : edit.end]]
        if pieces and tuple(piece for token in pieces for piece in token) == edit.replacement:
            recuts += [Edit(at, at + 1, token) for at, token in enumerate(pieces, edit.start)]
        else:
            recuts.append(edit)
    return recuts


def _without_recuts(source: Tokens, edit: Edit, recuts: list[Edit]) -> Edit | None:
    """`edit` less the recuts at its ends that the system left alone; None if it is built on lost text."""
    inside = [recut for recut in recuts if edit.start <= recut.start and recut.end <= edit.end]
    start, end, written = edit.start, edit.end, edit.replacement
    while (
        inside and inside[0].start == start and written[: len(inside[0].replacement)] == inside[0].replacement
    ):
        recut = inside.pop(0)
        start, written = recut.end, written[len(recut.replacement) :]
    while inside and inside[-1].end == end:
        kept = len(written) - len(inside[-1].replacement)
        if kept < 0 or written[kept:] != inside[-1].replacement:
            break
        end, written = inside.pop().start, written[:kept]
    if any(_letters(source[recut.start : recut.end]) != _letters(recut.replacement) for recut in inside):
        return None
    if len(inside) == 1 == end - start and len(written) == len(inside[0].replacement) > 1:
        written = ("".join(written),)  # "well-knwon" was one token, so "well-known" is too
    moved = Edit(start, end, written)
    return None if apply_edits(source, [moved]) == source else moved


def _letters(tokens: Tokens) -> str:
    return "".join(_WORD.findall("".join(tokenize(" ".join(tokens)))))
