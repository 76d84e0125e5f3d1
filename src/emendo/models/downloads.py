"""First-use downloads: spaCy's English pipeline from conda-forge, and encoders from the Hugging Face hub."""

import hashlib
import json
import logging
import os
import re
import shutil
from collections.abc import Coroutine, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from emendo.errors import ModelError
from emendo.models.cache import cache_dir, cached, ensure, is_damaged
from emendo.models.receipts import is_intact
from emendo.progress import progress

logger = logging.getLogger(__name__)

SPACY_PACKAGE = "en_core_web_sm"
SPACY_VERSION = "3.8.0"  # edit types depend on it, so no other version will do
SPACY_MODEL = f"{SPACY_PACKAGE}-{SPACY_VERSION}"
CHECKPOINT_FILES = ("config.json", "tokenizer.json", "model.safetensors")  # what an encoder is built from
MEGABYTES = {  # to download
    SPACY_PACKAGE: 13,
    "FacebookAI/roberta-base": 500,
    "sentence-transformers/all-MiniLM-L12-v2": 134,
}
_SPACY_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_IN_ARCHIVE = Path("site-packages", SPACY_PACKAGE, SPACY_MODEL)
_TIMEOUT = 600  # seconds for the whole of spaCy's 13 MB


def spacy_model() -> Path:
    """The folder to give `spacy.load`: cached, installed as a package, or else downloaded now."""
    return find_spacy_model() or download_spacy_model()


def find_spacy_model() -> Path | None:
    """The pipeline's folder, if it is on this machine."""
    if is_intact(cache_dir() / SPACY_MODEL):
        return cache_dir() / SPACY_MODEL / _IN_ARCHIVE
    installed = find_spec(SPACY_PACKAGE)
    folder = Path(installed.origin).with_name(SPACY_MODEL) if installed and installed.origin else None
    return folder if folder and folder.is_dir() else None


def download_spacy_model() -> Path:
    """The pipeline's folder in the cache."""
    return cached(SPACY_MODEL, _fetch_spacy) / _IN_ARCHIVE


def damaged_spacy_model(folder: Path) -> ModelError:
    """The error for a pipeline that will not load."""
    return ModelError(f"spaCy's model in {folder} is damaged; run `emendo models download`")


def hub_folder(repo: str, revision: str | None) -> Path:
    """Where `hub_files` keeps that model, whether or not it has been downloaded."""
    return cache_dir() / "hub" / re.sub(r"[^\w.@-]", "--", f"{repo}@{revision or 'main'}")


def hub_files(repo: str, revision: str | None, names: Iterable[str]) -> Path:
    """A folder that holds these files of a hub model. Only those that it lacks touch the network."""
    folder = hub_folder(repo, revision)
    for name in names:
        ensure(folder / name, partial(_fetch_hub_file, repo, revision, name))
    return folder


def _fetch_spacy(folder: Path) -> None:
    from rattler.package_streaming import extract

    logger.info("Downloading spaCy's %s (%d MB)", SPACY_MODEL, MEGABYTES[SPACY_PACKAGE])
    scratch = folder / "download"
    scratch.mkdir()
    archive = scratch / f"{SPACY_MODEL}-0.conda"
    try:
        data = _wait_for(_spacy_archive(scratch))
    except Exception as error:  # rattler's errors share no base class
        raise _failure(f"spaCy's {SPACY_MODEL}", _first_line(error)) from error
    if hashlib.sha256(data).hexdigest() != _SPACY_SHA256:
        raise _failure(f"spaCy's {SPACY_MODEL}", "what arrived is not the whole, right file")
    archive.write_bytes(data)
    extract(archive, scratch / "unpacked")
    (scratch / "unpacked" / _IN_ARCHIVE.parts[0]).rename(folder / _IN_ARCHIVE.parts[0])
    shutil.rmtree(scratch, ignore_errors=True)


def _wait_for(download: Coroutine[None, None, bytes]) -> bytes:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(download)
    with ThreadPoolExecutor(1) as thread:  # the caller is inside an event loop, as in a notebook
        return thread.submit(asyncio.run, download).result()


async def _spacy_archive(scratch: Path) -> bytes:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer

    client = Client.default_client(max_retries=1, timeout=_TIMEOUT)
    channel = os.environ.get("EMENDO_CONDA_CHANNEL") or "conda-forge"
    wanted = f"spacy-model-{SPACY_PACKAGE}=={SPACY_VERSION}"
    found = await Gateway(scratch, client=client).query([channel], ["noarch"], [wanted], recursive=False)
    records = [record for records in found for record in records]
    record = next((each for each in records if each.sha256 and each.sha256.hex() == _SPACY_SHA256), None)
    if record is None:
        raise LookupError(f"the channel {channel} does not list it")
    data = bytearray()
    with progress(SPACY_MODEL, record.size) as advance:

        def write(chunk: bytes) -> None:
            data.extend(chunk)
            advance(len(chunk))

        await download_to_writer(client, record.url, SimpleNamespace(write=write))
    return bytes(data)


def _fetch_hub_file(repo: str, revision: str | None, name: str, scratch: Path) -> Path:
    from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

    file, entry = scratch / name, hub_folder(repo, revision) / name
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        # One that the user put here, or another program's. If ours is damaged, so is any that it links to.
        copies = () if is_damaged(entry) else (entry, try_to_load_from_cache(repo, name, revision=revision))
        for copy in copies:
            if isinstance(copy, str | Path) and Path(copy).is_file() and _is_whole(Path(copy)):
                _link_or_copy(Path(copy).resolve(), file)
                return file
        if name.endswith(".safetensors"):
            logger.info("Downloading %s%s", repo, f" ({MEGABYTES[repo]} MB)" if repo in MEGABYTES else "")
        with ExitStack() as bars, _no_telemetry():
            places = {"local_dir": scratch, "cache_dir": scratch / ".unshared"}
            hf_hub_download(repo, name, revision=revision, tqdm_class=_bar(name, bars), **places)
    except errors.RemoteEntryNotFoundError as error:
        raise ModelError(f"the hub model {repo} has no {name}") from error
    except (errors.RepositoryNotFoundError, errors.RevisionNotFoundError, errors.HFValidationError) as error:
        cause = f"the hub has no model {repo} at revision {revision or 'main'}"
        raise ModelError(f"{cause}; check the name, and set HF_TOKEN if it is private") from error
    except errors.LocalEntryNotFoundError as error:
        raise _failure(f"{name} of {repo}", "the Hugging Face hub cannot be reached") from error
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        raise _failure(f"{name} of {repo}", _first_line(error)) from error
    if not _is_whole(file):
        raise _failure(f"{name} of {repo}", "what arrived is not the whole, right file")
    return file


@contextmanager
def _no_telemetry() -> Iterator[None]:
    """Keep the hub's client from describing this machine's software, which takes another request too."""
    from huggingface_hub import constants

    before, constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_TELEMETRY, True
    try:
        yield
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY = before


def _link_or_copy(source: Path, target: Path) -> None:
    try:
        target.hardlink_to(source)
    except OSError:
        shutil.copyfile(source, target)


def _bar(description: str, bars: ExitStack) -> Any:
    """A class that the hub's client takes for `tqdm`, and that reports to our own progress bar."""
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *arguments: Any, total: float | None = None, **options: Any) -> None:
            super().__init__(total=total, disable=True)
            self.advance = bars.enter_context(progress(options.get("desc") or description, total))

        def update(self, n: float | None = 1) -> None:
            self.advance(n or 0)

    return Bar


def _is_whole(file: Path) -> bool:
    from safetensors import SafetensorError, safe_open

    try:
        if file.suffix == ".json":
            json.loads(file.read_bytes())
        elif file.suffix == ".safetensors":
            with safe_open(file, "numpy"):  # checks the file's length against its header
                pass
    except (ValueError, SafetensorError):
        return False
    with file.open("rb") as opened:
        return not opened.read(256).lstrip().lower().startswith((b"<!doctype html", b"<html"))


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".:")


def _failure(what: str, cause: str) -> ModelError:
    return ModelError(
        f"cannot download {what}: {cause}. Check the connection and run `emendo models download`, "
        f"or run that on a connected machine and copy its cache to {cache_dir()}"
    )
