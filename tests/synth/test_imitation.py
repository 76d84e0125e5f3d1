from collections import Counter
from random import Random

import pytest

from emendo.edits import Annotated, Edit, apply_edits
from emendo.errors import InputError
from emendo.training.synth import Profile, imitation, synthesize
from emendo.training.synth.index import PhraseIndex


def annotated(source, *edits):
    made = tuple(Edit(start, end, tuple(right.split()), kind) for start, end, right, kind in edits)
    return Annotated(tuple(source.split()), {0: made})


def sentences(*lines):
    return [tuple(line.split()) for line in lines]


LIKE = [
    *[annotated("We row .")] * 3,
    *[annotated("We saw boat .", (2, 2, "the", "M:DET"))] * 3,
    *[annotated("He have oars and and rope .", (1, 2, "has", "R:VERB:SVA"), (4, 5, "", "U:CONJ"))] * 2,
    annotated(
        "They is in ferry untill noon .",
        (1, 2, "are", "R:VERB:SVA"),
        (3, 3, "a", "M:DET"),
        (4, 5, "until", "R:SPELL"),
    ),
    annotated(
        "It seem wierd .", (1, 2, "seems", "R:VERB:SVA"), (2, 3, "weird", "R:SPELL"), (0, 1, "It", "UNK")
    ),
]
# No sentence has both "seems" and "until", and none has "weird".
CLEAN = sentences(
    "She has the map and the compass in a small bag .",
    "The cooks are busy until the guests leave , and a porter has the keys .",
    "It seems that the river is low this year .",
    "Nobody came .",
)


def shares(counter):
    return {key: count / counter.total() for key, count in counter.items()}


def test_counts_and_types_follow_the_corpus_although_many_draws_fit_no_sentence():
    real, made = Profile.of(LIKE), Profile.of(synthesize(CLEAN, 3000, like=LIKE))
    assert shares(real.counts) == {0: 0.3, 1: 0.3, 2: 0.3, 3: 0.1}
    assert shares(made.counts) == pytest.approx(shares(real.counts), abs=0.03)
    assert shares(made.types()) == pytest.approx(shares(real.types()), abs=0.03)
    assert made.corrections.keys() <= real.corrections.keys()


def test_gold_edits_restore_a_clean_sentence():
    for sentence in synthesize(CLEAN, 300, like=LIKE):
        assert apply_edits(sentence.source, sentence.annotations[0]) in CLEAN


def test_the_seed_decides_the_output():
    first, again, other = (list(synthesize(CLEAN, 50, like=LIKE, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_output_is_made_as_it_is_asked_for():
    assert next(synthesize(CLEAN, 10**12, like=LIKE)).annotations.keys() == {0}


def test_an_unnecessary_word_goes_where_it_went_in_the_corpus():
    like = [annotated("We discuss about it .", (2, 3, "", "U:PREP"))]
    made = synthesize(sentences("Today they discuss the plan at length ."), 20, like=like)
    assert {" ".join(sentence.source) for sentence in made} == {
        "Today they discuss about the plan at length ."
    }


def test_a_text_larger_than_the_pool_is_all_drawn_on(monkeypatch):
    monkeypatch.setattr(imitation, "POOL", 5)
    clean = sentences(*(f"See the boat {n} ." for n in range(20)))
    made = list(synthesize(clean, 403, like=LIKE[3:4]))
    assert len(made) == 403
    assert {apply_edits(sentence.source, sentence.annotations[0]) for sentence in made} == set(clean)


def test_types_with_no_place_in_the_text_are_reported(caplog):
    made = Profile.of(synthesize(sentences("She has the map and the bag ."), 50, like=LIKE))
    assert "R:SPELL" not in made.types()
    assert "no place for 1 of 4 error types (16.7% of the errors)" in caplog.text


@pytest.mark.parametrize(
    ("clean", "like", "cause"),
    [
        ([], LIKE, "no whole sentence"),
        (CLEAN, LIKE[:1], "no corrections"),
        (CLEAN[3:], LIKE[3:4], "applies to any"),
    ],
)
def test_nothing_to_work_with_is_an_error(clean, like, cause):
    with pytest.raises(InputError, match=cause):
        list(synthesize(clean, 5, like=like))


def test_the_index_finds_what_a_search_would():
    random = Random(0)
    clean = [tuple(random.choices("abcd", k=random.randint(1, 9))) for _ in range(300)]
    phrases = [("a",), ("b", "c"), ("b", "c", "d"), ("d", "d")]
    index = PhraseIndex(clean, phrases)
    for wanted in (phrases[:1], phrases[:2], phrases[2:]):
        found = Counter(index.sentences[number] for number in index.holding(wanted, min_tokens=4))
        holds = [s for s in clean if len(s) >= 4 and all("".join(phrase) in "".join(s) for phrase in wanted)]
        assert found == Counter(holds)
