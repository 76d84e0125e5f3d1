"""From a draft's proposals to its corrections, under a writer's choices."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from emendo.corrector import dialect, guards, messages
from emendo.corrector.choices import Choices
from emendo.corrector.draft import Draft
from emendo.corrector.result import Correction, Result
from emendo.corrector.word_list import WordList
from emendo.edits import Edit, Proposal, Tokens, as_one, compatible, joined
from emendo.text import Patch, apply_patches

Proposals = Sequence[Sequence[Proposal]]  # for each sentence
_Made = tuple[int, Patch, list[Proposal]]  # a sentence's index, a patch to it, and what that carries out


def typed(sentences: Sequence[Tokens], proposals: Proposals, only: Iterable[int] | None = None) -> Proposals:
    """`proposals` as ERRANT merges and types them. The parser loads only if some type is missing."""
    indexes = range(len(proposals)) if only is None else only
    missing = [index for index in indexes if not all(each.edit.type for each in proposals[index])]
    if not missing:
        return proposals
    from emendo.annotation import retype

    result = list(proposals)
    found = retype([sentences[index] for index in missing], [proposals[index] for index in missing])
    for index, own in zip(missing, found, strict=True):
        result[index] = own
    return result


def finish(draft: Draft, proposals: Proposals, choices: Choices, words: WordList) -> Result:
    """The result of making `proposals`, and the changes that the house rules and the dialect call for."""
    if len(proposals) != len(draft.sentences):
        raise ValueError(
            f"proposals for {len(proposals)} sentences, but the draft has {len(draft.sentences)}"
        )

    def patch(index: int, own: Sequence[Proposal]) -> list[_Made]:
        return list(_patch(draft, index, own, choices, words))

    unsettled = (index for index, own in enumerate(proposals) if _straddle_markup(draft, index, own))
    early = typed(draft.sentences, proposals, None if choices.needs_types else unsettled)
    made = [patch(index, own) for index, own in enumerate(early)]

    def retyped(index: int, own: Sequence[Proposal]) -> list[_Made]:
        """Typing may move an edit to an equal place, but what has been written must stay."""
        again = patch(index, own)
        if _write_the_same(draft.text, made[index], again):
            return again
        return patch(index, [_with_nearest_type(each, own) for each in early[index]])

    def describe() -> list[Correction]:
        late = typed(draft.sentences, early)
        found = (
            made[index] if own is early[index] else retyped(index, own) for index, own in enumerate(late)
        )
        return [_correction(draft, *each) for each in _apart(found)]

    return Result(draft.text, (patch for _, patch, _ in _apart(made)), describe)


def _straddle_markup(draft: Draft, index: int, proposals: Sequence[Proposal]) -> bool:
    """Whether it matters how ERRANT merges and splits the edits: words on both sides of markup change."""
    if not proposals or not draft.has_markup(index):
        return False
    sentence = draft.sentences[index]
    runs: list[list[Edit]] = []
    for edit in (each.edit for each in proposals):
        if runs and _may_merge(sentence, runs[-1][-1], edit):
            runs[-1].append(edit)
        else:
            runs.append([edit])
    return any(
        sum(max(edit.end - edit.start, len(edit.replacement)) for edit in run) > 1
        and not draft.patches(index, [as_one(sentence, run)])
        for run in runs
    )


def _may_merge(sentence: Tokens, first: Edit, second: Edit) -> bool:
    """Whether the two touch, or move a word past one or two others."""
    old = {word.lower() for edit in (first, second) for word in sentence[edit.start : edit.end]}
    moves = any(word.lower() in old for word in first.replacement + second.replacement)
    return second.start - first.end <= 2 * moves


def _write_the_same(text: str, first: list[_Made], second: list[_Made]) -> bool:
    patches = [patch for _, patch, _ in first + second]
    start = min((patch.start for patch in patches), default=0)
    end = max((patch.end for patch in patches), default=0)
    one, other = (
        apply_patches(
            text[start:end],
            (Patch(p.start - start, p.end - start, p.replacement) for _, p, _ in _apart([made])),
        )
        for made in (first, second)
    )
    return one == other


def _with_nearest_type(proposal: Proposal, others: Sequence[Proposal]) -> Proposal:
    edit = proposal.edit
    nearest = min(
        (each.edit for each in others), key=lambda other: abs(other.start - edit.start), default=None
    )
    return replace(proposal, edit=replace(edit, type=nearest.type if nearest else "R:OTHER"))


def _apart(sentences: Iterable[list[_Made]]) -> list[_Made]:
    """All patches in order, without any that overlaps the one before."""
    made: list[_Made] = []
    # A footnote's sentences lie inside another's.
    for each in sorted(chain.from_iterable(sentences), key=lambda each: each[1]):
        if not made or (made[-1][1].end <= each[1].start and not made[-1][1].overlaps(each[1])):
            made.append(each)
    return made


def _patch(
    draft: Draft, index: int, proposals: Sequence[Proposal], choices: Choices, words: WordList
) -> Iterator[_Made]:
    sentence = draft.sentences[index]
    chosen = _chosen(sentence, proposals, choices, words)
    patches: list[Patch] = []
    while chosen:
        patches = draft.patches(index, [each.edit for each in chosen])
        lost = {each.edit for each in chosen} - {edit for patch in patches for edit in patch.edits}
        standing = guards.without(sentence, chosen, lost)
        if len(standing) == len(chosen) - len(lost):
            break
        chosen, patches = standing, []
    for patch in patches:
        if patch.replacement != draft.text[patch.start : patch.end]:
            yield index, patch, [each for each in chosen if each.edit in patch.edits]
    if not choices.ignores(messages.SPACE):
        yield from ((index, fault, []) for fault in draft.spacing_faults(index, patches))


def _chosen(
    sentence: Tokens, proposals: Sequence[Proposal], choices: Choices, words: WordList
) -> list[Proposal]:
    if not (proposals or choices.dialect or words):
        return []
    unwanted = {each.edit for each in proposals if choices.doubts(each) or choices.ignores(each.edit.type)}
    chosen = guards.without(sentence, proposals, unwanted)
    if choices.dialect and not choices.ignores(messages.DIALECT):
        chosen = [dialect.respell(each, sentence, choices.dialect) for each in chosen]
        chosen += dialect.other_spellings(sentence, choices.dialect, words.spans(sentence))
    elif not words:
        return chosen
    return compatible(chosen if choices.ignores(messages.HOUSE) else words.rewrites(sentence) + chosen)


def _correction(draft: Draft, index: int, patch: Patch, parts: list[Proposal]) -> Correction:
    place = patch.start, patch.end, draft.text[patch.start : patch.end], patch.replacement
    if not parts:
        return Correction(*place, messages.SPACE, 1.0, messages.general(messages.SPACE), ("spacing",), index)
    main = next((each.edit for each in parts if messages.category(each.edit.type) != "ORTH"), parts[0].edit)
    whole = joined(main, parts)
    sentence = draft.sentences[index]
    message = messages.explain(
        sentence, replace(as_one(sentence, [each.edit for each in parts]), type=main.type)
    )
    return Correction(*place, main.type, whole.confidence, message, whole.systems, index, patch.edits)
