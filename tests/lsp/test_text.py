"""Positions, as the protocol's specification has them."""

import pytest
from lsprotocol.types import Position

from emendo.lsp.text import Text
from emendo.text import Patch

CONTENT = "é🚲x\r\na\f\u2028b\rc\n"


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 6), ("utf-16", 3), ("utf-32", 2)])
def test_columns_are_in_the_editors_units(encoding, column):
    text = Text(CONTENT, encoding)
    assert (text.position(2), text.offset(Position(0, column))) == (Position(0, column), 2)


@pytest.mark.parametrize(
    ("line", "column", "offset"), [(1, 3, 8), (2, 0, 10), (0, 99, 3), (3, 0, 12), (9, 9, 12), (0, 2, 1)]
)
def test_only_cr_and_lf_end_a_line_and_no_position_is_out_of_range(line, column, offset):
    assert Text(CONTENT).offset(Position(line, column)) == offset


def test_half_a_surrogate_pair_keeps_its_width():
    assert Text().replaced(0, 0, "\ud83dx").position(1) == Position(0, 1)


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("a hen", "a red hen", (2, 2, "red ")),
        ("aaa", "aa", (2, 3, "")),
        ("", "a", (0, 0, "a")),
        ("a", "a", (1, 1, "")),
    ],
)
def test_the_change_between_two_texts(old, new, change):
    assert Text(old).change_to(Text(new)) == Patch(*change)
