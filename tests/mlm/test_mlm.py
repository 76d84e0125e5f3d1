"""The search, over a model whose predictions a test writes; then the shipped corrector."""

from dataclasses import replace

import numpy as np
import pytest

from emendo.edits import apply_edits, diff
from emendo.errors import InputError, ModelError
from emendo.systems.mlm import OPERATIONS, MaskedLM, MlmConfig, WordSets

WORDS = [
    "<s>",
    "<mask>",
    "<unk>",
    *[
        "a",
        "an",
        "the",
        "cat",
        "cats",
        "owl",
        "is",
        "are",
        "here",
        "many",
        "few",
        "go",
        "to",
        "we",
        "home",
        "very",
    ],
]
SETS = WordSets(
    {"a": {"an": 0.1}, "an": {"a": 0.1}, "cat": {"cats": 0.1}, "is": {"are": 0.1}, "the": {"a": 0.1}},
    insert=("to", "very"),
    delete=("to", "the"),
)


class ScriptedEncoder:
    """Predicts `{"_ owl": {"an": 0.9}}` where that phrase surrounds the mask, and otherwise nothing."""

    max_pieces, mask_id, unknown_id = 70, 1, 2

    def __init__(self, script):
        self.script, self.word_pieces, self.calls = script, self, []

    def pieces(self, word, *, attached=False):
        return (WORDS.index(word) if word in WORDS else self.unknown_id,)

    def states(self, sequences):
        assert all(len(sequence) <= self.max_pieces for sequence in sequences)
        self.calls.append(len(sequences))
        return [np.tile(self._logits(sequence), (len(sequence) + 2, 1)) for sequence in sequences]

    def word_logits(self, states, ids=None):
        return np.atleast_2d(states)[:, slice(None) if ids is None else ids].copy()

    def _logits(self, sequence):
        text = f" {' '.join(WORDS[piece] for piece in sequence)} ".replace("<mask>", "_")
        said = next((words for phrase, words in self.script.items() if f" {phrase} " in text), {})
        rest = (1 - sum(said.values())) / (len(WORDS) - len(said))
        return np.log([said.get(word, rest) for word in WORDS])


def scripted(script, **settings):
    return MaskedLM(ScriptedEncoder(script), SETS, MlmConfig(**settings))


def correct(system, sentence):
    tokens = tuple(sentence.split())
    return " ".join(apply_edits(tokens, (proposal.edit for proposal in system.propose([tokens])[0])))


def test_replaces_only_within_a_word_set():
    system = scripted({"_ owl": {"an": 0.9}, "_ cats": {"many": 0.99}})
    assert correct(system, "a owl") == "an owl"
    assert correct(system, "few cats") == "few cats"
    assert correct(system, "the cats") == "the cats"


def test_confidence_is_the_models_probability_or_bayes_rule():
    script = {"_ owl": {"an": 0.9, "a": 0.03}}
    for weighted, expected in ((False, 0.9), (True, 0.09 / (0.09 + 0.03))):
        ((proposal,),) = scripted(script, weighted=weighted).propose([("a", "owl")])
        assert proposal.confidence == pytest.approx(expected)
    assert correct(scripted({"_ owl": {"an": 0.7, "a": 0.2}}, weighted=False), "a owl") == "an owl"
    assert correct(scripted({"_ owl": {"an": 0.7, "a": 0.2}}), "a owl") == "a owl"


@pytest.mark.parametrize(("verb", "expected"), [(0.8, "cats are here"), (0.95, "cat are here")])
def test_the_surest_edit_is_made_first_and_the_rest_judged_again(verb, expected):
    script = {"_ is": {"cats": 0.9}, "cat _": {"are": verb}, "cats _": {"are": 0.7}}
    assert correct(scripted(script, weighted=False), "cat is here") == expected


def test_one_search_gives_the_result_of_every_higher_threshold():
    system = scripted({"_ is": {"cats": 0.7}, "cats _": {"are": 0.9}}, weighted=False)
    (steps,) = system.search([("cat", "is")])
    assert [(limit, proposal.confidence) for limit, proposal in steps] == [
        pytest.approx((0.7, 0.7)),
        pytest.approx((0.7, 0.9)),
    ]


def test_inserts_and_deletes_only_when_asked():
    script = {"go _ the": {"to": 0.99}, "to _ cat": {"the": 0.9}, "we _ go": {"home": 0.1}}
    assert correct(scripted(script), "we to go the cat") == "we to go the cat"
    assert correct(scripted(script, operations=("insert",)), "we to go the cat") == "we to go to the cat"
    assert correct(scripted(script, operations=OPERATIONS), "we to go the cat") == "we go to the cat"


def test_a_word_stays_when_the_model_suggests_its_set():
    system = scripted({"_ cat": {"a": 0.3, "the": 0.3}}, operations=("delete",), threshold=0.6)
    assert correct(system, "the cat") == "the cat"
    assert correct(system, "the owl") == "owl"


def test_the_search_ends_when_the_model_always_wants_more():
    system = scripted({"_": {"very": 0.99}}, operations=("insert",))
    assert correct(system, "we go") == "very we very go"


def test_screening_spares_masks_and_can_be_turned_off():
    script = {"_ owl": {"an": 0.9}, "is a owl": {"an": 1e-6}}  # unmasked, `a` looks the soundest word
    assert correct(scripted(script), "cat is a owl") == "cat is a owl"
    assert correct(scripted(script, screen=None), "cat is a owl") == "cat is an owl"


def test_all_candidates_share_a_batch():
    system = scripted({}, screen=None)
    assert system.propose([("a", "cat", "is"), ("the", "owl", "is"), ()]) == [[]] * 3
    assert system.encoder.calls == [5]


def test_a_sentence_longer_than_the_window_keeps_every_word():
    long = "we go home " * 400 + "to a owl"
    assert correct(scripted({"_ owl": {"an": 0.9}}), long) == long.replace("a owl", "an owl")


def test_word_sets_are_the_repeated_one_word_edits(tmp_path):
    texts = [("a owl ; go the town", "an owl , go to the town"), ("we to go", "we go")] * 2 + [("is", "are")]
    pairs = [(tuple(old.split()), diff(old.split(), new.split())) for old, new in texts]
    sets = WordSets.learn(pairs)
    assert sets == WordSets({"a": {"an": pytest.approx(2 / 22, abs=0.001)}}, ("to",), ("to",))
    sets.save(tmp_path)
    assert WordSets.load(tmp_path) == sets
    replace(sets, replace={"a": {"an": 0}}).save(tmp_path)
    with pytest.raises(ModelError, match="damaged word sets"):
        WordSets.load(tmp_path)


def test_an_unknown_operation_is_refused():
    with pytest.raises(InputError, match="replace, insert, delete"):
        MlmConfig(operations=("swap",))


@pytest.mark.model
def test_the_shipped_corrector_alone_and_in_a_batch():
    system = MaskedLM.load()
    cases = {
        "He have two cats .": "He has two cats .",
        "Is that a elephant ?": "Is that an elephant ?",
        "There are few ways to get there .": "There are few ways to get there .",
        "They do n't know , and we ca n't say .": "They do n't know , and we ca n't say .",
        "Type <mask> to hide the field .": "Type <mask> to hide the field .",
    }
    assert {sentence: correct(system, sentence) for sentence in cases} == cases
    batch = [tuple(sentence.split()) for sentence in cases]
    assert system.propose(batch) == [system.propose([sentence])[0] for sentence in batch]
