"""Turns a page image into positioned words. `reader.py` has the steps. Engines load on first use.

Lengths in this package are given in these units:

- letter heights: `Scan.letter`, the height of the page's usual letter, about half an em;
- cap heights: `Strip.cap_height`, the height of one line's capitals;
- track cores: `Track.core`, about the height of one line's small letters;
- map cells: a third of a letter height, as in `prepare/tints.py`.
"""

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
