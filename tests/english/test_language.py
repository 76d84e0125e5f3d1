import pytest

from emendo.english.known_words import KnownWords
from emendo.english.language import English

ENGLISH = English(KnownWords({"kettle": 50, "settle": 90}))


def test_it_answers_from_the_lexicon_that_it_was_given():
    assert ENGLISH.near_spellings("Kettel") == ["Kettle", "Settle"]
    readings = ENGLISH.readings("kettel")
    assert max(readings, key=readings.get) == ("kettle",)


@pytest.mark.parametrize(
    ("model", "word", "expected"),
    [("teh", "the", "the"), ("Teh", "the", "The"), ("TEH", "the", "THE"), ("A", "an", "An"), ("x", "I", "I")],
)
def test_case_is_copied(model, word, expected):
    assert ENGLISH.cased_like(model, word) == expected


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *[("did'nt", "didn't"), ("Theyr’e", "They're"), ("DOESNT'", "DOESN'T"), ("don;t", "don't")],
        *[("im'", "I'm"), ("didn't", None), ("didn’t", None), ("o'clock", None)],
    ],
)
def test_an_apostrophe_is_put_in_its_place(written, meant):
    assert ENGLISH.intended_contraction(written) == meant


def test_only_an_unknown_word_is_near_rare_words():
    english = English(KnownWords({"from": 9000, "form": 900, "frim": 4}))
    assert english.near_spellings("form", 2) == ["from"]
    assert english.near_spellings("frum", 1) == ["from", "frim"]
