"""A combination of live systems, which is a system itself."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from copy import copy
from dataclasses import replace
from itertools import compress
from typing import Self

from emendo.combine.ballots import Ballot, Candidate, pool
from emendo.combine.combination import Combination
from emendo.combine.plain import plain_edits
from emendo.edits import Proposal, Tokens
from emendo.errors import InputError, SystemFailure
from emendo.systems.base import SUGGESTION_FLOOR, OnFailure, Screen, System

Proposals = list[list[Proposal]]  # for each sentence


class CombinedSystem(System):
    """Runs a combination's members and keeps the edits that it chooses. Closing it closes them.

    `threshold` overrides the combination's own. A member that fails raises `SystemFailure`; when
    `on_failure` is set it is given that error instead, and the other members decide.
    `judge` is a tagger to run in place of the judge that the combination names. It may be a member too.
    `screen` is the tagger that the combination names as its screen, if that is no member. Without it, the
    members read every sentence.
    """

    def __init__(
        self,
        combination: Combination,
        members: Mapping[str, System],
        *,
        name: str = "combination",
        threshold: float | None = None,
        on_failure: OnFailure | None = None,
        judge: System | None = None,
        screen: System | None = None,
    ) -> None:
        combination.check_names(list(members))
        self._judge = combination.open_judge(judge)
        self._screen = _screen_of(combination, members, screen)
        self._parts = list(members.values())
        for helper in (self._judge.tagger if self._judge else None, self._screen):
            if helper and helper not in self._parts:
                self._parts.append(helper)
        self.combination = combination
        self.members = {member: members[member] for member in combination.systems}
        self.name = name
        self.remote = all(part.remote for part in self._parts)
        self.rereads = all(member.rereads for member in members.values())
        self.threshold = combination.threshold if threshold is None else threshold
        self._floor = SUGGESTION_FLOOR
        self._on_failure = on_failure

    def propose(self, sentences: Sequence[Tokens]) -> Proposals:
        return self._winners(sentences, self.threshold)

    def consider(self, sentences: Sequence[Tokens]) -> Proposals:
        return self._winners(sentences, min(self._floor, self.threshold))

    def doubts(self, sentences: Sequence[Tokens]) -> list[float] | None:
        """Those of its first member that can tell."""
        answers = (member.doubts(sentences) for member in self.members.values())
        return next((answer for answer in answers if answer is not None), None)

    def forget(self) -> None:
        for part in self._parts:
            part.forget()

    def considering(self, floor: float) -> Self:
        bolder = copy(self)
        bolder._floor = min(floor, self._floor)
        return bolder

    def tolerating(self, on_failure: OnFailure) -> Self:
        tolerant = copy(self)
        tolerant._on_failure = on_failure
        return tolerant

    def vocabulary(self) -> Sequence[str]:
        return max((member.vocabulary() for member in self.members.values()), key=len)

    def warm_up(self, sentences: Sequence[Tokens]) -> None:
        for part in self._parts:
            part.warm_up(sentences)

    def close(self) -> None:
        with ExitStack() as stack:  # every one is closed even if one raises
            for part in self._parts:
                stack.callback(part.close)

    def _winners(self, sentences: Sequence[Tokens], least: float) -> Proposals:
        """The edits that are rated `least` or more and beat their rivals, past any screen."""
        if not (self._screen and self.combination.screen):
            return self._combine(sentences, least)
        passed = self._screen.screen(sentences, self.combination.screen[1])
        answers = iter(self._combine(list(compress(sentences, passed)), least))
        return [next(answers) if each else [] for each in passed]

    def _combine(self, sentences: Sequence[Tokens], least: float) -> Proposals:
        if not sentences:
            return []
        answers = self._ask_all(sentences)
        absent = [index for index, answer in enumerate(answers) if isinstance(answer, SystemFailure)]
        for answer in answers:
            if isinstance(answer, SystemFailure):
                if self._on_failure is None or len(absent) == len(answers):
                    raise answer
                self._on_failure(answer)
        silence: Proposals = [[] for _ in sentences]
        offers = [
            row for answer in answers for row in (silence if isinstance(answer, SystemFailure) else answer)
        ]
        typed = self._typed([*sentences] * len(answers), offers)  # one batch, so each sentence is parsed once
        size = len(sentences)
        ballots = pool(sentences, [typed[start : start + size] for start in range(0, len(typed), size)])
        if absent:
            ballots = [_with_proxy_votes(ballot, absent, len(answers)) for ballot in ballots]
        if self._judge:
            ballots = self._judge.judged(ballots, voters=len(answers))
        chosen = self.combination.choose(ballots, threshold=least)
        if not absent:
            return chosen
        failed = {self.combination.systems[index] for index in absent}
        return [
            [replace(p, systems=tuple(name for name in p.systems if name not in failed)) for p in row]
            for row in chosen
        ]

    def _typed(self, sentences: Sequence[Tokens], offers: Proposals) -> Proposals:
        if self.combination.plain:
            return list(map(plain_edits, sentences, offers))
        from emendo.annotation import retype

        return retype(sentences, offers)

    def _ask_all(self, sentences: Sequence[Tokens]) -> list[Proposals | SystemFailure]:
        """Remote members wait side by side while the local ones take turns on this thread."""
        remote = [name for name, member in self.members.items() if member.remote]
        executor = ThreadPoolExecutor(max(1, len(remote)), thread_name_prefix="emendo-member")
        try:
            waiting = {name: executor.submit(self._ask, name, sentences) for name in remote}
            answers = {name: self._ask(name, sentences) for name in self.members if name not in waiting}
            return [waiting[name].result() if name in waiting else answers[name] for name in self.members]
        finally:
            executor.shutdown(wait=False)  # Ctrl-C must not wait for a slow member

    def _ask(self, name: str, sentences: Sequence[Tokens]) -> Proposals | SystemFailure:
        """One member's proposals, or its failure. This is the only place where a member is asked."""
        member = self.members[name]
        if self._on_failure:
            member = member.tolerating(self._on_failure)
        try:
            answer = (member.consider if self.combination.evidence else member.propose)(sentences)
        except Exception as error:
            cause = error.cause if isinstance(error, SystemFailure) else str(error) or type(error).__name__
            failure = SystemFailure(name, cause)
            failure.__cause__ = error
            return failure
        if len(answer) != len(sentences):
            return SystemFailure(name, f"answered {len(answer)} of {len(sentences)} sentences")
        self.combination.note_missing_confidence(name, answer)
        return answer


def _screen_of(
    combination: Combination, members: Mapping[str, System], given: System | None
) -> Screen | None:
    if not combination.screen:
        return None
    name, _ = combination.screen
    screen = members.get(name, given)
    if screen is None or isinstance(screen, Screen):
        return screen
    raise InputError(f"{name} cannot screen sentences: only a tagger can")


def _with_proxy_votes(ballot: Ballot, absent: Sequence[int], systems: int) -> Ballot:
    """Let absent members side with the majority of the rest: their silence is no vote against an edit."""

    def filled(candidate: Candidate) -> Candidate:
        in_favour = sum(confidence is None or confidence >= 0.5 for confidence in candidate.votes.values())
        proxies = dict.fromkeys(absent) if 2 * in_favour > systems - len(absent) else {}
        return replace(candidate, votes={**candidate.votes, **proxies})

    return Ballot(ballot.source, tuple(map(filled, ballot.candidates)))
