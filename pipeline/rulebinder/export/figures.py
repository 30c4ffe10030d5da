"""Figures and unchecked tables, cropped from their pages into `corpus/figures/`."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from rulebinder.export.file_names import file_name
from rulebinder.model.document import Document
from rulebinder.model.place import Box, Place, enclosing
from rulebinder.model.record import Record

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

_LARGEST_WEBP = 16383  # pixels a side
# A fraction of the page. What a misread table lost, such as its headings, stands just outside it.
_CHART_MARGIN = 0.05


def write_figures(
    document: Document, corpus: Path, picture: Callable[[Document, str, int], Path | None]
) -> None:
    """Writes the picture of each figure and unchecked table, and sets its record's `image`."""
    for record in document.records:
        crops = [
            _cropped(page, place.box)
            for place in pictured_places(record, document)
            if place.box and place.page and (page := picture(document, place.file, place.page))
        ]
        if crops:
            record.image = f"figures/{file_name(record.id)}.webp"
            (corpus / record.image).parent.mkdir(parents=True, exist_ok=True)
            _stacked(crops).save(corpus / record.image, "WEBP", quality=80, method=2)


def pictured_places(record: Record, document: Document) -> Iterator[Place]:
    """What a record's picture shows, from the top down."""
    if record.kind == "figure":
        yield from record.places[:1]
    elif record.unchecked:
        found = [f.place for f in document.findings if f.record == record.id and f.place]
        pages: dict[tuple[str, int | None], list[Box]] = defaultdict(list)
        for place in [*record.places, *found]:
            if place.box:
                pages[place.file, place.page].append(place.box)
        for (file, page), boxes in pages.items():
            yield Place(file, page, _widened(enclosing(boxes)))


def printed_size(record: Record, document: Document) -> tuple[float, float]:
    """The width and height in points of what a record's picture shows. Zero when not known."""
    width = height = 0.0
    for place in pictured_places(record, document):
        pages = (p for p in document.pages if (p.file, p.page) == (place.file, place.page))
        if place.box and (page := next(pages, None)):
            left, top, right, bottom = place.box
            width = max(width, (right - left) * page.width)
            height += max((bottom - top) * page.height, 1)
    return width, height


def _widened(box: Box) -> Box:
    left, top = (max(edge - _CHART_MARGIN, 0) for edge in box[:2])
    right, bottom = (min(edge + _CHART_MARGIN, 1) for edge in box[2:])
    return left, top, right, bottom


def _cropped(page: Path, box: Box) -> "Picture":
    from PIL import Image

    left, top, right, bottom = box
    with Image.open(page) as image:
        width, height = image.size
        x, y = min(int(left * width), width - 1), min(int(top * height), height - 1)
        return image.crop(
            (x, y, max(ceil(right * width), x + 1), max(ceil(bottom * height), y + 1))
        )


def _stacked(crops: Sequence["Picture"]) -> "Picture":
    """The crops one under another, scaled down if WebP cannot hold them."""
    from PIL import Image

    size = max(crop.width for crop in crops), sum(crop.height for crop in crops)
    whole, top = Image.new("RGB", size, "white"), 0
    for crop in crops:
        whole.paste(crop, (0, top))
        top += crop.height
    whole.thumbnail((_LARGEST_WEBP, _LARGEST_WEBP))
    return whole


def keep_figures(document: Document, old: Path, corpus: Path) -> None:
    """Carry a work's pictures over from the last build."""
    folder = Path("figures", document.work.id)
    if (old / folder).is_dir():
        shutil.copytree(old / folder, corpus / folder)
