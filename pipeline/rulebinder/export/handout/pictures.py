"""The pictures of figures and unchecked charts, at the size that the book prints them."""

import io
from math import ceil
from pathlib import Path

from rulebinder.export.figures import printed_size
from rulebinder.export.handout.model import Picture
from rulebinder.model.document import Document
from rulebinder.model.record import Record

_TALLEST = 1000  # points; a chart over several pages would be unreadable if shrunk to one
_BAND = 700  # points
_OVERLAP = 20  # points, so that a row that is cut in one band is whole in the next
_POINTS_A_PIXEL = 0.5  # for a picture whose page is not known


def pictures_of(record: Record, document: Document, corpus: Path) -> list[Picture]:
    if not (record.image and (corpus / record.image).is_file()):
        return []
    from PIL import Image

    with Image.open(corpus / record.image) as image:
        pixels_wide, pixels_high = image.size
    width = printed_size(record, document)[0] or pixels_wide * _POINTS_A_PIXEL
    height = width * pixels_high / pixels_wide
    description = record.title or ("The chart as printed" if record.table else "Figure")
    count = ceil(height / _BAND) if height > _TALLEST else 1
    bands = ((nth / count, min((nth + 1) / count + _OVERLAP / height, 1)) for nth in range(count))
    return [
        Picture(record.image, description, width, height * (bottom - top), top, bottom)
        for top, bottom in bands
    ]


def jpeg_of(picture: Picture, corpus: Path) -> bytes:
    """A picture as JPEG. Word reads no WebP, and a PDF would store it at many times the size."""
    from PIL import Image

    data = io.BytesIO()
    with Image.open(corpus / picture.file) as image:
        top, bottom = int(picture.top * image.height), ceil(picture.bottom * image.height)
        image.crop((0, top, image.width, bottom)).convert("RGB").save(data, "JPEG", quality=85)
    return data.getvalue()
