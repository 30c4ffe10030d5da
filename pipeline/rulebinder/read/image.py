"""Page images: each frame of a file becomes one job for OCR."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageOps

from rulebinder.model import limits
from rulebinder.model.block import Content
from rulebinder.model.errors import LimitError, SourceError
from rulebinder.model.page import ScanJob

# Pillow hands other formats, such as EPS, to outside programs.
FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "GIF", "BMP", "PPM", "JPEG2000")
_HEAD_BYTES = 8  # bytes; enough to tell the format
_MAX_DPI = 100_000  # dots an inch; more is a damaged header
_NEW_SUBFILE_TYPE = 254  # a TIFF tag whose lowest bit marks a thumbnail
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, TypeError, KeyError, struct.error)


def read_image(path: Path, name: str, checksum: str) -> Content:
    """The file's pages, each decoded only when its turn comes."""
    with _opened(path, name) as image:
        frames = _page_frames(image, name)

    def jobs() -> Iterator[ScanJob]:
        for page, frame in enumerate(frames, 1):
            yield _job(path, name, checksum, page, frame)

    return Content(pages=jobs(), page_count=len(frames))


def scan_job(path: Path, name: str, checksum: str, page: int) -> ScanJob:
    """The job for one page, counted from 1."""
    with _opened(path, name) as image:
        frames = _page_frames(image, name)
    if not 1 <= page <= len(frames):
        raise SourceError(name, f"it has no page {page}", f"Ask for one from 1 to {len(frames)}.")
    return _job(path, name, checksum, page, frames[page - 1])


def prepare_pillow() -> None:
    """Sets Pillow's limit, and silences its warnings for good, which is safe in threads."""
    Image.MAX_IMAGE_PIXELS = limits.PIXELS
    warnings.filterwarnings("ignore", module=r"PIL\.")


class _CutShortError(Exception):
    """Not an OSError, which Pillow would catch."""


class _WholeReads(io.BufferedReader):
    """Raises on a short read. Pillow only warns, and gives a cut TIFF fewer pages."""

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        if len(data) < (size or 0):
            raise _CutShortError
        return data


@contextmanager
def _opened(path: Path, name: str, decoding: bool = False) -> Iterator[Image.Image]:
    prepare_pillow()
    try:
        with path.open("rb", buffering=0) as file:
            head = file.read(_HEAD_BYTES)
            reader = (
                _WholeReads if head[:2] in (b"II", b"MM") and not decoding else io.BufferedReader
            )
            with Image.open(reader(file), formats=_formats(head)) as image:
                yield image
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except (*_DAMAGE, RuntimeError, _CutShortError) as error:
        remedy = "Copy or scan it again, and check that an image viewer shows all of it."
        raise SourceError(name, "the image is damaged or cut short", remedy) from error


def _formats(head: bytes) -> tuple[str, ...]:
    if head[4:] != b"ftyp":
        return FORMATS
    from pi_heif import register_heif_opener

    register_heif_opener()
    return ("AVIF", "HEIF")


def _too_large(name: str) -> LimitError:
    cause = f"the image has more than {limits.PIXELS:,} pixels"
    return LimitError(name, cause, "Scan it at 300 to 600 dpi, or cut it into parts.")


def _page_frames(image: Image.Image, name: str) -> list[int]:
    """The frames that are pages. A camera's previews and a TIFF's thumbnails are not."""
    count = 1 if image.format == "MPO" else getattr(image, "n_frames", 1)
    if count > limits.PAGES:
        raise LimitError(name, f"it has more than {limits.PAGES:,} pages", "Split it into parts.")
    frames = []
    for frame in range(count):
        image.seek(frame)
        if image.width * image.height > limits.PIXELS:
            raise _too_large(name)
        if not getattr(image, "tag_v2", {}).get(_NEW_SUBFILE_TYPE, 0) & 1:
            frames.append(frame)
    return frames or [0]


def _job(path: Path, name: str, checksum: str, page: int, frame: int) -> ScanJob:
    with _opened(path, name, decoding=True) as image:
        alone = image.format in ("PNG", "JPEG", "MPO") and frame == 0
        image.seek(frame)
        image.load()  # finds damage here, where it can be told to the user
        data = path.read_bytes() if alone else _as_png(image)
    return ScanJob(data, f"{checksum}-{page}", name, page)


def _as_png(frame: Image.Image) -> bytes:
    dpi = tuple(float(value) for value in frame.info.get("dpi", ()))
    upright = ImageOps.exif_transpose(frame)
    if upright.mode in ("I", "I;16B", "I;16L", "F"):
        upright = upright.convert("I").convert("I;16")
    elif upright.mode not in ("1", "L", "LA", "P", "RGB", "RGBA", "I;16"):
        upright = upright.convert("RGB")
    buffer = io.BytesIO()
    known = len(dpi) == 2 and all(1 < value < _MAX_DPI for value in dpi)
    upright.save(buffer, "PNG", compress_level=1, icc_profile=None, dpi=dpi if known else None)
    return buffer.getvalue()
