"""Version 5 of the combination's format, whose screen is no member."""

from emendo import Combination
from emendo.systems.specs import open_system


def test_it_screens_with_a_built_in_tagger(tmp_path, monkeypatch):
    monkeypatch.setenv("EMENDO_CACHE", str(tmp_path))
    assert Combination.load("combination-5.json").screen == ("mini", 0.25)
    with open_system("combination-5.json", bind={"small": "tagger-2", "mini": "tagger-2"}) as system:
        (proposals,) = system.propose([("we", "saw", "rome", "upon", "boats")])
    assert [each.edit.replacement for each in proposals] == [("Rome",), ("on",)]
