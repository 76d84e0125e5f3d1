"""Edits that mend one error share their probability."""

import pytest

from emendo.edits import Edit
from emendo.systems.tagger.pooling import pool_infinitives

SENTENCE = ("It", "allows", "to", "row", ".")
NO_TO, ROWING, US, YOU = Edit(2, 3, ()), Edit(3, 4, ("rowing",)), Edit(2, 2, ("us",)), Edit(2, 2, ("you",))


def test_a_gerund_is_one_edit_with_the_chance_of_every_cure():
    edits = {NO_TO: 0.15, ROWING: 0.2, US: 0.25, YOU: 0.2}
    pool_infinitives(SENTENCE, edits)
    assert edits == {Edit(2, 4, ("rowing",)): pytest.approx(0.65), US: 0.25, YOU: 0.2}


@pytest.mark.parametrize(
    "edits",
    [
        pytest.param({NO_TO: 0.07, ROWING: 0.9}, id="as in: look forward to row"),
        pytest.param({NO_TO: 0.9}, id="as in: must to row"),
        pytest.param({NO_TO: 0.07, ROWING: 0.07, US: 0.8}, id="as in: told to row"),
    ],
)
def test_a_cure_that_is_far_likelier_than_the_gerund_stays_as_it_is(edits):
    pooled = dict(edits)
    pool_infinitives(SENTENCE, pooled)
    assert pooled == edits
