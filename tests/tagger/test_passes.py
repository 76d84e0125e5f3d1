"""The passes and their review, with a scripted decoder in the network's place."""

import numpy as np
import pytest
from scripted import Scripted

from emendo.edits import Edit, Proposal, apply_edits
from emendo.systems.tagger import Tagger
from emendo.systems.tagger.config import TaggerConfig
from emendo.systems.tagger.network import Reading
from emendo.systems.tagger.review import hinders, reviewed, sure


def reading(tokens, doubted=()):
    keep = np.array([[0.25 if token in doubted else 1.0] for token in tokens])
    return Reading(tuple(tokens), [], keep, np.zeros(len(tokens) + 1), np.zeros(0))


class Script(Scripted):
    vocabulary = None

    def read(self, sentences):
        return [reading(tokens) for tokens in sentences]

    def decode(self, readings, threshold, earlier):
        return self.propose([each.tokens for each in readings])


def run(rules, *lines, passes=3):
    script = Script(rules)
    tagger = Tagger(script, TaggerConfig(passes=passes))
    tagger.decoder = script
    sentences = [tuple(line.split()) for line in lines]
    answers = zip(sentences, tagger.propose(sentences), strict=True)
    return [" ".join(apply_edits(tokens, [p.edit for p in own])) for tokens, own in answers], script.seen


def test_only_changed_sentences_are_read_again():
    results, seen = run({"two catt": "two cat", "two cat": "two cats"}, "two catt", "one dog")
    assert results == ["two cats", "one dog"]
    assert seen.count(("one", "dog")) == 1


@pytest.mark.parametrize(
    ("length", "confidence", "readings", "kept"),
    [(1, 0.4, 1, 0.32), (1, 0.6, 2, 0.6), (40, 0.6, 1, 0.48), (90, 0.9, 2, 0.9)],
)
def test_an_unsure_edit_is_discounted_in_place_of_a_review(length, confidence, readings, kept):
    script, decoded = Script({}), []

    def decode(batch, *_):
        decoded.extend(batch)
        return [[Proposal(Edit(0, 1, ("b",)), confidence)] * (each.tokens[0] == "a") for each in batch]

    script.decode = decode
    tagger = Tagger(script, TaggerConfig(threshold=0.3))
    tagger.decoder = script
    assert [each.confidence for each in tagger.propose([("a",) * length])[0]] == [pytest.approx(kept)]
    assert len(decoded) == readings


@pytest.mark.parametrize("passes", [2, 3, 4])
def test_an_edit_that_the_next_pass_undoes_is_dropped(passes):
    assert run({"onto": "on to", "on to": "onto"}, "step onto it", passes=passes)[0] == ["step onto it"]


@pytest.mark.parametrize(("doubted", "confidence"), [("c", 0.8), ("b", 0.4), ("new", 0.2)])
def test_doubt_lowers_confidence_by_how_near_it_is(doubted, confidence):
    made = [Proposal(Edit(0, 1, ()), 0.9), Proposal(Edit(2, 3, ("new",)), 0.8)]
    after = reading(["a", "new", "b", "c"], [doubted])
    assert [each.confidence for each in reviewed(made, after, [])] == pytest.approx([0.9, confidence])


def test_a_doubt_that_the_next_pass_acts_on_does_not_count():
    made = [Proposal(Edit(0, 1, ("cat",)), 0.8)]
    assert reviewed(made, reading(["cat"], ["cat"]), [Proposal(Edit(0, 1, ("cats",)), 0.7)]) == made


def test_touching_edits_stand_or_fall_together():
    stop, capital = Proposal(Edit(2, 2, (".",)), 0.6), Proposal(Edit(2, 3, ("We",)), 0.3)
    assert sure([stop, capital, Proposal(Edit(4, 5, ()), 0.3)], 0.5) == [stop, capital]
    assert sure([stop, capital], 0.7) == []


def test_two_heads_that_supply_one_word_write_it_once():
    script = Script({})
    script.decode = lambda readings, *_: [
        [Proposal(Edit(0, 1, ("It", "'s")), 0.6), Proposal(Edit(1, 1, ("'s",)), 0.4)] for _ in readings
    ]
    tagger = Tagger(script, TaggerConfig(passes=1))
    tagger.decoder = script
    assert [each.edit for each in tagger.propose([("Its", "late")])[0]] == [Edit(0, 1, ("It", "'s"))]


@pytest.mark.parametrize(
    ("later", "confidence", "hindering"),
    [(Edit(3, 4, ("a",)), 0.4, True), (Edit(3, 4, ("a",)), 0.6, False), (Edit(4, 5, ("x",)), 0.4, False)],
)
def test_only_an_unsure_edit_beside_an_earlier_one_hinders_it(later, confidence, hindering):
    made = [Proposal(Edit(0, 0, ("I",)), 0.9), Proposal(Edit(1, 2, ("written",)), 0.9)]
    assert hinders(Proposal(later, confidence), made) == hindering
