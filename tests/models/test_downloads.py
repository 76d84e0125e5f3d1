"""First use, against a channel and a hub that the tests serve on loopback."""

import asyncio
import hashlib
import io
import json
import os
import subprocess
import sys
import tarfile
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from huggingface_hub import constants
from safetensors.numpy import save

from emendo.errors import ModelError
from emendo.models import SHIPPED, cached, catalogue, downloads, hub_files, spacy_model
from emendo.storage import read_saved, save_json

PAGE = b"<!DOCTYPE html><html><body>Sign in to use this network</body></html>"
ARCHIVE = "spacy-model-en_core_web_sm-3.8.0-0.conda"
WEIGHTS = save({"weight": np.arange(64, dtype=np.float32)})
HUB = "/club/oars/resolve/main/"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("EMENDO_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(downloads, "find_spec", lambda name: None)  # no installed pipeline
    return tmp_path / "cache"


def contents(cache):
    return [path.name for path in cache.rglob("*") if path.is_file() and path.suffix != ".lock"]


@pytest.fixture
def server(tmp_path, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            httpd.asked.append(self.path)
            body = httpd.files.get(self.path)
            self.send_response(404 if body is None else 200)
            self.send_header("Content-Length", str(len(body or b"")))
            self.send_header("ETag", hashlib.sha1(body or b"").hexdigest())
            self.send_header("X-Repo-Commit", "a" * 40)
            if body is None:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.end_headers()
            return body or b""

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *arguments):
            pass

    httpd = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    httpd.files, httpd.asked = {}, []
    threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
    url = f"http://127.0.0.1:{httpd.server_port}"
    monkeypatch.setenv("EMENDO_CONDA_CHANNEL", f"{url}/channel")
    monkeypatch.setattr(
        constants, "HUGGINGFACE_CO_URL_TEMPLATE", url + "/{repo_id}/resolve/{revision}/{filename}"
    )
    monkeypatch.setattr(constants, "ENDPOINT", url)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "shared"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    yield httpd
    httpd.shutdown()
    httpd.server_close()


@pytest.fixture
def channel(server, monkeypatch):
    """Lists a small stand-in for spaCy's package, and gives its path on the server."""
    data = conda_package(f"site-packages/en_core_web_sm/{downloads.SPACY_MODEL}/config.cfg", b"[nlp]")
    digest = hashlib.sha256(data).hexdigest()
    monkeypatch.setattr(downloads, "_SPACY_SHA256", digest)
    record = {"name": "spacy-model-en_core_web_sm", "version": "3.8.0", "build": "0", "build_number": 0}
    record |= {"depends": [], "subdir": "noarch", "sha256": digest, "size": len(data)}
    server.files["/channel/noarch/repodata.json"] = json.dumps({"packages.conda": {ARCHIVE: record}}).encode()
    server.files[f"/channel/noarch/{ARCHIVE}"] = data
    return f"/channel/noarch/{ARCHIVE}"


def conda_package(name, data):
    """A zip of a tar in Zstandard's format, here as one uncompressed block."""
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    frame = b"\x28\xb5\x2f\xfd\x00\x50" + (tar.tell() << 3 | 1).to_bytes(3, "little") + tar.getvalue()
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        archive.writestr("pkg-model.tar.zst", frame)
    return package.getvalue()


@pytest.mark.parametrize(
    "spoil", [lambda data: data[: len(data) // 2], lambda data: PAGE], ids=["half", "page"]
)
def test_a_spoilt_pipeline_is_not_cached_and_a_whole_one_works_offline(
    server, channel, cache, emendo_cli, spoil
):
    whole = server.files[channel]
    server.files[channel] = spoil(whole)
    run = emendo_cli("models", "download")
    assert run.code == 2 and "run `emendo models download`" in run.err.splitlines()[-1]
    assert not contents(cache)

    server.files[channel] = whole
    assert (spacy_model() / "config.cfg").read_bytes() == b"[nlp]"
    server.asked.clear()
    assert spacy_model().is_dir() and not server.asked


@pytest.mark.parametrize(
    ("name", "spoilt", "whole"),
    [
        ("model.safetensors", WEIGHTS[:-100], WEIGHTS),
        ("model.safetensors", PAGE, WEIGHTS),
        ("config.json", b'{"layers"', b'{"layers": 2}'),
        ("merges.txt", PAGE, b"o ar"),
    ],
    ids=["half-weights", "page-weights", "half-json", "page-text"],
)
def test_a_spoilt_hub_file_is_not_cached_and_a_whole_one_works_offline(server, cache, name, spoilt, whole):
    server.files[HUB + name] = spoilt
    with pytest.raises(
        ModelError, match=f"^cannot download {name} of club/oars: .*emendo models download.*$"
    ):
        hub_files("club/oars", None, [name])
    assert not contents(cache)

    server.files[HUB + name] = whole
    assert (hub_files("club/oars", None, [name]) / name).read_bytes() == whole
    assert set(server.asked) == {HUB + name}
    server.asked.clear()
    assert hub_files("club/oars", "main", [name]).is_dir() and not server.asked


def test_damaged_downloads_are_fetched_again(server, channel, caplog):
    server.files[HUB + "model.safetensors"] = WEIGHTS

    def fetch():
        return spacy_model() / "config.cfg", hub_files(
            "club/oars", None, ["model.safetensors"]
        ) / "model.safetensors"

    for file in fetch():
        file.write_bytes(file.read_bytes()[:-1] + b"?")
        os.utime(file, (0, 0))  # a coarse clock may not have moved
    assert [file.read_bytes() for file in fetch()] == [b"[nlp]", WEIGHTS]
    assert caplog.text.count("is damaged") == 2


@pytest.mark.parametrize(
    ("placed", "fetched"), [(WEIGHTS, False), (WEIGHTS[:-9], True)], ids=["whole", "cut"]
)
def test_a_hub_file_that_the_user_has_put_in_the_cache_serves_if_it_is_whole(server, placed, fetched):
    server.files[HUB + "model.safetensors"] = WEIGHTS
    (folder := downloads.hub_folder("club/oars", None)).mkdir(parents=True)
    (folder / "model.safetensors").write_bytes(placed)
    hub_files("club/oars", None, ["model.safetensors"])
    assert ((folder / "model.safetensors").read_bytes(), bool(server.asked)) == (WEIGHTS, fetched)


def test_the_pipeline_downloads_inside_a_running_event_loop(channel):
    async def notebook_cell():
        return spacy_model()

    assert asyncio.run(notebook_cell()).is_dir()


def test_a_file_that_the_hub_lacks_is_named(server):
    with pytest.raises(ModelError, match=r"club/oars has no config\.json"):
        hub_files("club/oars", None, ["config.json"])


def test_offline_with_an_empty_cache_says_what_to_fetch_and_how(server, cache, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(server, "verify_request", lambda *connection: False)  # it hangs up on everyone
    for fetch, what in (
        (spacy_model, "en_core_web_sm"),
        (lambda: hub_files("club/oars", None, ["a"]), "club/oars"),
    ):
        with pytest.raises(ModelError, match=f"{what}.*emendo models download.*copy its cache") as error:
            fetch()
        assert str(cache) in str(error.value) and "\n" not in str(error.value)


def test_callers_at_once_build_an_entry_once():
    builds = []

    def build(folder):
        builds.append(folder)
        time.sleep(0.1)
        (folder / "done").touch()

    with ThreadPoolExecutor(3) as threads:
        assert all(threads.map(lambda _: (cached("entry", build) / "done").exists(), range(3)))
    assert len(builds) == 1


def test_a_killed_process_leaves_no_entry_and_no_lock(cache):
    script = """
import time
from emendo.models import cached
cached("entry", lambda folder: ((folder / "half").touch(), print(flush=True), time.sleep(60)))
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        with ThreadPoolExecutor(1) as thread:
            waiting = thread.submit(cached, "entry", lambda folder: (folder / "whole").touch())
            time.sleep(0.1)
            assert not waiting.done() and not (cache / "entry").exists()
            process.kill()
    assert contents(waiting.result()) == ["whole"]


def test_a_cache_that_cannot_be_written_names_the_setting(cache):
    cache.touch()
    with pytest.raises(ModelError, match="set EMENDO_CACHE"):
        cached("entry", print)


def test_each_models_terms_and_corpora_are_shown(emendo_cli):
    run = emendo_cli("models")
    manifests = [read_saved(path) for path in SHIPPED.glob("*/emendo.json")]
    assert manifests and "en_core_web_sm  (not downloaded, 13 MB)" in run.out and "OntoNotes" in run.out
    for manifest in manifests:
        assert manifest["terms"] in run.out and all(corpus in run.out for corpus in manifest["corpora"])
    assert run.out.startswith("default  (ships with Emendo)\n  terms:      tagger: Non-commercial")


def test_download_fetches_what_the_shipped_models_need(server, channel, tmp_path, monkeypatch, emendo_cli):
    monkeypatch.setattr(catalogue, "SHIPPED", tmp_path)
    for name, base in (("rower", "club/oars"), ("cox", "club/rudder")):
        (tmp_path / name).mkdir()
        save_json(tmp_path / name, "tagger", 1, {"terms": "Any use", "corpora": ["Logs"], "base": base})
        files = {"config.json": b"{}", "tokenizer.json": b"{}", "model.safetensors": WEIGHTS}
        server.files |= {f"/{base}/resolve/main/{file}": data for file, data in files.items()}
    save_json(tmp_path / "crew.json", "combination", 1, {"systems": ["rower", "cox"]})
    listed = emendo_cli("models").out
    assert "trained on: Logs\n  needs:      club/oars, club/rudder, en_core_web_sm" in listed
    assert "club/oars  (not downloaded)" in listed and not server.asked
    assert "no model is named oar" in emendo_cli("models", "download", "oar").err
    assert emendo_cli("models", "download", "crew").code == 0
    assert "not downloaded" not in emendo_cli("models").out
