"""What is installed: each model's size, terms and training corpora, and what is still to be downloaded."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from emendo.errors import InputError
from emendo.models import SHIPPED
from emendo.models.downloads import (
    CHECKPOINT_FILES,
    MEGABYTES,
    SPACY_PACKAGE,
    download_spacy_model,
    find_spacy_model,
    hub_files,
    hub_folder,
)
from emendo.models.receipts import is_intact
from emendo.storage import MANIFEST, read_saved

# Terms and corpora, from each publisher's own model card.
_PUBLISHED = {
    SPACY_PACKAGE: ("MIT", ("OntoNotes 5", "ClearNLP dependency conversion", "WordNet 3.0")),
    "FacebookAI/roberta-base": ("MIT", ("BookCorpus", "Wikipedia", "CC-News", "OpenWebText", "Stories")),
    "sentence-transformers/all-MiniLM-L12-v2": (
        "Apache 2.0",
        ("a billion sentence pairs from Reddit, S2ORC, WikiAnswers, PAQ and more",),
    ),
}


@dataclass(frozen=True, slots=True)
class Model:
    """One model. `folder` is None until it is downloaded, and `size` is then that of the download."""

    name: str
    shipped: bool
    folder: Path | None
    size: int  # bytes; 0 if it is unknown, or only that of its members
    terms: str
    corpora: tuple[str, ...]
    needs: tuple[str, ...] = ()  # the downloaded models that it runs on
    revision: str | None = None


def catalogue() -> list[Model]:
    """The shipped models, then those that they and ERRANT need. Touches no network."""
    models = []
    bases: dict[tuple[str, str | None], None] = {}
    for manifest in sorted(SHIPPED.glob(f"*/{MANIFEST}")):
        saved, folder = read_saved(manifest), manifest.parent
        needs = (saved["base"],) if saved.get("base") else ()
        bases |= dict.fromkeys((base, saved.get("revision")) for base in needs)
        models.append(
            Model(folder.name, True, folder, size_of(folder), saved["terms"], tuple(saved["corpora"]), needs)
        )
    models[:0] = [_combination(path, models) for path in sorted(SHIPPED.glob("*.json"))]
    models.append(_published(SPACY_PACKAGE, find_spacy_model()))
    for repo, revision in bases:
        folder = hub_folder(repo, revision)
        whole = all(is_intact(folder / name) for name in CHECKPOINT_FILES)
        models.append(_published(repo, folder if whole else None, revision))
    return models


def download(names: Sequence[str] = ()) -> None:
    """Put into the cache all that the named models need, by default every model, to work offline."""
    models = catalogue()
    known = [model.name for model in models]
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"no model is named {unknown[0]}; choose from {', '.join(known)}")
    download_spacy_model()
    wanted = {
        each for model in models if not names or model.name in names for each in (model.name, *model.needs)
    }
    for model in models:
        if model.name in wanted and not model.shipped and model.name != SPACY_PACKAGE:
            hub_files(model.name, model.revision, CHECKPOINT_FILES)


def size_of(folder: Path) -> int:
    """The bytes in a folder's files."""
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def _combination(path: Path, shipped: Sequence[Model]) -> Model:
    """A shipped combination, which is bound by all that binds its members."""
    systems = read_saved(path)["systems"]
    members = [model for name in systems for model in shipped if model.name == name]
    terms = ". ".join(f"{member.name}: {member.terms.removesuffix('.')}" for member in members)
    corpora = tuple(dict.fromkeys(corpus for member in members for corpus in member.corpora))
    needs = (*dict.fromkeys(need for member in members for need in member.needs), SPACY_PACKAGE)
    return Model(path.stem, True, path.parent, 0, terms, corpora, needs)


def _published(name: str, folder: Path | None, revision: str | None = None) -> Model:
    terms, corpora = _PUBLISHED.get(name, ("see its page on the Hugging Face hub", ()))
    size = size_of(folder) if folder else MEGABYTES.get(name, 0) * 10**6
    return Model(name, False, folder, size, terms, corpora, revision=revision)
