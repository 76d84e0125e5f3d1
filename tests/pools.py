"""Made-up pools of systems whose true precision is known, for testing ways of combining."""

from random import Random

from emendo.combine.ballots import pool
from emendo.combine.sample import Sample
from emendo.edits import Annotated, Edit, Proposal
from emendo.metrics.counts import f_score
from emendo.metrics.errant import count

SOURCE = tuple(f"w{index}" for index in range(20))
TYPES = ("R:NOUN", "R:VERB", "R:SPELL")


def edit(start, kind="R:NOUN", word="x", end=None):
    return Edit(start, start + 1 if end is None else end, tuple(word.split()), kind)


def sample_of(rows, names="abcdefgh"):
    """A row is the gold's edits, and then each system's edits or proposals."""
    gold = [Annotated(SOURCE, {0: tuple(row[0])}) for row in rows]
    proposals = [
        [[each if isinstance(each, Proposal) else Proposal(each) for each in own] for own in system]
        for system in list(zip(*rows, strict=True))[1:]
    ]
    return Sample(tuple(names[: len(proposals)]), pool([SOURCE] * len(rows), proposals), gold)


def simulated_rows(size, skills, seed=0):
    """A system's skill is its (hit rate, false-alarm rate), for all types or as a mapping by type."""
    random, rows = Random(seed), []
    for _ in range(size):
        row = [[] for _ in range(len(skills) + 1)]
        for start in (1, 6, 11, 16):
            candidate, wrong = edit(start, random.choice(TYPES)), random.random() < 0.5
            row[0] += [] if wrong else [candidate]
            for own, skill in zip(row[1:], skills, strict=True):
                rates = skill[candidate.type] if isinstance(skill, dict) else skill
                own += [candidate] * (random.random() < rates[wrong])
        rows.append(row)
    return rows


def chosen_edits(combination, sample):
    return [[proposal.edit for proposal in row] for row in combination.choose(sample.ballots)]


def f_of(combination, sample, beta=0.5):
    return 100 * f_score(*count(chosen_edits(combination, sample), sample.gold, beta=beta).total, beta=beta)
