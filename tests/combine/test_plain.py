"""Combinations that run without a parser, and behind a screen."""

import subprocess
import sys
from dataclasses import replace

import pytest
from scripted import Scripted

from emendo import Combination, Corrector
from emendo.combine import CombinedSystem
from emendo.combine.plain import plain_edits
from emendo.edits import Edit, Proposal, apply_edits, diff
from emendo.errors import InputError
from emendo.systems.base import Screen
from emendo.systems.specs import open_system

SOURCES = ["He have two cat .", "We walk home ."]
REFERENCES = ["He has two cats .", "We walk home ."]
RULES = {"a": {"have": "has", "walk": "stroll"}, "b": {"have": "has", "cat": "cats"}}
OUTPUTS = {"a": ["He has two cat .", "We stroll home ."], "b": REFERENCES}


class Wary(Scripted, Screen):
    def screen(self, sentences, doubt):
        return ["have" in sentence for sentence in sentences]


@pytest.fixture(scope="module")
def plain():
    outputs = {name: lines * 20 for name, lines in OUTPUTS.items()}
    return Combination.fit(outputs, source=SOURCES * 20, refs=[REFERENCES * 20], plain=True)


@pytest.mark.parametrize(
    ("source", "target", "kind"),
    [
        ("well we left", "well , we left", "M:PUNCT"),
        ("in the May", "in May", "U:DET"),
        ("at May", "in May", "R:PREP"),
        ("in may", "in May", "R:ORTH"),
        ("they was", "they were", "R:VERB:SVA"),
        ("she eat", "she eats", "R:VERB:SVA"),
        ("she eated", "she ate", "R:SPELL"),
        ("two child", "two children", "R:NOUN:NUM"),
        ("enjoy eat", "enjoy eating", "R:VERB:FORM"),
        ("run quick", "run quickly", "R:MORPH"),
        ("big rain", "heavy rain", "R:WORD"),
    ],
)
def test_rough_types(source, target, kind):
    source, target = tuple(source.split()), tuple(target.split())
    (found,) = plain_edits(source, [Proposal(edit) for edit in diff(source, target)])
    assert found.edit.type == kind


def test_a_stop_is_joined_with_its_capital_and_other_neighbours_stay_apart():
    source = ("it", "rain", "we", "left")
    edits = [Edit(0, 1, ("It",)), Edit(1, 2, ("rained",)), Edit(2, 2, (".",)), Edit(2, 3, ("We",))]
    found = plain_edits(source, list(map(Proposal, edits, [0.9, 0.8, 0.5, 0.7])))
    assert [each.edit for each in found] == [*edits[:2], Edit(2, 3, (".", "We"))]
    assert (found[-1].edit.type, found[-1].confidence) == ("M:PUNCT", 0.5)


def test_live_members_and_their_files_give_the_same(plain, tmp_path):
    plain.save(tmp_path / "plain.json")
    loaded = Combination.load(tmp_path / "plain.json")
    system = CombinedSystem(loaded, {name: Scripted(rules) for name, rules in RULES.items()})
    sources = [tuple(line.split()) for line in SOURCES]
    rows = zip(sources, system.propose(sources), strict=True)
    live = [" ".join(apply_edits(source, [each.edit for each in own])) for source, own in rows]
    assert live == loaded.apply(OUTPUTS, SOURCES) == REFERENCES


def test_writers_see_errant_types_and_never_the_rough_ones(plain):
    system = CombinedSystem(plain, {name: Scripted(rules) for name, rules in RULES.items()})
    assert not any(each.edit.type for each in system.propose([tuple(SOURCES[0].split())])[0])
    assert Corrector(system).correct("He have two cat.").corrections[-1].type == "R:NOUN:NUM"


def test_applying_loads_no_parser(plain, tmp_path):
    plain.save(tmp_path / "plain.json")
    program = f"import sys, emendo; emendo.Combination.load(sys.argv[1]).apply({OUTPUTS}, {SOURCES})"
    subprocess.run(
        [sys.executable, "-c", f"{program}; assert 'spacy' not in sys.modules", tmp_path / "plain.json"],
        check=True,
    )


def test_a_screen_keeps_sentences_from_the_other_members(plain, tmp_path):
    plain.with_screen("a", 0.5).save(tmp_path / "screened.json")
    members = {"a": Wary(RULES["a"]), "b": Scripted(RULES["b"])}
    system = CombinedSystem(Combination.load(tmp_path / "screened.json"), members)
    calm, doubted = ("Two", "cat", "."), ("He", "have", "it", ".")
    assert [len(own) for own in system.propose([calm, doubted, calm])] == [0, 1, 0]
    assert members["b"].seen == [doubted]
    assert members["a"].seen.count(doubted) == 1


@pytest.mark.parametrize(("second", "seen"), [("b", 1), ("speller", 2)], ids=["own members", "one replaced"])
def test_a_built_in_screen_need_be_no_member(plain, tmp_path, second, seen):
    replace(plain, systems=("a", second)).with_screen("mini", 0.5).save(tmp_path / "screened.json")
    bind = {"a": Scripted(RULES["a"]), second: Scripted(RULES["b"]), "mini": Wary({})}
    with open_system(tmp_path / "screened.json", bind=bind) as system:
        system.propose([("Two", "cat", "."), ("He", "have", "it", ".")])
    assert (len(bind["a"].seen), bind["mini"].seen) == (seen, [])


def test_only_a_system_that_can_doubt_screens(plain):
    with pytest.raises(InputError, match="one of a, b"):
        plain.with_screen("c", 0.5)
    with pytest.raises(InputError, match="only a tagger"):
        CombinedSystem(plain.with_screen("b", 0.5), {name: Scripted(rules) for name, rules in RULES.items()})
