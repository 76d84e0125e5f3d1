"""A document's own words are evidence for leaving a term, which no one sentence could show."""

import pytest
from scripted import Scripted

from emendo.corrector import Corrector

RULES = {
    "zorbtool": "toolbox",
    "sharded": "shared",
    "recieve": "receive",
    "kettel": "kettle",
    "descretion": "discretion",
    "reviewee": "reviewer",
    "curl fetches": "Curl fetches",
    "two zorbtool": "two zorbtools",
    "form us": "from us",
    "I m": "I 'm",
}


def corrected(text):
    return Corrector(Scripted(RULES)).correct(text, input_format="markdown").corrected


@pytest.mark.parametrize(
    ("sentence", "evidence"),
    [
        ("Run zorbtool first.", "Then zorbtool waits, and zorbtool ends."),
        ("Run zorbtool first.", "Type `zorbtool check`."),
        ("Run zorbtool first.", "```go\nrunZorbtoolCheck()\n```"),
        ("Run zorbtool first.", "See <https://example.org/zorbtool/>."),
        ("It is sharded by time.", "You shard it, and sharding helps."),
        ("curl fetches the page.", "    curl example.org"),
    ],
)
def test_a_word_that_is_repeated_or_used_in_code_is_left(sentence, evidence):
    assert corrected(sentence) != sentence
    assert corrected(f"{sentence}\n\n{evidence}") == f"{sentence}\n\n{evidence}"


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("We recieve it.", "We receive it."),
        ("The kettel is hot.", "The kettle is hot."),
        ("I'm late, and Im cold.", "I'm late, and I'm cold."),
        ("It is form us.", "It is from us."),
        ("We ran two zorbtool.", "We ran two zorbtools."),
    ],
)
def test_a_misspelling_a_common_word_and_an_inflection_are_corrected_however_often_they_come(wrong, right):
    code = f"\n\n    {wrong}"
    assert corrected(f"{wrong} " * 10 + code) == f"{right} " * 10 + code


def test_two_occurrences_outweigh_a_suggestion_but_not_a_correction():
    text = "Run zorbtool first. Then zorbtool ends."
    corrector = Corrector(Scripted(RULES), min_confidence=0.95)
    assert corrector.correct("Run zorbtool first.").suggestions[0].replacement == "toolbox"
    assert corrector.correct(text).suggestions == ()
    assert corrected(text) == text.replace("zorbtool", "toolbox")


@pytest.mark.parametrize(
    ("text", "suggested"),
    [
        ("Use your descretion. " * 3, ["discretion"] * 3),
        ("Use your descretion. " * 3 + "Set `descretion` first.", []),
        ("Ask the reviewee. " * 3, []),
    ],
)
def test_a_long_word_that_is_misspelt_in_the_same_way_each_time_is_suggested(text, suggested):
    result = Corrector(Scripted(RULES)).correct(text, input_format="markdown")
    assert result.corrected == text
    assert [each.replacement for each in result.suggestions] == suggested


def test_a_sentence_has_the_same_proposals_in_any_document():
    corrector = Corrector(Scripted(RULES))
    alone, repeated = (corrector.read("Run zorbtool first. " * count) for count in (1, 3))
    assert corrector.propose(repeated.sentences) == corrector.propose(alone.sentences) * 3 != [()] * 3
