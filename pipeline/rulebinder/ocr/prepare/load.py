"""Decodes or draws a job's bytes as an image. Nothing here loads an engine."""

import io
import math
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from PIL import Image, ImageOps

from rulebinder.model.page import PageInfo, ScanJob
from rulebinder.read.image import prepare_pillow
from rulebinder.read.pdfium_lock import PDFIUM_LOCK

MAX_PIXELS = 24_000_000  # a spread of two A4 pages at 350 dpi
_DEFAULT_DPI = 300  # enough for 6-point type
_USUAL_LONG_SIDE = 792.0  # points, for an image that does not say how large it is
_MIN_DPI = 97  # cameras and screens claim 72 or 96, whatever they show
_MAX_DPI = 2400  # no scanner's is higher


@dataclass(frozen=True, slots=True)
class LoadedImage:
    """A page as it was scanned, in greys or in colour."""

    image: Image.Image
    dpi: float


def load_image(job: ScanJob, dpi: float | None = None, comments: bool = False) -> LoadedImage:
    """The page's image. A PDF is drawn at `dpi`, or else at the resolution of the scan in it.

    What an owner has written on a PDF is drawn only with `comments`, so that OCR never reads it.
    """
    return _render(job.data, dpi, comments) if job.data.startswith(b"%PDF") else _decode(job.data)


def upright(image: Image.Image, turn: int, skew: float) -> Image.Image:
    """The image turned and levelled, on a canvas that grows so that no corner is lost."""
    if turn:
        image = image.rotate(turn, expand=True)
    if skew:
        image = image.rotate(skew, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    return image


def page_image(job: ScanJob, info: PageInfo, dpi: int) -> Image.Image:
    """The upright page, in its own colours, that boxes are fractions of."""
    scale = min(dpi / 72, math.sqrt(MAX_PIXELS / (info.width * info.height)))
    size = max(1, round(info.width * scale)), max(1, round(info.height * scale))
    image = upright(load_image(job, dpi, comments=True).image, info.turn, info.skew)
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2).convert("RGB")


def _render(data: bytes, dpi: float | None, comments: bool) -> LoadedImage:
    import pypdfium2 as pdfium

    with PDFIUM_LOCK, pdfium.PdfDocument(data) as document:
        page = document[0]
        width, height = page.get_size()
        scale = (dpi or _scan_dpi(page)) / 72
        scale = min(scale, math.sqrt(MAX_PIXELS / (width * height)))
        # PDFium rounds sizes up, and one pixel too many would resample the whole scan.
        bitmap = page.render(scale=scale * (1 - 1e-6), rev_byteorder=True, draw_annots=comments)
        with closing(bitmap):
            image = bitmap.to_pil().copy()
    return LoadedImage(image, scale * 72)


def _scan_dpi(page: Any) -> float:
    """The resolution of a page that is one image. Anything else is drawn at 300 dpi."""
    import pypdfium2 as pdfium

    objects = page.get_objects(max_depth=1)
    first, second = next(objects, None), next(objects, None)
    if second is not None or not isinstance(first, pdfium.PdfImage):
        return _DEFAULT_DPI
    left, bottom, right, top = first.get_bounds()
    area = (right - left) * (top - bottom)
    return 72 * math.sqrt(math.prod(first.get_px_size()) / area) if area > 0 else _DEFAULT_DPI


def _decode(data: bytes) -> LoadedImage:
    prepare_pillow()
    image: Image.Image = Image.open(io.BytesIO(data))
    across, down = _resolution(image)
    inches = image.width / across, image.height / down
    dpi = min(max(across, down), math.sqrt(MAX_PIXELS / math.prod(inches)))
    size = max(1, round(inches[0] * dpi)), max(1, round(inches[1] * dpi))
    image.draft(None, size)
    exif = image.getexif()
    image = _on_paper(image)
    if image.size != size:
        image = image.resize(size, Image.Resampling.BICUBIC, reducing_gap=1)
    image.info["exif"] = exif.tobytes()
    image = ImageOps.exif_transpose(image)
    return LoadedImage(image, dpi)


def _resolution(image: Image.Image) -> tuple[float, float]:
    """Dots an inch, across and down. An implausible figure is replaced by a guess."""
    across, down = (float(value) for value in image.info.get("dpi", (0, 0)))
    if all(_MIN_DPI <= value <= _MAX_DPI for value in (across, down)):
        return round(across), round(down)
    guess = max(image.size) * 72 / _USUAL_LONG_SIDE
    return guess, guess


def _on_paper(image: Image.Image) -> Image.Image:
    """Eight-bit greys or colours, with white behind whatever is transparent."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
    if image.mode in ("L", "RGB"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")
