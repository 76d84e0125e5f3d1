"""ERRANT's comparison of proposed edits with gold edits (Bryant et al. 2017), in all its modes."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from emendo.edits import Annotated, Edit
from emendo.metrics.counts import Counts, Tally, f_score

Mode = Literal["correction", "typed-correction", "span-detection", "token-detection"]
Size = Literal["all", "single", "multi"]
Level = Literal["operation", "category", "type"]  # R, NOUN:NUM and R:NOUN:NUM

Unit = tuple[set[Hashable], str]  # an edit, or one token of it: the keys that match it, and its type
Outcome = tuple[list[str], list[str], list[str]]  # the types of a sentence's TPs, FPs and FNs


@dataclass(frozen=True, slots=True)
class Matching:
    """Which edits count, and what two edits must share to match."""

    mode: Mode = "correction"
    size: Size = "all"
    ignore: frozenset[str] = frozenset()  # at any level: R:SPELL, SPELL or R

    def units(self, edits: Iterable[Edit], *, gold: bool) -> list[Unit]:
        """What there is to match among the edits that count."""
        counted = [edit for edit in edits if self._counts(edit)]
        if self.mode == "token-detection":  # an insertion flags the token on its right
            spans = ((edit, range(edit.start, max(edit.end, edit.start + 1))) for edit in counted)
            return [({token}, edit.type) for edit, span in spans for token in span]
        if self.mode == "span-detection":
            return [({(edit.start, edit.end)}, edit.type) for edit in counted]
        typed = self.mode == "typed-correction"
        units: list[Unit] = []
        for edit in counted:
            accepted = (edit.replacement, *edit.alternatives) if gold else (edit.replacement,)
            units.append(
                ({(edit.start, edit.end, words, typed and edit.type) for words in accepted}, edit.type)
            )
        return units

    def _counts(self, edit: Edit) -> bool:
        if edit.type == "UNK" and self.mode.endswith("correction"):
            return False
        if self.ignore and self.ignore & names_of(edit.type):
            return False
        multi = edit.end - edit.start > 1 or len(edit.replacement) > 1
        return self.size == "all" or multi == (self.size == "multi")


@dataclass(frozen=True, slots=True)
class TypedTally(Tally):
    outcomes: list[Outcome]

    def by_type(self, level: Level = "type") -> dict[str, Counts]:
        """Corpus counts for each type, in alphabetical order. A TP or FN has the gold edit's type."""
        table: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
        for outcome in self.outcomes:
            for column, types in enumerate(outcome):
                for name in types:
                    table[type_at(level, name)][column] += 1
        return {name: Counts(*row) for name, row in sorted(table.items())}


def has_levels(name: str) -> bool:
    return name.startswith(("M:", "R:", "U:"))


def are_errant_types(names: Iterable[str]) -> bool:
    return all(has_levels(name) or name == "UNK" for name in names)


def type_at(level: Level, name: str) -> str:
    """Part of an ERRANT type. UNK and the types of other schemes have no parts and stay whole."""
    if level == "type" or not has_levels(name):
        return name
    return name[0] if level == "operation" else name[2:]


def names_of(name: str) -> set[str]:
    """A type at every level."""
    return {type_at(level, name) for level in get_args(Level)}


def count(
    proposed: Sequence[Sequence[Edit]],
    gold: Sequence[Annotated],
    *,
    beta: float = 0.5,
    matching: Matching = Matching(),
) -> TypedTally:
    """Score each sentence against the annotator who gives the best corpus F so far, as ERRANT does."""
    tally = TypedTally([], [], [])
    running = Counts()
    for edits, sentence in zip(proposed, gold, strict=True):
        units = matching.units(edits, gold=False)
        outcomes = {
            annotator: _compare(units, matching.units(reference, gold=True))
            for annotator, reference in (sentence.annotations or {0: ()}).items()
        }
        counts = {annotator: Counts(*map(len, outcome)) for annotator, outcome in outcomes.items()}
        best = _best_annotator(counts, running, beta)
        running = running.plus(counts[best])
        tally.counts.append(counts[best])
        tally.annotators.append(best)
        tally.outcomes.append(outcomes[best])
    return tally


def _compare(proposed: Sequence[Unit], gold: Sequence[Unit]) -> Outcome:
    """TPs are counted on the gold side, so one proposal earns two where the gold repeats an edit."""
    offered = {key for keys, _ in proposed for key in keys}
    wanted = {key for keys, _ in gold for key in keys}
    return (
        [name for keys, name in gold if not offered.isdisjoint(keys)],
        [name for keys, name in proposed if wanted.isdisjoint(keys)],
        [name for keys, name in gold if offered.isdisjoint(keys)],
    )


def _best_annotator(counts: Mapping[int, Counts], running: Counts, beta: float) -> int:
    if len(counts) == 1:
        return next(iter(counts))

    def merit(annotator: int) -> tuple[float, int, int, int]:
        tp, fp, fn = counts[annotator]
        f = f_score(*running.plus(counts[annotator]), beta=beta)
        return round(f, 4), tp, -fp, -fn

    return max(counts, key=merit)
