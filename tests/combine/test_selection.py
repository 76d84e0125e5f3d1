from functools import partial
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pools import TYPES, chosen_edits, edit, f_of, sample_of, simulated_rows

from emendo import Combination
from emendo.combine.breakdown import Entry, breakdowns
from emendo.combine.order import parse_order
from emendo.combine.selection import Cell
from emendo.errors import InputError

select = partial(Combination.fit_sample, method="selection")


def rows_for(subset, kind, right, wrong, systems=2):
    made = [[edit(0, kind)] * (system in subset) for system in range(systems)]
    return [[[edit(0, kind)], *made]] * right + [[[], *made]] * wrong


@given(
    cells=st.dictionaries(
        st.tuples(st.sampled_from([(0,), (1,), (0, 1), (2,), (0, 1, 2)]), st.sampled_from(TYPES)),
        st.tuples(st.integers(0, 5), st.integers(0, 5)),
        max_size=8,
    ),
    missed=st.integers(1, 20),
    beta=st.sampled_from([0.25, 0.5, 1, 2]),
)
def test_no_set_of_cells_beats_the_one_selected(cells, missed, beta):
    rows = [row for cell, tally in cells.items() for row in rows_for(*cell, *tally, systems=3)]
    sample = sample_of(rows + rows_for((), "R:NOUN", missed, 0, systems=3))
    errors = missed + sum(right for right, _ in cells.values())
    usable = [tally for tally in cells.values() if sum(tally) >= 2]
    best = 0
    for mask in product([False, True], repeat=len(usable)):
        kept = [tally for tally, keep in zip(usable, mask, strict=True) if keep]
        best = max(best, (1 + beta**2) * sum(r for r, _ in kept) / (sum(map(sum, kept)) + beta**2 * errors))
    assert f_of(select(sample, beta=beta, order="all"), sample, beta) == pytest.approx(100 * best)


def test_one_system_alone_is_filtered_by_type():
    sample = sample_of(rows_for((0,), "R:NOUN", 9, 1, systems=1) + rows_for((0,), "R:VERB", 1, 9, systems=1))
    assert {each.type for row in chosen_edits(select(sample), sample) for each in row} == {"R:NOUN"}


def test_a_cell_with_one_sample_is_ignored_at_any_threshold():
    sample = sample_of(rows_for((0,), "R:NOUN", 2, 0) + rows_for((1,), "R:NOUN", 1, 0))
    assert list(map(len, chosen_edits(select(sample).with_threshold(0), sample))) == [1, 1, 0]


def test_a_larger_beta_keeps_a_less_precise_cell():
    sample = sample_of(rows_for((0,), "R:NOUN", 9, 1) + rows_for((1,), "R:NOUN", 4, 6))
    assert [select(sample, beta=beta).threshold for beta in (0.5, 2)] == [0.9, 0.4]


@pytest.mark.parametrize(("first_right", "winner"), [(10, "x"), (8, "y")])
def test_of_two_overlapping_edits_the_more_precise_cell_wins(first_right, winner):
    rows = rows_for((0,), "R:NOUN", first_right, 10 - first_right) + rows_for((1,), "R:VERB", 9, 1)
    clash = sample_of([[[], [edit(0, "R:NOUN", "x")], [edit(0, "R:VERB", "y", end=2)]]])
    ((proposal,),) = select(sample_of(rows), beta=2).choose(clash.ballots)
    assert proposal.edit.replacement == (winner,)


def test_the_finer_split_separates_overlapped_edits():
    contested = [[[edit(0, word="z")], [edit(0)], [edit(0, word="y")]]] * 5
    sample = sample_of(rows_for((0,), "R:NOUN", 5, 0) + contested)
    rule = select(sample, split_overlaps=True).rule
    assert rule.keeps(Cell((0,), "R:NOUN", overlapped=False))
    assert not rule.keeps(Cell((0,), "R:NOUN", overlapped=True))
    assert select(sample).rule.tallies[Cell((0,), "R:NOUN")] == (5, 10)


def test_a_later_step_sees_only_what_the_earlier_one_kept():
    rows = rows_for((0, 1), "R:NOUN", 9, 1, systems=3) + rows_for((0, 2), "R:NOUN", 1, 9, systems=3)
    rule = select(sample_of(rows), order="a+b+c").rule
    assert rule.tallies == {Cell((0,), "R:NOUN"): (9, 10), Cell((1,), "R:NOUN"): (1, 10)}


def test_systems_are_paired_off_by_rank_by_default():
    sample = sample_of(simulated_rows(100, [(0.4, 0.4), (0.95, 0.02), (0.8, 0.15), (0.6, 0.3), (0.1, 0.4)]))
    assert select(sample).rule.describe(sample.systems) == ["((b+c)+(d+a))", "e"]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("a+b+c+d", (((0, 1), 2), 3)),
        (" ( a + b ) + (c+d)", ((0, 1), (2, 3))),
        ("(d,b,c)+a", ((3, 1, 2), 0)),
        ("a,b,c,d", (0, 1, 2, 3)),
    ],
)
def test_orders(text, order):
    assert parse_order(text, list("abcd")) == order


def test_an_order_takes_names_with_signs_and_spaces():
    assert parse_order("my run+T5+lm+T5", ["T5", "T5+lm", "my run"]) == ((2, 1), 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a+x", "names x"),
        ("a+a", "a twice"),
        ("a", "leaves out b"),
        ("(a+b", "bracket"),
        ("a+", "lacks"),
        ("a+b)", "unexpected"),
    ],
)
def test_bad_orders(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_order(text, ["a", "b"])


def test_table_1_has_a_column_for_each_subset():
    rows = rows_for((0,), "R:NOUN", 1, 9) + rows_for((0, 1), "R:NOUN", 8, 2) + rows_for((1,), "R:VERB", 3, 0)
    sample = sample_of(rows)
    (table,) = breakdowns(select(sample), sample)
    assert table.columns == ["1 only", "both", "2 only"]
    assert [(row.type, row.frequency) for row in table.rows] == [("R:NOUN", 0.75), ("R:VERB", 0.25)]
    assert table.rows[0].entries == [Entry(1, 10, 0), Entry(8, 10, 10), None]


def test_the_interval_is_wilsons():
    from scipy.stats import binomtest

    assert Entry(8, 10, 0).interval == pytest.approx(
        binomtest(8, 10).proportion_ci(method="wilson"), abs=1e-4
    )
