"""What a tagger's folder says about it, in `emendo.json`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from emendo.storage import load_settings, save_json
from emendo.systems.encoder import ROBERTA, ROBERTA_REVISION

WEIGHTS = "adapter.safetensors"
HEADS = "tagger."  # the prefix of their tensors in that file
_VERSION = 1


@dataclass(frozen=True)
class TaggerConfig:
    base: str = ROBERTA  # a hub name or a folder
    revision: str | None = ROBERTA_REVISION
    rank: int = 16
    frozen_layers: int = 3
    threshold: float = 0.4  # the confidence that an edit needs
    passes: int = 3
    respelling: Mapping[str, float] = field(default_factory=dict)  # fitted weights of `respelling.PRIOR`
    corpora: tuple[str, ...] = ()
    terms: str = "Those of its base and its training data."

    @classmethod
    def load(cls, folder: Path) -> Self:
        return load_settings(cls, folder, "tagger", _VERSION)

    def save(self, folder: Path) -> None:
        save_json(folder, "tagger", _VERSION, asdict(self))
