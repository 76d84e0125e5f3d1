import numpy as np
import pytest

from emendo.metrics import significance
from emendo.metrics.counts import f_score
from emendo.metrics.significance import difference, percentile_interval, resample


def share(hits, tries):
    return hits / tries


def coin(rng, chance, size):
    return np.stack([rng.random(size) < chance, np.ones(size)], axis=1)


def paired_test(table, baseline, score, **options):
    ours, theirs = resample([table, baseline], score, **options)
    return difference(score(*table.sum(axis=0)) - score(*baseline.sum(axis=0)), ours - theirs)


def test_resampling_is_the_plain_bootstrap_whatever_the_chunks(monkeypatch):
    monkeypatch.setattr(significance, "_CELLS_AT_ONCE", 100)
    systems = np.random.default_rng(1).integers(4, size=(2, 30, 3))
    draws = np.random.default_rng(7).integers(30, size=(50, 30))
    expected = [[f_score(*table[rows].sum(axis=0)) for rows in draws] for table in systems]
    assert resample(systems, f_score, samples=50, seed=7) == pytest.approx(np.array(expected))


def test_the_interval_of_a_proportion_is_the_textbook_one():
    table = np.array([[1, 1], [0, 1]] * 200)
    interval = percentile_interval(resample([table], share)[0])
    assert interval == pytest.approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.006)


def test_a_system_does_not_differ_from_itself():
    table = coin(np.random.default_rng(0), 0.5, 50)
    assert paired_test(table, table, share) == (0, 0, 0, 1)


def test_a_small_consistent_gain_is_found():
    baseline = coin(np.random.default_rng(0), 0.5, 400)
    better = baseline.copy()
    better[:30, 0] = 1
    test = paired_test(better, baseline, share)
    assert 0 < test.low < test.value < test.high
    assert test.p_value < 0.01


def test_equal_systems_are_called_different_about_one_time_in_twenty():
    rng = np.random.default_rng(0)
    tests = [paired_test(coin(rng, 0.5, 100), coin(rng, 0.5, 100), share, samples=200) for _ in range(300)]
    assert 6 <= sum(test.p_value < 0.05 for test in tests) <= 27
