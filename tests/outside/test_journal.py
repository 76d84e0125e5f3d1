import stat
import sys

import pytest

from emendo.errors import InputError
from emendo.systems.outside.journal import Journal


def test_a_line_torn_by_a_crash_costs_only_its_own_answer(tmp_path):
    path = tmp_path / "answers.jsonl"
    journal = Journal(path, ["model"])
    journal.add("one", "Één\n")
    journal.add("two", "Two")
    path.write_bytes(path.read_bytes()[:-4])
    Journal(path, ["model"]).add("three", "Three")
    assert Journal(path, ["model"]).known(["one", "two", "three"]) == {"one": "Één\n", "three": "Three"}


def test_an_editors_bom_and_line_ends_do_no_harm(tmp_path):
    path = tmp_path / "answers.jsonl"
    Journal(path, []).add("one", "One")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert Journal(path, []).known(["one"]) == {"one": "One"}


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_only_its_owner_may_read_it(tmp_path):
    Journal(tmp_path / "answers.jsonl", [])
    assert stat.S_IMODE((tmp_path / "answers.jsonl").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("My essay.", "not a file of saved answers"),
        ("[1, 2]\n", "not a file of saved answers"),
        ('{"format": "emendo-answers", "version": 99}\n', "newer Emendo"),
    ],
)
def test_another_file_is_refused_and_left_alone(tmp_path, content, cause):
    path = tmp_path / "file"
    path.write_text(content)
    with pytest.raises(InputError, match=cause):
        Journal(path, [])
    assert path.read_text() == content
