import json
import shlex
import sys

import pytest
from distributed import LocalCluster

from emendo import Corrector

# A `cmd:` system. Files beside it say which word it fails on, and which it waits at.
SYSTEM = """
import os, pathlib, sys, time
here, text = pathlib.Path(__file__).parent, sys.stdin.read()
with open(here / "seen", "a", encoding="utf-8") as seen:
    seen.write(text)
if (here / "fail").exists() and (here / "fail").read_text() in text:
    (here / "down").touch() if (here / "stay-down").exists() else None
    sys.exit("out of order")
if (here / "down").exists():
    sys.exit("out of order")
if (here / "hold").exists() and (here / "hold").read_text() in text:
    (here / "hold").unlink()
    (here / "pid").write_text(str(os.getppid()))
    (here / "pid").rename(here / "held")
    deadline = time.monotonic() + 120
    while (here / "held").exists() and time.monotonic() < deadline:
        time.sleep(0.05)
sys.stdout.write(text.replace(" have ", " has ").replace(" don't ", " doesn't "))
"""


@pytest.fixture(scope="session")
def cluster():
    """Stands for the user's own."""
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=0,
    ) as started:
        yield started


class Script:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        (folder / "system.py").write_text(SYSTEM)
        self.spec = "cmd:" + shlex.join([sys.executable, "-S", str(folder / "system.py")])

    def set(self, name, text=""):
        (self.folder / name).write_text(text)

    def unset(self, *names):
        for name in names:
            (self.folder / name).unlink()

    def seen(self):
        """What it has been given since this was last asked."""
        log = self.folder / "seen"
        text = log.read_text(encoding="utf-8") if log.exists() else ""
        log.unlink(missing_ok=True)
        return text

    def correct(self, text):
        with Corrector(self.spec) as corrector:
            return corrector.correct(text).corrected


@pytest.fixture
def script(tmp_path):
    return Script(tmp_path / "system")


@pytest.fixture
def batch(cluster, script, emendo_cli):
    def run(*arguments):
        options = ("--scheduler", cluster.scheduler_address, "--system", script.spec, "--isolated")
        return emendo_cli("batch", *options, *arguments)

    return run


@pytest.fixture
def shelves(tmp_path, monkeypatch):
    """Twelve rows of JSON, which make twelve shards."""
    monkeypatch.setattr("emendo.batch.rows.SHARD", 1)
    path = tmp_path / "in.jsonl"
    rows = ({"id": number, "text": f"He have a jar on shelf {number}."} for number in range(1, 13))
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path
