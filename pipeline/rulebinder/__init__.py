"""Wargame rulebooks, scans and errata as linked records, datasets and a site.

The names in `__all__` are the public API. Every module below this one is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rulebinder.model.errors import RulebinderError

if TYPE_CHECKING:
    from rulebinder.api import Archive, Document, Record, Report, convert

__all__ = ["Archive", "Document", "Record", "Report", "RulebinderError", "convert"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `rulebinder --help` starts at once.
    if name in __all__:
        return getattr(import_module("rulebinder.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
