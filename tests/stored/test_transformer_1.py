"""`transformer-1` learned the made-up language of `herding.py`."""

import herding
import pytest


def corrected(emendo_cli, system):
    text = "So he feed teh red hen .\nThen we see the yak .\n"
    return emendo_cli("correct", "--tokenized", "--system", system, stdin=text).out


def test_it_corrects_as_it_did(emendo_cli):
    assert corrected(emendo_cli, "transformer-1") == "So , he feeds the red hen .\nThen we see the yak .\n"


def test_training_continues_from_it(emendo_cli, tmp_path):
    pytest.importorskip("transformers")
    files = ("--train", herding.corpus(tmp_path / "more.m2", 9), "-o", tmp_path / "next")
    emendo_cli("train", "transformer", "--from", "transformer-1", "--learning-rate", 1e-4, *files)
    assert corrected(emendo_cli, tmp_path / "next") == corrected(emendo_cli, "transformer-1")
