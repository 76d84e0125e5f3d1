from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def stored(monkeypatch):
    """Tests run in this folder, from which the stored models name their base."""
    monkeypatch.chdir(Path(__file__).parent)
    return Path(__file__).parent
