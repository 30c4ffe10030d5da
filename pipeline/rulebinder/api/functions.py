"""The functions that need no archive. Each loads its stages only when it is called."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from rulebinder.api.arguments import StrPath, check_choice, checked_language
from rulebinder.archive.report import Progress, no_progress
from rulebinder.model.document import Document

if TYPE_CHECKING:
    from rulebinder.editions.comparison import Comparison

__all__ = ["Document", "convert", "doctor", "render"]

Format = Literal["json", "text", "markdown"]


def convert(
    path: StrPath,
    *,
    language: str | None = None,
    fast: bool = False,
    jobs: int | None = None,
    linked: bool = True,
    progress: Progress = no_progress,
) -> Document:
    """Read a file, or a folder of page images, with no archive.

    With `linked` false it stops at records and fixes: no links, terms, errata or checks.
    """
    from rulebinder.archive.convert import convert

    return convert(Path(path), checked_language(language), fast, jobs, progress, linked)


def render(value: "Document | Comparison", to: Format, *, furniture: bool = False) -> str:
    """A document as `rulebinder convert` prints it, or a comparison as `rulebinder diff` does."""
    check_choice(to, "format", get_args(Format))
    if isinstance(value, Document):
        from rulebinder.export.corpus import document_json
        from rulebinder.export.text import consolidated_markdown, printed_text

        if to == "text":
            return printed_text(value, furniture)
        return document_json(value) if to == "json" else consolidated_markdown(value)
    from rulebinder.editions.formats import as_markdown, as_text

    if to == "json":
        return value.model_dump_json(indent=2)
    return as_text(value) if to == "text" else as_markdown(value)


def doctor() -> Iterator[tuple[str, str]]:
    """Each engine, language and converter with its state. Raises last if OCR cannot read."""
    from rulebinder.archive.doctor import diagnose

    return diagnose()
