"""A fitted way of combining named systems: fitted, applied, saved and loaded."""

import difflib
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Self

from emendo.combine.ballots import Ballot, pool
from emendo.combine.judging import OWN_JUDGE, SAVED_NAMES, TaggerJudge
from emendo.combine.learned import Learned
from emendo.combine.plain import parts_of, plain_offers
from emendo.combine.rule import Rule
from emendo.combine.sample import Sample
from emendo.combine.selection import Selection
from emendo.combine.vote import Vote
from emendo.corpus import Gold, Hypothesis, Streams, load_gold, load_hypotheses, stream_hypotheses
from emendo.corpus.gold import Columns
from emendo.corpus.hypotheses import Outputs
from emendo.corpus.parallel import Text
from emendo.edits import Edit, Proposal, Tokens, apply_edits
from emendo.errors import InputError
from emendo.files import StrPath
from emendo.metrics.errant import are_errant_types
from emendo.shipped import BUILT_IN
from emendo.storage import load_json, save_json

if TYPE_CHECKING:
    from emendo.systems.specs import Spec

logger = logging.getLogger(__name__)

FORMAT_VERSION = 5  # 2 added `plain` and `screen`, 3 `evidence`, 4 `judge`, and 5 a screen that is no member
_RULES: dict[str, Any] = {"selection": Selection, "vote": Vote, "learned": Learned}
METHODS = tuple(_RULES)
METRICS = ("errant", "maxmatch")
DEFAULT_METHOD = "learned"
MOST_SYSTEMS = 100
_CHUNK = 64  # sentences whose candidates are held at once


@dataclass(frozen=True, repr=False)
class Combination:
    """Chooses among the edits of `systems`: those that its rule rates `threshold` or more, best first.

    With `plain` it reads their own edits, not ERRANT's, and needs no parser. With a `screen`, a tagger and a
    level of doubt, only the sentences that it doubts so much are put to the systems.
    With a `judge`, the name of a tagger, it also weighs what that tagger makes of each candidate.
    """

    systems: tuple[str, ...]
    method: str
    rule: Rule
    threshold: float
    beta: float = 0.5
    plain: bool = False
    screen: tuple[str, float] | None = None
    judge: str | None = None
    _noted: set[str] = field(default_factory=set, init=False, compare=False)

    @property
    def evidence(self) -> bool:
        """Whether it rates all that its systems consider, by the evidence that they give."""
        return isinstance(self.rule, Learned) and self.rule.reads_evidence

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
        metric: str = "errant",
        order: str | None = None,
        split_overlaps: bool = False,
        plain: bool = False,
        judge: "Spec | None" = None,
    ) -> Self:
        """Fit for the best F with this `beta`. Hypotheses and gold are given as to `emendo.score`.

        `metric` (`"errant"` or `"maxmatch"`) and `judge` (a tagger, such as `"open"`) are for `learned`.
        `order` (`"(a+b)+(c+d)"`, or `"all"` for all subsets at once) and `split_overlaps` are for selection.
        """
        check_options(method=method, beta=beta, metric=metric, judged=judge is not None)
        tagger = None if judge is None else TaggerJudge.open(judge)
        loaded = load_gold(gold, source=source, refs=refs, pairs=pairs, columns=columns)
        sample = Sample.of(load_hypotheses(hypotheses, loaded.sources), loaded, plain=plain)
        if tagger:
            sample = sample.judged_by(tagger)
        return cls.fit_sample(
            sample, method=method, beta=beta, metric=metric, order=order, split_overlaps=split_overlaps
        )

    @classmethod
    def fit_sample(
        cls,
        sample: Sample,
        *,
        method: str = DEFAULT_METHOD,
        beta: float = 0.5,
        metric: str = "errant",
        order: str | None = None,
        split_overlaps: bool = False,
    ) -> Self:
        """`fit`, on edits that are already pooled."""
        check_options(
            method=method,
            beta=beta,
            metric=metric,
            order=order,
            split_overlaps=split_overlaps,
            judged=sample.judge is not None,
        )
        _check_size(sample.systems)
        if sample.evidence and method != "learned":
            raise InputError(f"--evidence belongs to --method learned, not {method}")
        own: dict[str, dict[str, Any]] = {
            "selection": {"order": order, "split_overlaps": split_overlaps},
            "learned": {"metric": metric},
        }
        rule = _RULES[method].fit(sample, beta=beta, **own.get(method, {}))
        return cls(sample.systems, method, rule, rule.threshold, beta, sample.plain, judge=sample.judge)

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

    def with_screen(self, system: str, doubt: float) -> Self:
        """The same combination, which when it runs leaves alone the sentences that `system` doubts less."""
        if system not in (*self.systems, *BUILT_IN):
            names = ", ".join(self.systems)
            raise InputError(f"the screen must be one of {names}, or a built-in tagger, not {system}")
        if not 0 <= doubt <= 1:
            raise InputError(f"a screen's doubt is from 0 to 1, not {doubt}")
        return replace(self, screen=(system, doubt))

    def apply(self, hypotheses: Outputs, source: Text, *, judge: "Spec | None" = None) -> list[str]:
        """The combined sentences, in the source's tokenisation. Systems are matched by name.

        `judge` is the tagger that it was fitted with, where that is not a built-in one.
        """
        with stream_hypotheses(hypotheses, source) as streams:
            return [
                " ".join(apply_edits(tokens, (proposal.edit for proposal in proposals)))
                for tokens, proposals in self.stream(streams, judge=judge)
            ]

    def propose(
        self, hypotheses: Sequence[Hypothesis], sources: Sequence[Tokens], *, judge: "Spec | None" = None
    ) -> list[list[Proposal]]:
        """The edits that `apply` makes, each with its confidence and the systems behind it."""
        return [proposals for _, proposals in self.stream(Streams.of(hypotheses, sources), judge=judge)]

    def stream(
        self, streams: Streams, *, judge: "Spec | None" = None
    ) -> Iterator[tuple[Tokens, list[Proposal]]]:
        """Each source sentence with the edits that `apply` makes to it, in bounded memory."""
        self.check_names(streams.names)
        tagger = self.open_judge(judge)
        answers = [
            replace(each, types=None) if each.types and not are_errant_types(each.types) else each
            for each in sorted(streams.answers, key=lambda each: self.systems.index(each.name))
        ]
        rows = self._offers(replace(streams, answers=answers))
        while chunk := list(islice(rows, _CHUNK)):
            sources = [source for source, _ in chunk]
            by_system = list(zip(*(offers for _, offers in chunk), strict=True))
            for name, proposals in zip(self.systems, by_system, strict=True):
                self.note_missing_confidence(name, proposals)
            ballots = pool(sources, by_system)
            if tagger:
                ballots = tagger.judged(ballots, voters=len(self.systems))
            yield from zip(sources, self.choose(ballots), strict=True)

    def choose(self, ballots: Sequence[Ballot], *, threshold: float | None = None) -> list[list[Proposal]]:
        """Each ballot's winners."""
        if self.judge and any(ballot.verdicts is None for ballot in ballots):
            raise InputError(f"the combination needs the verdicts of its judge, {self.judge}")
        threshold = self.threshold if threshold is None else threshold
        return [
            self._winners(ballot, ratings, threshold)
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

    def open_judge(self, given: "Spec | None" = None) -> TaggerJudge | None:
        """Its judge, if it has one: the `given` tagger, or else the built-in one that it names."""
        if given is None and self.judge == OWN_JUDGE:
            raise InputError("the combination was fitted with a judge of your own: add --judge FOLDER")
        if given is not None and self.judge is None:
            raise InputError("the combination was fitted without a judge, so leave out --judge")
        return None if self.judge is None else TaggerJudge.open(self.judge if given is None else given)

    def note_missing_confidence(self, name: str, proposals: Sequence[Sequence[Proposal]]) -> None:
        """Say, once, that a system which was fitted with its confidences now comes without them."""
        usual = self.rule.usual_confidence if isinstance(self.rule, Learned) else {}
        if self.systems.index(name) not in usual or name in self._noted:
            return
        if {proposal.confidence for row in proposals for proposal in row} == {None}:
            self._noted.add(name)
            logger.warning(
                "%s was fitted with its confidences but gives none here, so each of its edits is taken at "
                "%.2f; to use its own, run the system itself, as %s=SPEC",
                *(name, usual[self.systems.index(name)], name),
            )

    def describe(self) -> str:
        """What it accepts, as a clause."""
        if isinstance(self.rule, Vote):
            size = len(self.systems)
            needed = next((votes for votes in range(1, size) if votes / size >= self.threshold), size)
            return f"keeps edits with at least {needed} of {size} votes"
        if self.threshold > 1:
            return "keeps no edits, since none was right often enough"
        clause = f"keeps edits with a confidence of at least {self.threshold:.2f}"
        heard = self.rule.heard if isinstance(self.rule, Learned) else range(len(self.systems))
        if ignored := [name for system, name in enumerate(self.systems) if system not in heard]:
            clause += (
                f" and ignores {', '.join(ignored)}, as noise or a copy: fit again without to save running it"
            )
        return clause

    def save(self, path: StrPath) -> None:
        """Write plain JSON, which holds names and numbers but no sentence, command or address."""
        body = {
            "method": self.method,
            "systems": self.systems,
            "beta": self.beta,
            "threshold": self.threshold,
            "plain": self.plain,
            "screen": self.screen,
            "judge": self.judge,
        }
        save_json(path, "combination", FORMAT_VERSION, {**body, "rule": self.rule.to_json()}, compact=True)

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
            _check_size(systems)
            rule = _RULES[method].from_json(body["rule"], systems)
            if not (threshold := float(body["threshold"])) >= 0:
                raise ValueError(f"the threshold is {threshold}")
            if (judge := body.get("judge")) is not None and judge not in SAVED_NAMES:
                raise ValueError(f"unknown judge {judge!r}")
            beta, plain = float(body["beta"]), bool(body.get("plain"))
            loaded = cls(tuple(systems), method, rule, threshold, beta, plain, judge=judge)
            return loaded.with_screen(*body["screen"]) if body.get("screen") else loaded
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            cause = f"no {error}" if isinstance(error, KeyError) else error
            raise InputError(f"damaged combination: {str(cause)[:120]}", path) from None

    def __repr__(self) -> str:
        return f"<Combination: {self.method} of {', '.join(self.systems)}, threshold {self.threshold:.2f}>"

    def _offers(self, streams: Streams) -> Iterator[tuple[Tokens, list[list[Proposal]]]]:
        if self.plain:
            return plain_offers(streams)
        from emendo.annotation import stream_proposals

        return stream_proposals(streams)

    def _winners(self, ballot: Ballot, ratings: Sequence[float], threshold: float) -> list[Proposal]:
        winners = {
            index: Proposal(self._edit(ballot, index), ratings[index], self._names(ballot, index))
            for index in ballot.decide(ratings, threshold)
        }
        if not self.evidence:
            return list(winners.values())
        return [
            part
            for index, winner in winners.items()
            for part in parts_of(
                ballot.source, replace(winner, alternatives=ballot.alternatives(index, ratings), group=index)
            )
        ]

    def _edit(self, ballot: Ballot, index: int) -> Edit:
        """A plain edit's rough type is for the rule alone."""
        edit = ballot.candidates[index].edit
        return Edit(edit.start, edit.end, edit.replacement) if self.plain else edit

    def _names(self, ballot: Ballot, index: int) -> tuple[str, ...]:
        return tuple(self.systems[system] for system in ballot.candidates[index].votes)


def _check_size(systems: Sequence[str]) -> None:
    if len(systems) > MOST_SYSTEMS:
        raise InputError(f"{len(systems):,} systems are over the limit of {MOST_SYSTEMS}")


def check_options(
    *,
    method: str,
    beta: float,
    metric: str,
    order: str | None = None,
    split_overlaps: bool = False,
    judged: bool = False,
) -> None:
    if method not in METHODS:
        raise InputError(f"no method {method!r}; choose from {', '.join(METHODS)}")
    if not 0 < beta < 1000:
        raise InputError(f"beta must be above 0 and below 1000, not {beta}")
    if method != "selection" and (order is not None or split_overlaps):
        raise InputError(f"--order and --split-overlaps belong to --method selection, not {method}")
    if method != "learned" and judged:
        raise InputError(f"--judge belongs to --method learned, not {method}")
    if metric not in METRICS:
        raise InputError(f"a combination is fitted for {' or '.join(METRICS)}, not {metric!r}")
    if method != "learned" and metric != "errant":
        raise InputError(f"--metric {metric} belongs to --method learned, not {method}")
