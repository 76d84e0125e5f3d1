"""MaxMatch (Dahlmeier and Ng 2012): cut a hypothesis into the edits that agree best with the gold."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from emendo.edits import Annotated, Edit, Tokens
from emendo.errors import InputError
from emendo.metrics.counts import Counts, Tally
from emendo.metrics.maxmatch.lattice import Lattice
from emendo.metrics.maxmatch.listed import ListedArcs, TooManyArcs

MAX_TOKENS = 5000


class _Paths(Protocol):
    def best_edits(self, gold: Sequence[Edit]) -> list[Edit]: ...


class MaxMatch:
    """Counts systems against one gold. A line that an earlier system also wrote is not worked out again."""

    def __init__(
        self,
        gold: Sequence[Annotated],
        *,
        beta: float = 0.5,
        max_unchanged: int = 2,
        ignore_whitespace_casing: bool = False,
    ) -> None:
        self._gold = gold
        self._beta = beta
        self._max_unchanged = max_unchanged
        self._ignore_whitespace_casing = ignore_whitespace_casing
        self._known: dict[tuple[int, Tokens], dict[int, Counts]] = {}

    def count(self, targets: Sequence[Tokens]) -> Tally:
        """Score each sentence against the annotator who gives the best corpus F so far."""
        tally = Tally([], [])
        running = Counts()
        for line, (sentence, target) in enumerate(zip(self._gold, targets, strict=True), 1):
            if max(len(sentence.source), len(target)) > MAX_TOKENS:
                raise InputError(f"MaxMatch takes sentences of up to {MAX_TOKENS:,} tokens", line=line)
            if (line, target) not in self._known:
                self._known[line, target] = self._by_annotator(sentence, target)
            counts = self._known[line, target]
            best = _best_annotator(counts, running, self._beta)
            running = running.plus(counts[best])
            tally.counts.append(counts[best])
            tally.annotators.append(best)
        return tally

    def _by_annotator(self, sentence: Annotated, target: Tokens) -> dict[int, Counts]:
        source = sentence.source
        paths = None if target == source else _paths(Lattice(source, target), self._max_unchanged)
        counts = {}
        for annotator, gold in sorted((sentence.annotations or {0: ()}).items()):
            proposed = paths.best_edits(gold) if paths else []
            if self._ignore_whitespace_casing:
                proposed = [
                    edit
                    for edit in proposed
                    if _bare(source[edit.start : edit.end]) != _bare(edit.replacement)
                ]
            correct = _correct(proposed, gold)
            counts[annotator] = Counts(correct, len(proposed) - correct, len(gold) - correct)
        return counts


def count(targets: Sequence[Tokens], gold: Sequence[Annotated], *, beta: float = 0.5) -> Tally:
    """One system's counts with the official defaults."""
    return MaxMatch(gold, beta=beta).count(targets)


def _paths(lattice: Lattice, max_unchanged: int) -> _Paths:
    try:
        return ListedArcs(lattice, max_unchanged)
    except TooManyArcs:
        from emendo.metrics.maxmatch.dense import DenseLattice  # most runs never need numpy

        return DenseLattice(lattice, max_unchanged)


def _bare(tokens: Tokens) -> str:
    return "".join(tokens).lower()


def _correct(proposed: Sequence[Edit], gold: Sequence[Edit]) -> int:
    """An edit scores once for every gold edit that it matches after the last one matched, in file order."""
    correct = unmatched_from = 0
    for edit in proposed:
        for index, wanted in enumerate(gold[unmatched_from:], unmatched_from):
            same_span = wanted.start == edit.start and wanted.end == edit.end
            if same_span and edit.replacement in (wanted.replacement, *wanted.alternatives):
                correct, unmatched_from = correct + 1, index + 1
    return correct


def _best_annotator(counts: Mapping[int, Counts], running: Counts, beta: float) -> int:
    if len(counts) == 1:
        return next(iter(counts))
    weight = beta * beta

    def merit(annotator: int) -> tuple[float, int, float]:
        tp, fp, fn = running.plus(counts[annotator])
        size = weight * (tp + fn) + (tp + fp)
        return (1 + weight) * tp / size if size else 1.0, tp, -size

    return max(counts, key=merit)
