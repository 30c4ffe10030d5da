"""Checks of a caller's arguments."""

from collections.abc import Sequence
from os import PathLike

from rulebinder.model.errors import UsageError

StrPath = str | PathLike[str]


def checked_language(language: str | None) -> str | None:
    if language is not None:
        from rulebinder.text.language import SUPPORTED

        if language not in SUPPORTED:
            cause = "this is not a language code that Rulebinder knows"
            raise UsageError(language, cause, f"Use one of {', '.join(SUPPORTED)}.")
    return language


def check_choice(given: str, what: str, choices: Sequence[str]) -> None:
    if given not in choices:
        raise UsageError(given, f"there is no such {what}", f"Try: {', '.join(choices)}.")


def as_list(names: Sequence[str]) -> list[str]:
    """One name may be given without a list around it."""
    return [names] if isinstance(names, str) else list(names)
