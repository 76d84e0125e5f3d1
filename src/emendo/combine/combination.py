"""A fitted way of combining named systems: fitted, applied, saved and loaded."""

import difflib
import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from emendo.combine.ballots import Ballot, pool
from emendo.combine.rule import Rule
from emendo.combine.sample import Sample
from emendo.combine.selection import Selection
from emendo.combine.vote import Vote
from emendo.corpus import Gold, Hypothesis, load_gold, load_hypotheses, read_tokenized
from emendo.corpus.gold import Columns
from emendo.corpus.hypotheses import Output
from emendo.corpus.parallel import Text
from emendo.edits import Proposal, Tokens, apply_edits
from emendo.errors import InputError
from emendo.files import StrPath
from emendo.storage import load_json, save_json

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
_RULES: dict[str, Any] = {"selection": Selection, "vote": Vote}
METHODS = tuple(_RULES)
DEFAULT_METHOD = "selection"
_CHUNK = 8192  # sentences whose candidates are held at once

Outputs = Iterable[Output] | Mapping[str, Output]


@dataclass(frozen=True, repr=False)
class Combination:
    """Chooses among the edits of `systems`: those that its rule rates `threshold` or more, best first."""

    systems: tuple[str, ...]
    method: str
    rule: Rule
    threshold: float
    beta: float = 0.5

    @classmethod
    def fit(
        cls,
        hypotheses: Outputs,
        gold: StrPath | Gold | None = None,
        *,
        source: Text | None = None,
        refs: StrPath | Sequence[Text] | None = None,
        pairs: StrPath | None = None,
        columns: Columns | None = None,
        method: str = DEFAULT_METHOD,
        beta: float = 0.5,
        order: str | None = None,
        split_overlaps: bool = False,
    ) -> Self:
        """Fit for the best F with this `beta`. Hypotheses and gold are given as to `emendo.score`.

        `order` (`"(a+b)+(c+d)"`, or `"all"` for all subsets at once) and `split_overlaps` are for selection.
        """
        loaded = load_gold(gold, source=source, refs=refs, pairs=pairs, columns=columns)
        sample = Sample.of(load_hypotheses(hypotheses, loaded.sources), loaded)
        return cls.fit_sample(sample, method=method, beta=beta, order=order, split_overlaps=split_overlaps)

    @classmethod
    def fit_sample(
        cls,
        sample: Sample,
        *,
        method: str = DEFAULT_METHOD,
        beta: float = 0.5,
        order: str | None = None,
        split_overlaps: bool = False,
    ) -> Self:
        """`fit`, on edits that are already pooled."""
        check_options(method=method, beta=beta, order=order, split_overlaps=split_overlaps)
        options = {"order": order, "split_overlaps": split_overlaps} if method == "selection" else {}
        rule = _RULES[method].fit(sample, beta=beta, **options)
        return cls(sample.systems, method, rule, rule.threshold, beta)

    @classmethod
    def vote(cls, systems: Sequence[str], *, min_votes: int | None = None) -> Self:
        """A vote that needs no gold: by default, of more than half of the systems."""
        rule = Vote.of(len(systems), min_votes)
        return cls(tuple(systems), "vote", rule, rule.threshold)

    def with_threshold(self, threshold: float) -> Self:
        """The same combination, made bolder or more careful."""
        if not 0 <= threshold <= 1:
            raise InputError(f"a threshold is from 0 to 1, not {threshold}")
        return replace(self, threshold=threshold)

    def apply(self, hypotheses: Outputs, source: Text) -> list[str]:
        """The combined output, a sentence a line in the source's tokenisation. Systems are matched by name."""
        sources = read_tokenized(source)
        chosen = self.propose(load_hypotheses(hypotheses, sources), sources)
        return [
            " ".join(apply_edits(tokens, (proposal.edit for proposal in proposals)))
            for tokens, proposals in zip(sources, chosen, strict=True)
        ]

    def propose(self, hypotheses: Sequence[Hypothesis], sources: Sequence[Tokens]) -> list[list[Proposal]]:
        """The edits that `apply` makes, each with its confidence and the systems behind it."""
        from emendo.annotation import hypothesis_edits

        self.check_names([hypothesis.name for hypothesis in hypotheses])
        edits = hypothesis_edits(sources, sorted(hypotheses, key=lambda h: self.systems.index(h.name)))
        chosen: list[list[Proposal]] = []
        for start in range(0, len(sources), _CHUNK):
            rows = slice(start, start + _CHUNK)
            chosen += self.choose(pool(sources[rows], [system[rows] for system in edits]))
        return chosen

    def choose(self, ballots: Sequence[Ballot], *, threshold: float | None = None) -> list[list[Proposal]]:
        """Each ballot's winners."""
        threshold = self.threshold if threshold is None else threshold
        return [
            [
                Proposal(ballot.candidates[index].edit, ratings[index], self._names(ballot, index))
                for index in ballot.decide(ratings, threshold)
            ]
            for ballot, ratings in zip(ballots, self.rule.rate(ballots), strict=True)
        ]

    def check_names(self, names: Sequence[str]) -> None:
        """Refuse any set of systems but the one that was fitted."""
        missing = [name for name in self.systems if name not in names]
        extra = [name for name in names if name not in self.systems]
        if missing and extra:
            meant = difflib.get_close_matches(extra[0], missing, n=1, cutoff=0)[0]
            raise InputError(
                f"the combination has no system {', '.join(extra)} and needs {', '.join(missing)}; "
                f"if {extra[0]} is {meant}, name it so, as {meant}=FILE"
            )
        if missing:
            raise InputError(f"the combination also needs the system {', '.join(missing)}")
        if extra:
            raise InputError(
                f"the combination has no system {', '.join(extra)}, only {', '.join(self.systems)}"
            )

    def save(self, path: StrPath) -> None:
        """Write plain JSON, which holds names and numbers but no sentence, command or address."""
        body = {
            "method": self.method,
            "systems": self.systems,
            "beta": self.beta,
            "threshold": self.threshold,
        }
        save_json(path, "combination", FORMAT_VERSION, {**body, "rule": self.rule.to_json()})

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read what `save` wrote. Nothing is run or contacted."""
        body = load_json(path, "combination", FORMAT_VERSION)
        try:
            method, systems = body["method"], body["systems"]
            if method not in _RULES:
                raise ValueError(f"unknown method {method!r}")
            named = isinstance(systems, list) and all(isinstance(name, str) for name in systems)
            if not (named and 0 < len(systems) == len(set(systems))):
                raise ValueError("systems must be a list of distinct names")
            rule = _RULES[method].from_json(body["rule"], systems)
            return cls(tuple(systems), method, rule, float(body["threshold"]), float(body["beta"]))
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            cause = f"no {error}" if isinstance(error, KeyError) else error
            raise InputError(f"damaged combination: {cause}", path) from None

    def __repr__(self) -> str:
        return f"<Combination: {self.method} of {', '.join(self.systems)}, threshold {self.threshold:.2f}>"

    def _names(self, ballot: Ballot, index: int) -> tuple[str, ...]:
        return tuple(self.systems[system] for system in ballot.candidates[index].votes)


def check_options(
    *, method: str, beta: float, order: str | None = None, split_overlaps: bool = False
) -> None:
    if method not in METHODS:
        raise InputError(f"no method {method!r}; choose from {', '.join(METHODS)}")
    if not 0 < beta < 1000:
        raise InputError(f"beta must be above 0 and below 1000, not {beta}")
    if method != "selection" and (order is not None or split_overlaps):
        raise InputError(f"--order and --split-overlaps belong to --method selection, not {method}")
