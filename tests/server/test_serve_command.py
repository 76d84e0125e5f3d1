import os
import re
import signal
import subprocess
import sys

import httpx
import pytest

from emendo.server.running import listen

CORRECTOR = """
import sys
for line in sys.stdin:
    print(line.replace("kettel", "kettle"), end="", flush=True)
"""


def test_another_address_without_a_token_is_refused_before_listening(emendo_cli, monkeypatch):
    monkeypatch.delenv("EMENDO_TOKEN", raising=False)
    monkeypatch.setattr("emendo.server.running.listen", lambda *address: pytest.fail("it listened"))
    run = emendo_cli("serve", "--host", "0.0.0.0")
    assert run.code == 2 and "--public" in run.err and run.err.count("\n") == 1


def test_a_taken_port_is_one_line(emendo_cli):
    with listen("127.0.0.1", 0) as taken:
        run = emendo_cli("serve", "--port", taken.getsockname()[1])
    assert run.code == 2 and "in use" in run.err and run.err.count("\n") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no gentle way to end a process")
def test_it_serves_an_outside_system_logs_no_text_or_token_and_stops_cleanly(tmp_path):
    script = tmp_path / "corrector.py"
    script.write_text(CORRECTOR)
    command = [
        sys.executable,
        "-m",
        "emendo",
        "serve",
        "--port",
        "0",
        "--system",
        f"cmd:{sys.executable} {script}",
    ]
    environment = {**os.environ, "EMENDO_TOKEN": "s3cret"}
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=environment, cwd=tmp_path
    ) as server:
        try:
            greeting = next(line for line in server.stderr if "http://" in line)
            url = re.search(r"http://127\.0\.0\.1:\d+/token/TOKEN/", greeting)[0].replace("TOKEN", "s3cret")
            form = {"text": "The kettel is hot.", "language": "en-US"}
            answer = httpx.get(f"{url}v2/check", params=form, timeout=120, trust_env=False).json()
        finally:
            server.terminate()
        assert server.stderr.read() == ""
    assert server.returncode == 128 + signal.SIGTERM
    assert [match["replacements"][0]["value"] for match in answer["matches"]] == ["kettle"]
