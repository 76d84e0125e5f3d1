"""Emendo over HTTP: LanguageTool's API, a JSON API and a page. Needs the `serve` extra."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from emendo.server.options import Access, Limits

if TYPE_CHECKING:
    from emendo.server.app import create_app

__all__ = ["Access", "Limits", "create_app"]


def __getattr__(name: str) -> Any:
    if name != "create_app":  # late, so that `emendo --help` needs no FastAPI
        raise AttributeError(f"module 'emendo.server' has no attribute {name!r}")
    return import_module("emendo.server.app").create_app
