import random
from argparse import Namespace
from collections import Counter

import pytest
from errant.commands import compare_m2

from emendo.corpus import format_m2
from emendo.edits import Annotated, Edit
from emendo.metrics.counts import f_score
from emendo.metrics.errant import Matching, count, type_at

SOURCE = tuple("abcdef")
TYPES = ["R:NOUN", "R:VERB:SVA", "M:DET", "U:DET", "UNK"]
FLAGS = {"correction": "cs", "typed-correction": "cse", "span-detection": "ds", "token-detection": "dt"}


def random_edits(rng):
    starts = sorted(rng.choices(range(4), k=rng.randint(0, 4)))
    return tuple(
        Edit(start, start + rng.choice([0, 1, 1, 2]), ("x",) * rng.choice([0, 1, 1, 2]), rng.choice(TYPES))
        for start in starts
    )


def official(proposed, gold, beta, matching):
    """What `errant_compare` counts, by its own functions."""
    flags = {flag: mode == matching.mode for mode, flag in FLAGS.items()}
    sizes = {size: size == matching.size for size in ("single", "multi")}
    args = Namespace(beta=beta, verbose=False, filt=matching.ignore, **flags, **sizes)
    totals, types = Counter(), {}
    for edits, sentence in zip(proposed, gold, strict=True):
        blocks = (format_m2(each).strip() for each in (Annotated(SOURCE, {0: edits}), sentence))
        ours, theirs = (compare_m2.process_edits(compare_m2.simplify_edits(block), args) for block in blocks)
        counts, by_type = compare_m2.evaluate_edits(ours, theirs, totals, 0, "", args)
        totals += Counter(counts)
        types = compare_m2.merge_dict(types, by_type)
    return (totals["tp"], totals["fp"], totals["fn"]), types


@pytest.mark.parametrize("mode", FLAGS)
@pytest.mark.parametrize(
    ("size", "ignore", "beta"),
    [("all", (), 0.5), ("single", (), 1.0), ("multi", (), 0.5), ("all", ("M:DET",), 2.0)],
)
def test_counts_are_those_of_errant_compare(mode, size, ignore, beta):
    rng = random.Random(f"{mode} {size}")
    proposed = [random_edits(rng) for _ in range(300)]
    gold = [
        Annotated(SOURCE, {who: random_edits(rng) for who in rng.sample(range(3), rng.randint(1, 3))})
        for _ in proposed
    ]
    matching = Matching(mode, size, frozenset(ignore))
    tally = count(proposed, gold, beta=beta, matching=matching)
    totals, types = official(proposed, gold, beta, matching)
    assert tally.total == totals
    for number, level in enumerate(("operation", "category", "type"), 1):
        expected = compare_m2.processCategories(types, number)
        assert tally.by_type(level) == {name: tuple(row) for name, row in expected.items()}


def test_one_insertion_earns_both_of_its_copies_in_the_gold():
    gold = Annotated(SOURCE, {0: tuple(Edit(3, 3, (word,)) for word in (",", "old", ","))})
    assert count([[Edit(3, 3, (",",))]], [gold]).total == (2, 0, 1)


@pytest.mark.parametrize(("word", "expected"), [("x", (1, 0, 0)), ("y", (1, 0, 0)), ("z", (0, 1, 1))])
def test_either_alternative_matches(word, expected):
    gold = Annotated(SOURCE, {0: (Edit(0, 1, ("x",), alternatives=(("y",),)),)})
    assert count([[Edit(0, 1, (word,))]], [gold]).total == expected


@pytest.mark.parametrize(("name", "left"), [("M:DET", 2), ("DET", 1), ("R", 2), ("D", 3)])
def test_a_type_is_ignored_at_any_level(name, left):
    edits = [Edit(n, n + 1, (), kind) for n, kind in enumerate(["M:DET", "U:DET", "R:NOUN"])]
    assert (
        count([edits], [Annotated(SOURCE, {})], matching=Matching(ignore=frozenset([name]))).total.fp == left
    )


def test_types_of_other_schemes_stay_whole():
    assert type_at("operation", "Mec") == type_at("category", "Mec") == "Mec"


@pytest.mark.parametrize(
    ("counts", "expected"), [((0, 0, 0), 1), ((0, 0, 3), 0), ((0, 2, 3), 0), ((1, 0, 4), 5 / 9)]
)
def test_f_score(counts, expected):
    assert f_score(*counts) == pytest.approx(expected)
