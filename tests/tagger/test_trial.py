"""Trying edits and reading the result, with scripted opinions in the network's place."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo.edits import Edit, Proposal, apply_edits, as_one, diff
from emendo.systems.lexicon import shipped_english
from emendo.systems.tagger import Tagger
from emendo.systems.tagger.config import TaggerConfig
from emendo.systems.tagger.opinions import Opinion
from emendo.systems.tagger.trial import Trial


def opinion(tokens, candidates):
    doubts = np.zeros(2 * len(tokens) + 1)
    for each in candidates:
        doubts[2 * each.edit.start + (each.edit.start < each.edit.end)] = each.confidence
    return Opinion(tokens, doubts, sorted(candidates, key=lambda each: -each.confidence))


class Script:
    """Gives each sentence in `script` the listed candidates: a result with its probability, or an edit."""

    def __init__(self, script):
        self.script, self.read = script, []

    def of(self, sentences):
        self.read += map(" ".join, sentences)
        return [opinion(tokens, list(self._candidates(tokens))) for tokens in sentences]

    def _candidates(self, tokens):
        for result, probability in self.script.get(" ".join(tokens), {}).items():
            edit = result if isinstance(result, Edit) else as_one(tokens, diff(tokens, result.split()))
            yield Proposal(edit, probability)


def tagger(script, **settings):
    network = type("Network", (), {"vocabulary": None})
    made = Tagger(network, TaggerConfig(**settings), shipped_english())
    made.opinions = Script(script)
    return made


def corrected(system, line):
    (proposals,) = system.propose([tuple(line.split())])
    return " ".join(apply_edits(line.split(), [each.edit for each in proposals]))


def test_only_changed_sentences_are_read_again():
    system = tagger({"two catt": {"two cat": 0.9}, "two cat": {"two cats": 0.9}})
    assert [corrected(system, line) for line in ("two catt", "one dog")] == ["two cats", "one dog"]
    assert system.opinions.read.count("one dog") == 1


@pytest.mark.parametrize("passes", [1, 4])
def test_a_doubled_word_is_deleted_once(passes):
    script = {"told to to wait": {Edit(1, 2, ()): 0.6, Edit(2, 3, ()): 0.55}}
    assert corrected(tagger(script, passes=passes), "told to to wait") == "told to wait"


def test_of_two_ways_to_mend_one_error_only_the_likelier_is_taken():
    script = {"this results stand": {"these results stand": 0.6, "this result stand": 0.5}}
    assert corrected(tagger(script), "this results stand") == "these results stand"


def test_a_close_edit_that_is_still_wanted_is_made():
    script = {
        "he go at home": {"he goes at home": 0.9, "he go home": 0.8},
        "he goes at home": {"he goes home": 0.8},
    }
    assert corrected(tagger(script), "he go at home") == "he goes home"


SEQUEL = {"this results here is good": {"these results here is good": 0.9}}
SEQUEL["these results here is good"] = {"these results here are good": 0.6}


@pytest.mark.parametrize(
    ("threshold", "result"), [(0.5, "these results here are good"), (0.7, "this results here is good")]
)
def test_an_edit_stands_or_falls_with_the_one_that_it_calls_for(threshold, result):
    assert corrected(tagger(SEQUEL, threshold=threshold), "this results here is good") == result


@pytest.mark.parametrize("passes", [2, 3, 4])
def test_an_edit_that_the_next_reading_would_undo_loses_confidence(passes):
    script = {"step onto it": {"step on to it": 0.6}, "step on to it": {"step onto it": 0.9}}
    assert corrected(tagger(script, passes=passes), "step onto it") == "step onto it"


def test_an_unlikely_edit_is_considered_without_another_reading():
    system = tagger({"we row boat": {"we row a boat": 0.15}})
    ((considered,),) = system.consider([("we", "row", "boat")])
    assert (considered.edit, considered.evidence["untried"]) == (Edit(2, 2, ("a",)), 1)
    assert system.opinions.read == ["we row boat"]


def test_a_lone_doubt_counts_for_less_in_a_long_sentence_unless_it_is_sure():
    def need(length, *chances):
        candidates = [Proposal(Edit(at, at + 1, ()), chance) for at, chance in enumerate(chances)]
        return opinion(tuple(map(str, range(length))), candidates).need_of_work()

    assert need(40, 0.6) < 0.45 < min(need(4, 0.6), need(40, 0.6, 0.5, 0.5), need(40, 0.95))


def test_no_screen_hides_a_misspelling_or_a_doubled_word():
    long = tuple(map(str, range(80)))
    misspelt = Proposal(Edit(0, 1, ("the",)), 0.1, evidence={"unknown": 1.0})
    assert opinion(("teh", *long), [misspelt]).need_of_work() == 1
    assert opinion(("The", "the", *long), []).need_of_work() == 1


@given(st.data())
def test_the_tried_edits_always_give_the_latest_version(data):
    def candidates(tokens):
        starts = data.draw(st.lists(st.integers(0, len(tokens)), max_size=3))
        spans = [(start, min(start + data.draw(st.integers(0, 2)), len(tokens))) for start in starts]
        edits = [Edit(*span, tuple(data.draw(st.text("xyz", max_size=2)))) for span in spans]
        return [Proposal(edit, 0.9) for edit in edits if edit.replacement != tokens[edit.start : edit.end]]

    source = tuple("abcdefghi")
    trial = Trial(opinion(source, candidates(source)))
    for _ in range(4):
        if trial.edit():
            trial.review(opinion(trial.tokens, candidates(trial.tokens)))
    trial.review(opinion(trial.tokens, []))
    assert apply_edits(source, [each.edit for each in trial.proposals()]) == trial.tokens


def test_a_sure_edit_does_not_fall_with_a_doubtful_one_that_follows_it():
    script = {
        "she have two sheep": {"she has two sheep": 0.96},
        "she has two sheep": {"she has two sheeps": 0.6},
        "she has two sheeps": {"she has two sheep": 0.4},
    }
    assert corrected(tagger(script, threshold=0.6), "she have two sheep") == "she has two sheep"


@pytest.mark.parametrize(("threshold", "result"), [(0.5, "suggest going"), (0.7, "suggest to go")])
def test_the_other_half_of_a_correction_is_tried_before_the_first_is_undone(threshold, result):
    script = {
        "suggest to go": {"suggest to going": 0.9, "suggest go": 0.8},
        "suggest to going": {"suggest to go": 0.9, "suggest going": 0.6},
    }
    assert corrected(tagger(script, threshold=threshold), "suggest to go") == result
