from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emendo.edits import apply_edits
from emendo.systems.outside.realign import realign
from emendo.text import detokenize, tokenize


def realigned(source, answer):
    tokens = tuple(source.split())
    return " ".join(apply_edits(tokens, realign(tokens, detokenize(tokens), answer)))


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("We do n't row , do we ?", "We don’t row ,do we ?"),
        ("We do n't row , do we ?", "  We do n't  row , do we ? "),
        ('She said " row " .', "She said “row”."),
        ("She said `` row '' .", 'She said "row".'),
        ("It is a well-known ferry .", "It is a well - known ferry."),
        ("It costs 3.50 in the U.S. now .", "It costs 3 . 50 in the U . S . now."),
        ("We have n't rowed .", "We haven't  rowed."),
        ("We haven't rowed .", "We have n't rowed ."),
        ("They don’t row .", "They don't row."),
    ],
)
def test_spacing_and_typography_are_not_edits(source, answer):
    assert realigned(source, answer) == source


@pytest.mark.parametrize(
    ("source", "answer", "expected"),
    [
        ("He do n't row .", "He doesn't row.", "He does n't row ."),
        ("We row alot .", "We row a lot.", "We row a lot ."),
        ("We row with out oars .", "We row without oars.", "We row without oars ."),
        ("A well-known ferry leave .", "A well-known ferry leaves.", "A well-known ferry leaves ."),
        ("An well-known fery leaves .", "A well-known ferry leaves.", "A well-known ferry leaves ."),
        ("A well-knwon ferry leaves .", "A well-known ferry leaves.", "A well-known ferry leaves ."),
        ("A low-cost well-knwon ferry .", "A low-cost well-known ferry.", "A low-cost well-known ferry ."),
        (
            "A far-off-shore well-known fery .",
            "A far-off-shore well-known ferry.",
            "A far-off-shore well-known ferry .",
        ),
        ("She say `` row '' .", 'She says "row".', "She says `` row '' ."),
        ("We row .", "", ""),
    ],
)
def test_corrections_keep_the_sources_tokenisation(source, answer, expected):
    assert realigned(source, answer) == expected


def test_what_the_system_could_not_read_is_not_deleted():
    source = ("He", "like", "🚲", "and", "boat", ".")
    edits = realign(source, "He like and boat.", "He likes and boats.")
    assert apply_edits(source, edits) == ("He", "likes", "🚲", "and", "boats", ".")


TOKENS = st.lists(
    st.sampled_from(["we", "row", "a", "well-known", "do", "n't", ",", ".", '"', "-", "a/b", "(", "3"]),
    min_size=1,
    max_size=9,
)


@given(TOKENS, TOKENS)
def test_edits_never_conflict_and_give_the_answers_letters(source, target):
    source, answer = tuple(source), detokenize(target)
    edits = realign(source, detokenize(source), answer)
    assert edits == sorted(edits)
    assert not any(first.conflicts(second) for first, second in combinations(edits, 2))
    assert "".join(apply_edits(source, edits)) == "".join(tokenize(answer))
