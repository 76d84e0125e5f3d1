import json
from itertools import islice, repeat

import pytest
from scripted import Scripted

from emendo import Combination
from emendo.corpus import stream_hypotheses
from emendo.edits import apply_edits
from emendo.errors import InputError


def test_endless_text_and_a_live_system_are_combined_as_they_come():
    outputs = {"text": repeat("He rows ."), "live": Scripted({"row": "rows"}), "idle": repeat("He row .")}
    with stream_hypotheses(outputs, repeat("He row .")) as streams:
        rows = list(islice(Combination.vote(streams.names).stream(streams), 3))
    assert [apply_edits(source, (each.edit for each in own)) for source, own in rows] == [
        ("He", "rows", ".")
    ] * 3


def test_a_miscount_is_met_before_any_output(emendo_cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "source.txt").write_text("All is well .\n" * 9000)
    (tmp_path / "a.txt").write_text("All is well .\n" * 8999)
    (tmp_path / "b.m2").write_text("S All is well .\n\n" * 9001)
    for name, counted in (("a.txt", "8999 lines"), ("b.m2", "9001 sentences")):
        run = emendo_cli("combine", "vote", name, "--source", "source.txt")
        assert (run.code, run.out) == (2, "")
        assert f"{name}: has {counted}, but source.txt has 9000" in run.err


def step(*inputs, cells=()):
    return {"inputs": inputs, "split_overlaps": False, "threshold": 0.5, "cells": cells}


@pytest.mark.parametrize(
    ("systems", "rule", "message"),
    [
        ("ab", step(0, 1, cells=[[[0], "R:SPELL", False, 0, 0]]), "counts are impossible"),
        ("ab", step(0, 0), "an input twice"),
        ("ab", step(step(step(0, 1))), "more steps"),
        (map(str, range(101)), step(0), "over the limit of 100"),
    ],
)
def test_a_selection_that_could_not_have_been_fitted_is_refused(tmp_path, systems, rule, message):
    saved = {
        "format": "emendo-combination",
        "version": 1,
        "method": "selection",
        "beta": 0.5,
        "threshold": 0.5,
    }
    (tmp_path / "c.json").write_text(json.dumps(saved | {"systems": list(systems), "rule": rule}))
    with pytest.raises(InputError, match=message):
        Combination.load(tmp_path / "c.json")
