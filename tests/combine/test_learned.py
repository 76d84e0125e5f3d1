import json
import logging
import subprocess
import sys
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean

import pytest
from pools import SOURCE, TYPES, chosen_edits, edit, f_of, sample_of, simulated_rows

from emendo import Combination
from emendo.combine.sample import Sample
from emendo.corpus import Hypothesis
from emendo.edits import Annotated, Proposal

learn = Combination.fit_sample
vote = partial(Combination.fit_sample, method="vote")

SPECIALISTS = [{kind: (0.9, 0.05) if kind == own else (0.4, 0.4) for kind in TYPES} for own in TYPES]


@pytest.fixture(scope="module")
def unseen():
    return simulated_rows(600, SPECIALISTS, seed=1)


def test_it_learns_whom_to_trust_on_each_type(unseen):
    sample, unseen = sample_of(simulated_rows(400, SPECIALISTS)), sample_of(unseen)
    assert f_of(learn(sample), unseen) > f_of(vote(sample), unseen) + 3


def test_a_small_sample_is_not_overfitted():
    equals = [(0.7, 0.2)] * 5
    unseen = sample_of(simulated_rows(500, equals, seed=99))
    samples = [sample_of(simulated_rows(40, equals, seed=seed)) for seed in range(4)]
    assert mean(f_of(learn(each), unseen) - f_of(vote(each), unseen) for each in samples) > -0.5


def test_a_larger_beta_accepts_more():
    sample = sample_of(simulated_rows(200, SPECIALISTS))
    careful, bold = (sum(map(len, chosen_edits(learn(sample, beta=beta), sample))) for beta in (0.3, 2))
    assert bold > careful


def test_a_noise_system_changes_nothing(unseen):
    def with_noise(rows):
        random = Random(0)
        return sample_of([[*row, [edit(random.randrange(20), word="junk")]] for row in rows])

    rows = simulated_rows(200, SPECIALISTS)
    clean = chosen_edits(learn(sample_of(rows)), sample_of(unseen))
    assert chosen_edits(learn(with_noise(rows)), with_noise(unseen)) == clean


def test_a_poor_system_with_one_skill_is_still_heard():
    junk = [edit(start, "R:OTHER", "junk") for start in (5, 10, 15)]
    rows = [[[edit(0)], [edit(0)], junk]] * 200 + [[[edit(2, "R:SPELL")], [], [edit(2, "R:SPELL")]]] * 25
    sample = sample_of(rows)
    assert chosen_edits(learn(sample), sample)[-1] == [edit(2)]


def test_a_copy_of_a_system_changes_nothing(unseen):
    rows = simulated_rows(400, SPECIALISTS)
    copied = [sample_of([[*row, row[1]] for row in part]) for part in (rows, unseen)]
    combination = learn(copied[0])
    assert chosen_edits(combination, copied[1]) == chosen_edits(learn(sample_of(rows)), sample_of(unseen))
    assert "ignores d" in combination.describe()


def test_every_annotator_counts():
    sample = sample_of([[[], [edit(0), edit(5, "R:VERB")]]] * 40)
    gold = [Annotated(SOURCE, {0: (), 1: (replace(edit(0, word="y"), alternatives=(("x",),)),)})] * 40
    sample = Sample(sample.systems, sample.ballots, gold)
    assert chosen_edits(learn(sample), sample)[0] == [edit(0)]


def test_fitting_for_maxmatch_forgives_boundaries():
    split = [edit(3), edit(4, "M:PUNCT", ",", end=4)]
    rows = [[[edit(3, word="x ,")], split]] * 40 + [[[edit(10, "R:VERB")], [edit(10, "R:VERB")]]] * 40
    sample = sample_of(rows)
    assert chosen_edits(learn(sample), sample)[0] == []
    assert chosen_edits(learn(sample, metric="maxmatch"), sample)[0] == split


def test_systems_that_propose_nothing_can_be_fitted():
    combination = learn(sample_of([[[edit(0)], [], []]] * 3))
    assert combination.choose(sample_of([[[], [edit(0)], []]]).ballots) == [[]]


def test_only_function_words_are_saved(tmp_path):
    edits = [edit(0, word="Wysocki"), edit(5, "R:PREP", "under")]
    learn(sample_of([[edits, edits, []]] * 30)).save(tmp_path / "c.json")
    text = (tmp_path / "c.json").read_text().lower()
    assert "under" in text
    assert "wysocki" not in text


def generous_rows(size, seed):
    """One system proposes everything, and is overconfident about verbs. The other seldom speaks."""
    random, rows = Random(seed), []
    for _ in range(size):
        row = [[], [], []]
        for start in (1, 6, 11, 16):
            candidate, confidence = edit(start, random.choice(TYPES)), random.random()
            right = random.random() < (confidence**3 if candidate.type == "R:VERB" else confidence)
            row[0] += [candidate] * right
            row[1] += [Proposal(candidate, confidence)]
            row[2] += [candidate] * (candidate.type == "R:SPELL" and random.random() < 0.1 + 0.5 * right)
        rows.append(row)
    return rows


@pytest.fixture(scope="module")
def confident():
    return learn(sample_of(generous_rows(1000, 0)))


def rating(combination, kind, confidence):
    return combination.rule.rate(sample_of([[[], [Proposal(edit(6, kind), confidence)], []]]).ballots)[0][0]


@pytest.mark.parametrize("kind", [*TYPES, "R:UNSEEN"])
def test_more_confidence_never_lowers_a_rating(confident, kind):
    ratings = [rating(confident, kind, step / 20) for step in range(21)]
    assert ratings == sorted(ratings)
    assert ratings[-1] - ratings[0] > 0.8


def test_misleading_confidences_are_not_turned_upside_down():
    rows = [[[edit(6)], [Proposal(edit(6), 0.1)], []], [[], [Proposal(edit(6), 0.9)], []]] * 50
    combination = learn(sample_of(rows))
    assert rating(combination, "R:NOUN", 0.9) >= rating(combination, "R:NOUN", 0.1)


def test_each_type_gets_its_own_threshold(confident):
    assert rating(confident, "R:VERB", 0.7) < confident.threshold < rating(confident, "R:NOUN", 0.7)


def test_ratings_are_calibrated_on_unseen_sentences(confident):
    sample = sample_of(generous_rows(1000, 1))
    bins = [[] for _ in range(5)]
    for ratings, labels in zip(confident.rule.rate(sample.ballots), sample.labels, strict=True):
        for each, label in zip(ratings, labels, strict=True):
            bins[int(each * 5)].append(each - label)
    assert max(abs(mean(errors)) for errors in bins) < 0.06


def test_a_plain_file_stands_in_for_confidences_and_says_so_once(confident, caplog):
    plain = [Hypothesis("a", [SOURCE], [[Proposal(edit(6))]]), Hypothesis("b", [SOURCE], [[]])]
    with caplog.at_level(logging.WARNING):
        for _ in range(2):
            ((proposal,),) = confident.propose(plain, [SOURCE])
    assert proposal.confidence == pytest.approx(0.75, abs=0.1)
    assert [record.getMessage().split(" but ")[0] for record in caplog.records] == [
        "a was fitted with its confidences"
    ]


def test_applying_imports_no_numeric_library(confident, tmp_path):
    confident.save(tmp_path / "c.json")
    script = (
        "import json, sys, emendo; from emendo.combine.ballots import pool; from emendo.edits import *\n"
        "ballots = pool([('a',)], [[[Proposal(Edit(0, 1, ('b',)), 0.99)]], [[]]])\n"
        "assert emendo.Combination.load(sys.argv[1]).choose(ballots)[0]\n"
        "print(json.dumps(list(sys.modules)))"
    )
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", script, tmp_path / "c.json"]))
    assert not {"numpy", "scipy", "spacy"} & set(loaded)
