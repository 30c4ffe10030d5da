"""Only tests/test_fuzzing.py imports this. Delete it when that imports `decisions.file`."""

from rulebinder.decisions.file import parse_decisions

__all__ = ["parse_decisions"]
