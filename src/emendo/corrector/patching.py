"""From a draft's proposals to its corrections, under a writer's choices."""

from collections.abc import Iterable, Iterator, Sequence

from emendo.corrector import dialect, guards, messages
from emendo.corrector.choices import Choices
from emendo.corrector.draft import Draft
from emendo.corrector.result import Correction, Result
from emendo.corrector.word_list import WordList
from emendo.edits import Edit, Proposal, Tokens, apply_edits, compatible, joined
from emendo.text import Patch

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
    # Typing merges and splits edits, which decides whether they cross markup. Elsewhere it can wait.
    marked = (index for index, own in enumerate(proposals) if _may_regroup(own) and draft.has_markup(index))
    early = typed(draft.sentences, proposals, None if choices.ignore else marked)
    made = list(_patches(draft, early, choices, words))

    def describe() -> list[Correction]:
        late = typed(draft.sentences, early)
        return [
            _correction(draft, *each)
            for each in (made if late is early else _patches(draft, late, choices, words))
        ]

    return Result(draft.text, (patch for _, patch, _ in made), describe)


def _may_regroup(proposals: Sequence[Proposal]) -> bool:
    return sum(max(each.edit.end - each.edit.start, len(each.edit.replacement)) for each in proposals) > 1


def _patches(draft: Draft, proposals: Proposals, choices: Choices, words: WordList) -> list[_Made]:
    found = (
        each for index, own in enumerate(proposals) for each in _patch(draft, index, own, choices, words)
    )
    made: list[_Made] = []
    for each in sorted(found, key=lambda each: each[1]):  # a footnote's sentences lie inside another's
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
    start, end = parts[0].edit.start, parts[-1].edit.end
    edited = apply_edits(sentence[:end], (each.edit for each in parts))[start:]
    message = messages.explain(sentence, Edit(start, end, edited, main.type))
    return Correction(*place, main.type, whole.confidence, message, whole.systems, index, patch.edits)
