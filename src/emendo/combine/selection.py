"""Selection (Kantor et al. 2019, section 4): keep the kinds of edit that raise F.

The edits of a step's inputs are split into cells, by error type and by which inputs propose them. Each cell
is kept or dropped whole. An input is a system or an earlier step.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from emendo.combine.ballots import Ballot
from emendo.combine.order import Order, parse_order
from emendo.combine.rule import NEVER, best_threshold
from emendo.combine.sample import Sample

MIN_SAMPLES = 2
ALL_SUBSETS = "all"
NOT_OFFERED = -1.0  # the rating of an edit that an earlier step dropped, or whose cell is too small


class Cell(NamedTuple):
    """A kind of edit. `overlapped` is section 6's finer split: another input has a rival to the edit."""

    subset: tuple[int, ...]
    type: str
    overlapped: bool = False


class Tally(NamedTuple):
    right: int
    edits: int

    @property
    def precision(self) -> float:
        return self.right / self.edits


@dataclass(frozen=True)
class Selection:
    """One step. An edit's rating is its cell's precision, so of two rivals the more precise one wins."""

    inputs: "tuple[int | Selection, ...]"
    split_overlaps: bool
    tallies: Mapping[Cell, Tally]
    threshold: float

    @classmethod
    def fit(
        cls, sample: Sample, *, beta: float, order: str | None = None, split_overlaps: bool = False
    ) -> Self:
        """Without an `order`, systems are ranked and paired off in rounds, as in Table 10: (1+2)+(3+4)."""

        def step(inputs: tuple[Order, ...]) -> tuple[Self, list[list[int]]]:
            fitted = [
                (item, _offers(item, sample.ballots)) if isinstance(item, int) else step(item)
                for item in inputs
            ]
            blank = cls(tuple(item for item, _ in fitted), split_overlaps, {}, NEVER)
            cells = blank._cells(sample.ballots, [offers for _, offers in fitted])
            tallies = _tally(cells, sample.labels)
            groups = [(tally.precision, *tally) for tally in tallies.values()]
            selection = replace(blank, tallies=tallies, threshold=best_threshold(groups, sample.errors, beta))
            return selection, selection._keep(sample.ballots, selection._rate(cells))

        return step(_order(order, sample, beta))[0]

    def rate(self, ballots: Sequence[Ballot]) -> list[list[float]]:
        return self._rate(self._cells(ballots, [_offers(item, ballots) for item in self.inputs]))

    def keeps(self, cell: Cell) -> bool:
        return cell in self.tallies and self.tallies[cell].precision >= self.threshold

    def describe(self, systems: Sequence[str]) -> list[str]:
        """A name for each input, as an order would write it."""

        def name(item: int | Selection) -> str:
            if isinstance(item, int):
                return systems[item]
            return f"({('+' if len(item.inputs) == 2 else ',').join(item.describe(systems))})"

        return [name(item) for item in self.inputs]

    def _cells(self, ballots: Sequence[Ballot], offers: Sequence[list[list[int]]]) -> list[list[Cell]]:
        cells = []
        for ballot, *offered in zip(ballots, *offers, strict=True):
            subsets: list[tuple[int, ...]] = [()] * len(ballot.candidates)
            for position, indices in enumerate(offered):
                for index in indices:
                    subsets[index] += (position,)
            cells.append(
                [
                    Cell(subset, candidate.edit.type, self.split_overlaps and any(subsets[r] for r in rivals))
                    for subset, candidate, rivals in zip(
                        subsets, ballot.candidates, ballot.rivals(), strict=True
                    )
                ]
            )
        return cells

    def _rate(self, cells: list[list[Cell]]) -> list[list[float]]:
        precisions = {cell: tally.precision for cell, tally in self.tallies.items()}
        return [[precisions.get(cell, NOT_OFFERED) for cell in row] for row in cells]

    def _keep(self, ballots: Sequence[Ballot], ratings: list[list[float]]) -> list[list[int]]:
        return [ballot.decide(row, self.threshold) for ballot, row in zip(ballots, ratings, strict=True)]

    def to_json(self) -> dict[str, Any]:
        return {
            "inputs": [item if isinstance(item, int) else item.to_json() for item in self.inputs],
            "split_overlaps": self.split_overlaps,
            "threshold": self.threshold,
            "cells": [[list(cell.subset), *cell[1:], *tally] for cell, tally in sorted(self.tallies.items())],
        }

    @classmethod
    def from_json(cls, body: Mapping[str, Any], systems: Sequence[str]) -> "Selection":
        unused = set(range(len(systems)))

        def system(position: int) -> int:
            if position not in unused:
                raise ValueError(f"system {position} is not listed, or is an input twice")
            unused.remove(position)
            return position

        def step(saved: Mapping[str, Any], depth: int) -> "Selection":
            if depth > len(systems) or not saved["inputs"]:
                raise ValueError("it has more steps than its systems can make")
            inputs = [
                system(item) if isinstance(item, int) else step(item, depth + 1) for item in saved["inputs"]
            ]
            tallies = {
                Cell(tuple(subset), type_, overlapped): Tally(int(right), int(edits))
                for subset, type_, overlapped, right, edits in saved["cells"]
            }
            if not all(0 <= right <= edits > 0 for right, edits in tallies.values()):
                raise ValueError("a cell's counts are impossible")
            return cls(tuple(inputs), bool(saved["split_overlaps"]), tallies, float(saved["threshold"]))

        return step(body, 1)


def _offers(item: int | Selection, ballots: Sequence[Ballot]) -> list[list[int]]:
    """The positions, on each ballot, of the candidates that an input puts forward."""
    if isinstance(item, Selection):
        return item._keep(ballots, item.rate(ballots))
    return [
        [i for i, candidate in enumerate(ballot.candidates) if item in candidate.votes] for ballot in ballots
    ]


def _tally(cells: list[list[Cell]], labels: list[list[bool]]) -> dict[Cell, Tally]:
    right: Counter[Cell] = Counter()
    edits: Counter[Cell] = Counter()
    for row, row_labels in zip(cells, labels, strict=True):
        for cell, label in zip(row, row_labels, strict=True):
            if cell.subset:
                edits[cell] += 1
                right[cell] += label
    return {cell: Tally(right[cell], count) for cell, count in edits.items() if count >= MIN_SAMPLES}


def _order(order: str | None, sample: Sample, beta: float) -> tuple[Order, ...]:
    systems = range(len(sample.systems))
    if order is not None and order != ALL_SUBSETS:
        return parse_order(order, sample.systems)
    if order == ALL_SUBSETS or len(systems) <= 2:
        return tuple(systems)
    right, edits = [0] * len(systems), [1e-9] * len(systems)
    for ballot, labels in zip(sample.ballots, sample.labels, strict=True):
        for candidate, label in zip(ballot.candidates, labels, strict=True):
            for system in candidate.votes:
                right[system] += label
                edits[system] += 1
    merit = [right[system] / (edits[system] + beta**2 * sample.errors) for system in systems]
    inputs: list[Order] = [*sorted(systems, key=merit.__getitem__, reverse=True)]
    while len(inputs) > 2:
        unpaired = inputs[len(inputs) // 2 * 2 :]
        inputs = [*zip(inputs[::2], inputs[1::2], strict=False), *unpaired]
    return tuple(inputs)
