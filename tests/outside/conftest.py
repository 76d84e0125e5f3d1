import json
import shlex
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import pytest

from emendo.edits import apply_edits


@dataclass
class Request:
    path: str
    headers: dict
    fields: dict

    @property
    def text(self):
        return self.fields["text"] if "text" in self.fields else self.fields["messages"][-1]["content"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        fields = json.loads(body) if "json" in self.headers["Content-Type"] else dict(parse_qsl(body))
        request = Request(self.path, dict(self.headers), fields)
        self.server.requests.append(request)
        answer = self.server.answer(request)
        if answer is None:  # hang up
            return
        status, headers, content = answer if isinstance(answer, tuple) else (200, {}, answer)
        content = (content if isinstance(content, str) else json.dumps(content)).encode()
        with suppress(OSError):
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(content)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve(monkeypatch):
    """Starts a loopback server that replies with `answer(request)`: JSON, or (status, headers, body)."""
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.setattr("emendo.systems.outside.endpoint._FIRST_PAUSE_SECONDS", 0.01)
    servers = []

    def start(answer):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.answer, server.requests, server.released = answer, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.released.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def script(tmp_path):
    """The command line that runs some Python source."""

    def write(source):
        path = tmp_path / f"my script {len(list(tmp_path.iterdir()))}.py"
        path.write_text(f"import os, subprocess, sys, time\n{source}", encoding="utf-8")
        return shlex.join([sys.executable, "-S", str(path)])

    return write


@pytest.fixture
def run():
    """A system's output for sentences written as tokens with spaces between."""

    def correct(system, *lines):
        sentences = [tuple(line.split()) for line in lines]
        return [
            " ".join(apply_edits(sentence, [proposal.edit for proposal in proposals]))
            for sentence, proposals in zip(sentences, system.propose(sentences), strict=True)
        ]

    return correct
