"""Moved to `structure/line_kinds.py`."""

from rulebinder.structure.line_kinds import key_of as key_of
