"""Fluent writers' slips, the fragments that they are made in, and a masked LM's wrong words."""

from functools import cache
from itertools import combinations
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from emendo.edits import apply_edits
from emendo.errors import InputError
from emendo.systems.lexicon import Lexicon
from emendo.training.synth import synthesize
from emendo.training.synth.fluent import FluentSlips
from emendo.training.synth.fragments import as_in_documents, contracted
from emendo.training.synth.homophones import Homophones
from emendo.training.synth.masked_words import MaskedWords

REPORT = (
    "The/DT server/NN still/RB reads/VBZ its/PRP$ necessary/JJ input/NN from/IN an/DT old/JJ "
    "database/NN ,/, so/RB you/PRP 're/VBP safe/JJ with/IN tidy_cfg/NNP ./."
)


def tagged(text):
    return tuple(zip(*(word.rsplit("/", 1) for word in text.split()), strict=True))


@cache
def made():
    slips, random = FluentSlips(Lexicon.load()), Random(0)
    return [slips.make_errors(*tagged(REPORT), random, ()) for _ in range(3000)]


@pytest.mark.parametrize(
    "slip",
    [
        *("input form an", "server sill reads", "input an old", "still read its", "from a old"),
        *("reads it 's", "so your safe", "necessarily input", "data base", "from from", "necesary"),
    ],
)
def test_each_kind_of_slip_is_made(slip):
    assert any(f" {slip} " in f" {' '.join(sentence.source)} " for sentence in made())


@pytest.mark.parametrize(
    ("word", "alike"),
    [("waste", ["waist"]), ("brakes", ["breaks"]), ("know", ["no"]), ("right", ["write"]), ("west", [])],
)
def test_homophones_are_found_from_their_spelling(word, alike):
    words = ["waste", "waist", "west", "brakes", "breaks", "bricks", "know", "no", "new", "right", "write"]
    assert Homophones(words).of(word) == alike


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("You/PRP are/VBP late/JJ ./.", "You 're late ."),
        ("Boats/NNS do/VBP not/RB fly/VB ./.", "Boats do n't fly ."),
        ("We/PRP have/VBP boats/NNS ./.", "We have boats ."),
        ("There/RB you/PRP are/VBP ./.", "There you are ."),
    ],
)
def test_a_sentence_is_contracted_where_a_writer_might(text, short):
    assert " ".join(contracted(*tagged(text))) == short


def test_a_sentence_has_two_slips_at_most_and_none_in_code():
    for sentence in made():
        edits = sentence.annotations[0]
        assert len(edits) <= 2
        assert not any(first.conflicts(second) for first, second in combinations(edits, 2))
        assert not any({"X", "tidy_cfg"} & {*edit.replacement} for edit in edits)
    restored = [apply_edits(sentence.source, sentence.annotations[0]) for sentence in made()]
    assert restored.count(tagged(REPORT)[0]) > len(restored) / 2


@pytest.mark.parametrize(
    "fragment",
    [
        "The X tool reads X .",
        "Config file",
        "Config File",
        "Reads the config file",
        "The small tool reads :",
        "X : Small tool .",
    ],
)
def test_sentences_are_recast_as_documents_have_them(fragment):
    sentence, random = tagged("The/DT small/JJ tool/NN reads/VBZ the/DT config/NN file/NN ./."), Random(0)
    assert fragment in {" ".join(as_in_documents(*sentence, random)[0]) for _ in range(3000)}


@pytest.mark.parametrize(
    ("chances", "wrong"),
    [((0.9, 0.02, 0.08), {"at"}), ((0.3, 0.02, 0.68), set())],
    ids=["only what is clearly worse", "nothing where the right word is in doubt"],
)
def test_a_masked_lm_draws_wrong_words(chances, wrong):
    ids = {"on": 0, "at": 1, "in": 2}
    encoder = SimpleNamespace(
        pieces=lambda token: (ids.get(token, 3),),
        word_pieces=SimpleNamespace(mask_id=4),
        max_pieces=20,
        states=lambda sequences: [np.zeros((len(each) + 2, 1)) for each in sequences],
        word_logits=lambda states: np.log([chances] * len(states)),
    )
    sentences = [tagged(f"Rely/NN {word}/IN us/PRP") for word in ("at", "in", *["on"] * 20)]
    slips = MaskedWords(encoder).draw(sentences, Random(0))[2:]
    assert {edit.replacement[0] for own in slips for edit in own} == wrong


def test_imitation_takes_no_other_kind_of_error():
    with pytest.raises(InputError, match="--like"):
        list(synthesize([("We", "row", ".")], 1, like=[], masked_lm=True))


def test_an_opening_verb_is_right_as_a_command_and_as_a_summary():
    slips, random = FluentSlips(Lexicon.load()), Random(0)
    command = tagged("Return/VB the/DT first/JJ row/NN of/IN the/DT table/NN ./.")
    sentences = [slips.make_errors(*command, random, ()) for _ in range(1000)]
    summaries = [each for each in sentences if each.source[0] == "Returns"]
    assert summaries
    assert not any(edit.replacement == ("Return",) for each in summaries for edit in each.annotations[0])
