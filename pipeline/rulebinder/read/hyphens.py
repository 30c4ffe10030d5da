"""Moved to `text/hyphens.py`."""

from rulebinder.text.hyphens import Hyphens as Hyphens
