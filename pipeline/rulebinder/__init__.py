"""Wargame rulebooks, scans and errata as linked records, datasets and a site.

The names in `__all__` are the public API. Every module below this one is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rulebinder.model.errors import RulebinderError

if TYPE_CHECKING:
    from rulebinder.api.archive import WORK_KINDS, Archive, Progress, Report, WorkStatus
    from rulebinder.api.editing import Editing, Outcome, Settlement, Slot, Spot
    from rulebinder.api.functions import Document, convert, doctor, render
    from rulebinder.api.results import Citation, Comparison, Correction, Record, Result, Rule
    from rulebinder.api.snapshot import PastDecision, QueueItem, Rewording, Snapshot

__all__ = [
    "WORK_KINDS", "Archive", "Citation", "Comparison", "Correction", "Document", "Editing",
    "Outcome", "PastDecision", "Progress", "QueueItem", "Record", "Report", "Result", "Rewording",
    "Rule", "RulebinderError", "Settlement", "Slot", "Snapshot", "Spot", "WorkStatus", "convert",
    "doctor", "render",
]  # fmt: skip

# Each loads on first use, the quickest first, so that `rulebinder --help` starts at once.
_MODULES = ("functions", "archive", "results", "snapshot", "editing")


def __getattr__(name: str) -> object:
    for module in _MODULES if name in __all__ else ():
        if name in (loaded := import_module(f"rulebinder.api.{module}")).__all__:
            return getattr(loaded, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
