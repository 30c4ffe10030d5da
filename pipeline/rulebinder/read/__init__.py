"""A file becomes blocks, or pages of positioned words.

Each reader is imported when a file needs it, so that its library costs other files nothing.
"""

from importlib import import_module
from pathlib import Path

from rulebinder.model import limits
from rulebinder.model.block import Content
from rulebinder.model.errors import LimitError, SourceError
from rulebinder.model.page import ScanJob
from rulebinder.read.omissions import strokes_lost
from rulebinder.read.programs import converters, versions
from rulebinder.read.sniff import HEAD_BYTES, Format, sniff

__all__ = ["converters", "read_file", "scan_job", "versions"]


def read_file(path: Path, name: str, checksum: str) -> Content:
    """The content of the file at `path`, whose places call it `name`."""
    found = _format_of(path, name)
    reader = getattr(import_module(f"{__name__}.{found}"), f"read_{found}")
    content: Content = reader(path, name, checksum)
    if not (content.blocks or content.page_count):
        raise SourceError(name, "it holds no text", "Check that it is the right file.")
    content.findings += strokes_lost(content.blocks, name)
    return content


def scan_job(path: Path, name: str, checksum: str, page: int) -> ScanJob:
    """One page of a PDF or an image, counted from 1, ready to be drawn or read by OCR."""
    found = _format_of(path, name)
    if found not in ("pdf", "image"):
        raise SourceError(name, "it has no page images", "Give a PDF or an image.")
    job: ScanJob = import_module(f"{__name__}.{found}").scan_job(path, name, checksum, page)
    return job


def _format_of(path: Path, name: str) -> Format:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise SourceError(name, "it is not an ordinary file", "Give the document itself.")
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError as error:
        cause = f"it cannot be opened ({error.strerror})"
        raise SourceError(name, cause, "Check its path and its permissions.") from error
    if not head:
        raise SourceError(name, "it is empty", "Copy or download it again.")
    found = sniff(head, name)
    limit = limits.TEXT_BYTES if found == "text" else limits.FILE_BYTES
    if size > limit:
        cause = f"it is larger than the limit of {limit // 1024**2} MB for a file of its kind"
        raise LimitError(name, cause, "Split it into several files.")
    return found
