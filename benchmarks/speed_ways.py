"""The ways in which speed.py reaches a feature. Each opens as a function that times one sample."""

import os
import shlex
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from urllib.parse import urlencode

import psutil
from harness import EMENDO, Timing, timed
from serve import Client, cpu_seconds, serving
from speed_samples import Sample

Timer = Callable[[Sample], Timing]
Request = tuple[str, bytes, str]  # a path, a body, and the body's subtype of application/
Call = Callable[[], object]


@contextmanager
def command(
    arguments: Callable[[Sample], Sequence[object]], *, success: Sequence[int] = (0,)
) -> Iterator[Timer]:
    """A whole `emendo` command, from a cold process."""
    yield lambda sample: timed([*EMENDO, *arguments(sample)], success=success)


@contextmanager
def python(prepare: Callable[[Sample], Call]) -> Iterator[Timer]:
    """The call that `prepare` gives, in a process of its own, so that no other feature has warmed it."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        yield lambda sample: process.submit(_time_call, prepare, sample).result()


@contextmanager
def http(system: str, requests: Callable[[Sample], Sequence[Request]]) -> Iterator[Timer]:
    """Requests to a running `emendo serve`, one after another."""
    with serving(["--isolated", "--threads=1", f"--system={system}"]) as (url, server):
        yield lambda sample: _time_requests(url, server, requests(sample))


@contextmanager
def languagetool(start: str) -> Iterator[Timer]:
    """Requests to the server that the command `start` runs, given a port as its last argument."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([*shlex.split(start), str(port)], stdout=subprocess.DEVNULL) as server:
        try:
            while not _listens(port):
                if server.poll() is not None:
                    sys.exit(f"{start} exited with {server.returncode}")
                time.sleep(0.02)
            process = psutil.Process(server.pid)
            yield lambda sample: _time_requests(f"http://127.0.0.1:{port}", process, checks(sample))
        finally:
            server.terminate()


@contextmanager
def cold_languagetool(start: str) -> Iterator[Timer]:
    """A new server for each sample, from its start to its answer."""

    def run(sample: Sample) -> Timing:
        began, others = time.perf_counter(), set(psutil.Process().children())
        with languagetool(start) as timer:
            timer(sample)
            (server,) = set(psutil.Process().children()) - others
            return Timing(time.perf_counter() - began, cpu_seconds(server), "")

    yield run


def checks(sample: Sample) -> list[Request]:
    """An essay a request, in LanguageTool's API."""
    forms = (urlencode({"text": essay, "language": "en-US"}) for essay in sample.essays())
    return [("/v2/check", form.encode(), "x-www-form-urlencoded") for form in forms]


def _time_call(prepare: Callable[[Sample], Call], sample: Sample) -> Timing:
    def cpu() -> float:
        times = os.times()
        return time.process_time() + times.children_user + times.children_system

    call = prepare(sample)
    began, used = time.perf_counter(), cpu()
    call()
    return Timing(time.perf_counter() - began, cpu() - used, "")


def _time_requests(url: str, server: psutil.Process, requests: Sequence[Request]) -> Timing:
    client = Client(url)
    began, used = time.perf_counter(), cpu_seconds(server)
    for request in requests:
        client.post(*request)
    return Timing(time.perf_counter() - began, cpu_seconds(server) - used, "")


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
