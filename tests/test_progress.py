import logging
from types import SimpleNamespace

from emendo import progress as bars


def test_a_long_run_notes_its_estimate_where_there_is_no_terminal(caplog, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(bars, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(bars, "_enabled", True)
    with caplog.at_level(logging.INFO, "emendo"), bars.progress("Sorting", 10) as advance:
        for clock.now in range(30, 180, 30):
            advance()
    assert caplog.messages == ["Sorting: 20%, about 0:04:00 left", "Sorting: 40%, about 0:03:00 left"]
