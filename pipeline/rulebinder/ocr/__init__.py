"""A page image becomes positioned words. The engines load on first use."""

from typing import TYPE_CHECKING

from rulebinder.model.page import Page, PageInfo, ScanJob
from rulebinder.ocr import tesseract

if TYPE_CHECKING:
    from PIL.Image import Image


def read_page(job: ScanJob) -> Page:
    """The words, ruled lines, shades and pictures of one page. It depends on the job alone."""
    from rulebinder.ocr import reader

    return reader.read_page(job)


def page_image(job: ScanJob, info: PageInfo, dpi: int) -> "Image":
    """The upright page, in its own colours, that boxes are fractions of."""
    from rulebinder.ocr.prepare import load

    return load.page_image(job, info, dpi)


def engine_versions() -> dict[str, str]:
    """Everything outside this package that can change what a page reads as."""
    from importlib.metadata import version

    versions = {name: version(name) for name in ("rapidocr", "onnxruntime")}
    if installed := tesseract.version():
        versions["tesseract"] = f"{installed} ({' '.join(tesseract.languages())})"
    return versions


def tesseract_languages() -> list[str]:
    """The installed language packs; none when Tesseract is missing."""
    return tesseract.languages()
