"""Turns an unexpected exception into an error with a remedy."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from rulebinder.model.errors import RulebinderError, SourceError


@contextmanager
def explaining(subject: str) -> Iterator[None]:
    """A fault of ours in one work becomes a message about that work, so that the rest build."""
    try:
        yield
    except (RulebinderError, OSError):
        raise
    except Exception as error:
        raise own_fault(subject, error) from error


def own_fault(subject: str, error: Exception) -> SourceError:
    if os.environ.get("RULEBINDER_DEBUG"):
        traceback.print_exception(error)
    return SourceError(
        subject,
        f"Rulebinder failed on it ({type(error).__name__}: {error})",
        "Run again with RULEBINDER_DEBUG=1 for the details, and report them.",
    )
