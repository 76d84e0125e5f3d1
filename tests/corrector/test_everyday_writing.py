"""What the shipped default makes of everyday slips, and of right text that looks wrong."""

import json
import os
import subprocess
import sys

import pytest

import emendo
from emendo import Corrector

pytestmark = pytest.mark.model

CORRECTED = {
    "We were told to to wait outside.": ["We were told to wait outside."],
    "I like the the cats.": ["I like the cats.", "I like cats."],
    "My freind go home.": ["My friend go home.", "My friend goes home.", "My friend went home."],
    "The operation must be idempotant.": ["The operation must be idempotent."],
    "He has a kettel.": ["He has a kettle."],
    "Dear Techer,": ["Dear Teacher,"],
    "I said it was DEFINATELY wrong.": ["I said it was DEFINITELY wrong."],
    "He is a begger.": ["He is a beggar."],
    "I did'nt see the sign.": ["I didn't see the sign."],
    "I think theyr'e late.": ["I think they're late."],
    "The companys main risk is cost.": ["The company's main risk is cost."],
    "Let me know when your free to talk about the proposal.": [
        "Let me know when you're free to talk about the proposal."
    ],
    "The rain is sill falling.": ["The rain is still falling."],
    "This will effect our budget.": ["This will affect our budget."],
    "The alert should of fired within five minutes.": ["The alert should have fired within five minutes."],
    "We was hoping to see you.": ["We were hoping to see you."],
    "The two dataset are large.": ["The two datasets are large."],
    "A Efficient Method": ["An Efficient Method"],
    "This results is very importants.": [
        "These results are very important.",
        "This result is very important.",
    ],
    "It allows to segment images.": [
        "It allows segmenting images.",
        *(f"It allows {who} to segment images." for who in ("you", "us", "one")),
    ],
    "Experiments shows a gain.": ["Experiments show a gain."],
    "She said me that it was closed.": [
        "She told me that it was closed.",
        "She said that it was closed.",
        "She said to me that it was closed.",
    ],
    "He gave many advices.": ["He gave much advice.", "He gave a lot of advice."],
    "Although it rained, but we left.": ["Although it rained, we left."],
}
# The shipped model leaves these as they are. They are expected to fail until a better one corrects them.
MISSED = {"Experiments shows a gain.", "It allows to segment images."}  # both are only suggested
WHOLE_OR_NOT_AT_ALL = {
    "There is many informations on the website.": [
        f"There is {amount} information on the website." for amount in ("much", "a lot of")
    ],
}
LEFT = [
    "The map is surjective.",
    "The value is truthy.",
    "Use it for generating schemas.",
    "See the docs folder.",
    "Check the environment variables.",
    "pandas reads the file in one pass.",
    "Push it to nodejs/node",
    "Install @npmcli/arborist first.",
    "* `name` {string} Path to config file.",
    "It is vital that he be told.",
    "It is in our interests that there be no link.",
    "We require that the server reply at once.",
    "Ash lost hir keys.",
    "Let $x_i$ denote the $i$-th pixel.",
    'The note said "we recieved [sic] it".',
    'The rule "appl[ies] to everyone".',
    "the cost of the neces-\nsary repairs",
    "Look for :material-check: in the bar.",
    "_tl;dr: it works._",
    "She had had enough by then.",
    "He said that that boat was his.",
]
LEFT_BY_FAST = [
    "Versions follow semver.",
    "The frontend calls it.",
    "Join the list -- everyone is welcome.",
    "| Ready |\n|---|\n| Yes |\n",
]


@pytest.fixture(scope="module")
def correct():
    with Corrector() as corrector:
        yield lambda text: corrector.correct(text, input_format="markdown").corrected


@pytest.mark.parametrize(("text", "right"), CORRECTED.items(), ids=list(CORRECTED))
def test_a_slip_is_corrected(correct, text, right):
    result = correct(text)
    if text in MISSED and result == text:
        pytest.xfail("missed")
    assert result in right


@pytest.mark.parametrize(("text", "right"), WHOLE_OR_NOT_AT_ALL.items(), ids=list(WHOLE_OR_NOT_AT_ALL))
def test_no_correction_is_half_made(correct, text, right):
    assert correct(text) in (text, *right)


def test_a_subject_is_not_changed_to_suit_its_verb(correct):
    assert correct("We was very exciting because it was first time.").startswith("We were")


@pytest.mark.parametrize("text", LEFT)
def test_right_text_is_left(correct, text):
    assert correct(text) == text


def test_the_fast_system_leaves_terms_and_marks():
    with Corrector("fast") as fast:
        assert [
            fast.correct(text, input_format="markdown").corrected for text in LEFT_BY_FAST
        ] == LEFT_BY_FAST


def test_correcting_twice_changes_nothing_more(correct):
    once = correct("\n\n".join([*CORRECTED, *WHOLE_OR_NOT_AT_ALL]))
    assert correct(once) == once


def test_a_processor_without_vnni_gives_the_same_findings():
    """On a processor that has VNNI, these variables make the libraries multiply as one without it does."""
    older = {"ONEDNN_MAX_CPU_ISA": "AVX2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}
    text = "\n\n".join(CORRECTED)
    command = [sys.executable, "-m", "emendo", "correct", "--isolated", "--format=json"]
    run = subprocess.run(
        command, input=text, env=os.environ | older, capture_output=True, encoding="utf-8", check=True
    )
    assert json.loads(run.stdout)["corrections"] == emendo.correct(text).to_dict()["corrections"]
