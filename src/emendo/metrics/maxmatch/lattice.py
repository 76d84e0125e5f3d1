"""Every cheapest alignment of a source with a hypothesis, as one bit mask for each row and direction.

Node (i, j) has consumed i source and j hypothesis tokens. Bit j of a row's mask marks a step *into* (i, j).
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from emendo.edits import Edit, Tokens


class Row(NamedTuple):
    diagonal: int  # keep or replace a token
    down: int  # delete one
    right: int  # insert one


class Lattice:
    """The official scorer unites two lattices, in which replacing a token costs 1 and 2."""

    def __init__(self, source: Tokens, target: Tokens) -> None:
        self.source, self.target = source, target
        places: dict[str, int] = {}
        for j, token in enumerate(target, 1):
            places[token] = places.get(token, 0) | 1 << j
        self.equal = [0, *(places.get(token, 0) for token in source)]  # where a diagonal step keeps its token
        self.halves = [
            _leading_to_end(rows(self.equal[1:], len(target)), len(target))
            for rows in (_levenshtein_rows, _indel_rows)
        ]

    def united(self) -> list[Row]:
        return [Row(a[0] | b[0], a[1] | b[1], a[2] | b[2]) for a, b in zip(*self.halves, strict=True)]

    def occurrences(self, edit: Edit) -> list[tuple[int, int]]:
        """The spans of the hypothesis that hold one of a gold edit's corrections and end on the lattice."""
        first, second = (half[edit.end] for half in self.halves)
        ends = bits(first[0] | first[1] | first[2] | second[0] | second[1] | second[2])
        corrections = dict.fromkeys((edit.replacement, *edit.alternatives))
        return [
            (end - len(words), end)
            for end in ends
            for words in corrections
            if len(words) <= end and self.target[end - len(words) : end] == words
        ]


def bits(mask: int) -> Iterator[int]:
    """The places of the set bits, in ascending order."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def _levenshtein_rows(equal: Sequence[int], width: int) -> list[tuple[int, int, int]]:
    """The steps that reach each node at its least cost, by Myers's bit-parallel recurrence."""
    columns = (1 << width + 1) - 2
    rises, falls = columns, 0  # where the cost changes along the row
    rows = [(0, 0, rises)]
    for same in equal:
        level = (((same & rises) + rises) ^ rises) | same | falls  # no dearer than diagonally before
        down = (falls | ~(level | rises)) & columns | 1
        shifted = down << 1
        rises, falls = ((level & rises) << 1 | ~(level | shifted)) & columns, shifted & level & columns
        rows.append(((same | ~level) & columns, down, rises))
    return rows


def _indel_rows(equal: Sequence[int], width: int) -> list[tuple[int, int, int]]:
    """The same when a replacement costs 2, by the bit-parallel longest common subsequence."""
    columns = (1 << width + 1) - 2
    flat = columns  # where the subsequence does not grow along the row
    rows = [(0, 0, flat)]
    for same in equal:
        matched = flat & same
        added = flat + matched
        down = ~((added ^ flat ^ matched) >> 1) & (columns | 1)  # a carry marks growth over the row above
        diagonal = same | down & flat
        flat = (added | flat - matched) & columns
        rows.append((diagonal, down, flat))
    return rows


def _leading_to_end(rows: list[tuple[int, int, int]], width: int) -> list[tuple[int, int, int]]:
    reached = 1 << width
    kept = []
    for diagonal, down, right in reversed(rows):
        run, length = right, 1
        while reached & run:  # follow insertions back, twice as many each time
            reached |= (reached & run) >> length
            run &= run << length
            length *= 2
        diagonal &= reached
        down &= reached
        kept.append((diagonal, down, right & reached))
        reached = diagonal >> 1 | down
    return kept[::-1]
