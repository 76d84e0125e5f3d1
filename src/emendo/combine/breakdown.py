"""The paper's Table 1: how precise each type of edit is, according to who proposes it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from emendo.combine.ballots import Candidate
from emendo.combine.combination import Combination
from emendo.combine.sample import Sample
from emendo.combine.selection import Selection

_MOST_COLUMNS = 8
_Z = 1.96


class Entry(NamedTuple):
    right: int
    edits: int
    kept: int

    @property
    def precision(self) -> float:
        return self.right / self.edits

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the precision, which stays honest for a handful of edits."""
        middle = (self.right + _Z**2 / 2) / (self.edits + _Z**2)
        reach = _Z * (self.right * (1 - self.precision) + _Z**2 / 4) ** 0.5 / (self.edits + _Z**2)
        return max(middle - reach, 0), min(middle + reach, 1)


@dataclass(frozen=True)
class Row:
    type: str
    errors: float  # of this type in the gold
    frequency: float
    entries: list[Entry | None]


@dataclass(frozen=True)
class Breakdown:
    """Types from the commonest down, with an entry for each column where there are edits."""

    title: str
    columns: list[str]
    rows: list[Row]
    gold_types: bool  # whether the types are ERRANT's, so that the gold's can be counted against them


def breakdowns(combination: Combination, sample: Sample) -> list[Breakdown]:
    """One table for each step of a selection, or one for the whole of any other method."""
    if isinstance(combination.rule, Selection):
        return list(_steps(combination.rule, sample))
    ratings = combination.rule.rate(sample.ballots)
    pairs = zip(sample.ballots, ratings, strict=True)
    return [by_agreement(sample, [ballot.decide(row, combination.threshold) for ballot, row in pairs])]


def by_agreement(sample: Sample, winners: Sequence[Sequence[int]]) -> Breakdown:
    """Columns are the subsets of up to three systems, and beyond that the number of votes."""
    size = len(sample.systems)
    band = -(-size // _MOST_COLUMNS)

    def column(candidate: Candidate) -> tuple[tuple[int, ...], str]:
        if size <= 3:
            return _subset_column(tuple(candidate.votes), size)
        least = (len(candidate.votes) - 1) // band * band + 1
        most = min(least + band - 1, size)
        return (least,), f"{least} of {size}" if least == most else f"{least}-{most} of {size}"

    tallies: dict[tuple[str, tuple[tuple[int, ...], str]], list[tuple[int, int, int]]] = defaultdict(list)
    for ballot, labels, won in zip(sample.ballots, sample.labels, winners, strict=True):
        for index, (candidate, label) in enumerate(zip(ballot.candidates, labels, strict=True)):
            tallies[candidate.edit.type, column(candidate)].append((label, 1, index in won))
    entries = {key: Entry(*map(sum, zip(*rows, strict=True))) for key, rows in tallies.items()}
    title = _legend(sample.systems) if size <= 3 else "By the number of systems that propose an edit"
    return _breakdown(title, entries, sample)


def _steps(step: Selection, sample: Sample) -> Iterator[Breakdown]:
    for item in step.inputs:
        if isinstance(item, Selection):
            yield from _steps(item, sample)
    entries = {}
    for cell, (right, edits) in step.tallies.items():
        place, name = _subset_column(cell.subset, len(step.inputs))
        column = (*place, cell.overlapped), f"{name}, overlapped" if cell.overlapped else name
        entries[cell.type, column] = Entry(right, edits, edits * step.keeps(cell))
    yield _breakdown(_legend(step.describe(sample.systems)), entries, sample)


def _subset_column(subset: tuple[int, ...], size: int) -> tuple[tuple[int, ...], str]:
    """A subset's place among the columns, and its name."""
    if len(subset) == size:
        name = "both" if size == 2 else "all"
    else:
        name = "+".join(str(member + 1) for member in subset) + " only"
    return (sum(subset) * 2 // len(subset),) if size == 2 else (len(subset), *subset), name


def _legend(names: Sequence[str]) -> str:
    return ", ".join(f"{number} = {name}" for number, name in enumerate(names, 1))


def _breakdown(
    title: str, entries: Mapping[tuple[str, tuple[tuple[int, ...], str]], Entry], sample: Sample
) -> Breakdown:
    in_column: Counter[tuple[tuple[int, ...], str]] = Counter()
    of_type: Counter[str] = Counter()
    for (kind, column), entry in entries.items():
        in_column[column] += entry.edits
        of_type[kind] += entry.edits
    columns = sorted(column for column, _ in in_column.most_common(_MOST_COLUMNS))
    if len(in_column) > len(columns):
        title += f" (the {len(columns)} largest of {len(in_column)} subsets)"
    errors = sample.errors_by_type
    rows = [
        Row(kind, errors[kind], errors[kind] / sample.errors, [entries.get((kind, each)) for each in columns])
        for kind in sorted(of_type, key=lambda kind: (-errors[kind], -of_type[kind], kind))
    ]
    return Breakdown(title, [name for _, name in columns], rows, not sample.plain)
