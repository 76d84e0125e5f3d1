"""The I-measure's view of gold: errors, each with the annotators' rival corrections of it."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from math import prod

from emendo.corpus import Gold
from emendo.edits import Annotated, Edit, Tokens
from emendo.errors import InputError

logger = logging.getLogger(__name__)

MAX_CHOICES = 1024


@dataclass(frozen=True, slots=True)
class Error:
    corrections: Sequence[tuple[int, Sequence[Edit]]]  # an annotator and their edits
    required: bool

    def choices(self) -> list[frozenset[Edit]]:
        distinct = dict.fromkeys(frozenset(_joined(edits)) for _, edits in self.corrections)
        return list(distinct if self.required else distinct | {frozenset(): None})


@dataclass(frozen=True, slots=True)
class Errors:
    """A sentence and what is wrong with it."""

    source: Tokens
    annotators: Sequence[int]
    errors: Sequence[Error]

    @classmethod
    def of(cls, sentence: Annotated) -> "Errors":
        """Group overlapping edits, longest first, as the official converter from M2 does."""
        edits = [(annotator, edit) for annotator, edits in sentence.annotations.items() for edit in edits]
        groups: list[dict[int, list[Edit]]] = []
        # The first group on each gap and token, in turn. Edits conflict when they share one of these.
        first = [len(edits)] * (2 * len(sentence.source) + 1)
        for annotator, edit in sorted(edits, key=lambda pair: pair[1].start - pair[1].end):
            low, high = 2 * edit.start + (edit.start < edit.end), 2 * edit.end + (edit.start == edit.end)
            if (group := min(len(groups), *first[low:high])) == len(groups):
                groups.append({})
            first[low:high] = [group] * (high - low)
            groups[group].setdefault(annotator, []).append(edit)
        errors = [Error(list(group.items()), len(group) == len(sentence.annotations)) for group in groups]
        return cls(sentence.source, list(sentence.annotations), errors)

    def edits_by_annotator(self) -> Mapping[int, tuple[Edit, ...]]:
        """Each annotator's edits in sentence order."""
        found: dict[int, list[Edit]] = {annotator: [] for annotator in self.annotators}
        for error in self.errors:
            for annotator, edits in error.corrections:
                found[annotator] += _joined(edits)
        return {annotator: tuple(sorted(edits, key=_span)) for annotator, edits in found.items()}

    def unmixed(self) -> list[Tokens]:
        """Each annotator's own reference."""
        return [_applied(self.source, edits) for edits in self.edits_by_annotator().values()] or [self.source]

    def count_choices(self) -> int:
        return prod(len(error.choices()) for error in self.errors)

    def mixed(self) -> list[Tokens]:
        """The references made by taking any annotator's correction of each error."""
        choices = (list(chain(*choice)) for choice in product(*(error.choices() for error in self.errors)))
        possible = (edits for edits in choices if len(set(map(_span, edits))) == len(edits))
        return [_applied(self.source, edits) for edits in possible] or self.unmixed()


class GroupedGold(Gold):
    """Gold whose file says which edits make one error."""

    errors: list[Errors]


def unmixed_references(gold: Gold) -> dict[int, Sequence[Tokens]]:
    """By line, one reference for each annotator."""
    if not gold.has_edits:
        return dict(enumerate(zip(*gold.references, strict=True), 1))
    return {line: errors.unmixed() for line, errors in enumerate(_errors(gold), 1)}


def mixed_references(gold: Gold, *, skip: bool) -> dict[int, Sequence[Tokens]]:
    """By line, every mixture of the annotators' corrections. `skip` leaves out lines that have too many."""
    lines = dict(enumerate(_errors(gold), 1))
    mixable = {line: errors for line, errors in lines.items() if errors.count_choices() <= MAX_CHOICES}
    if excess := [str(line) for line in lines if line not in mixable]:
        where = f"line{'s' * (len(excess) > 1)} {', '.join(excess)}"
        cause = f"over {MAX_CHOICES:,} ways to mix the annotators on {where}"
        if not (skip and mixable):
            raise InputError(
                f"{cause}; score without --mix, or the other lines with --skip-unmixable", gold.name
            )
        logger.warning("%s: %s; left out of the I-measure", gold.name, cause)
    return {line: errors.mixed() for line, errors in mixable.items()}


def _errors(gold: Gold) -> list[Errors]:
    return gold.errors if isinstance(gold, GroupedGold) else list(map(Errors.of, gold.sentences))


def _span(edit: Edit) -> tuple[int, int]:
    return edit.start, edit.end


def _joined(edits: Iterable[Edit]) -> list[Edit]:
    """Corrections of one span become one, in order."""
    joined: dict[tuple[int, int], Edit] = {}
    for edit in edits:
        earlier = joined.get(_span(edit))
        joined[_span(edit)] = (
            replace(earlier, replacement=earlier.replacement + edit.replacement) if earlier else edit
        )
    return list(joined.values())


def _applied(source: Tokens, edits: Iterable[Edit]) -> Tokens:
    """Unlike `apply_edits`, this works from the right and skips an edit that would leave nothing."""
    tokens = source
    for edit in sorted(edits, key=_span, reverse=True):
        tokens = tokens[: edit.start] + edit.replacement + tokens[edit.end :] or tokens
    return tokens
