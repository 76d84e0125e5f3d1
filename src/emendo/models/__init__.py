"""The models that ship with Emendo, and the cache of those that it downloads."""

from pathlib import Path

from emendo.models.cache import cache_dir, cached
from emendo.models.downloads import CHECKPOINT_FILES, hub_files, spacy_model

SHIPPED = Path(__file__).parent

__all__ = ["CHECKPOINT_FILES", "SHIPPED", "cache_dir", "cached", "hub_files", "spacy_model"]
