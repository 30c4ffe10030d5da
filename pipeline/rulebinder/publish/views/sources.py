"""What a work's sources show: pictures of pages, crops of them, and lines of text."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rulebinder.model.document import Document
from rulebinder.model.ids import digest
from rulebinder.model.page import PageInfo
from rulebinder.model.place import Box, Place
from rulebinder.model.settings import Originals

_CROP_WIDTH, _CROP_MARGIN = 0.36, 0.017  # fractions of the page: a column, and a line
_CONTEXT = 70  # characters of a source line on each side


@dataclass(frozen=True, slots=True)
class PagePicture:
    name: str  # from the work's folder on the site
    file: Path
    page: PageInfo


class Crop(NamedTuple):
    """Styles that show part of a page's picture, so that a crop needs no file of its own."""

    picture: PagePicture
    frame: str
    image: str
    box: str


class Quote(NamedTuple):
    before: str
    words: str
    after: str


class SourceStretch(NamedTuple):
    """A piece of a source text, and the record that it became."""

    text: str
    record: str | None


class Evidence:
    def __init__(self, document: Document, originals: Originals) -> None:
        self._document = document
        work = document.work
        self.pictures: dict[tuple[str, int | None], PagePicture] = {}
        for page in document.pages if work.publish_scans else []:
            if file := originals.page_image(work.id, page.file, page.page):
                name = f"pages/{digest(page.file)}-{page.page}.webp"
                self.pictures[page.file, page.page] = PagePicture(name, file, page)
        self._boxes: dict[tuple[str, int | None], dict[str, list[Box]]] = defaultdict(dict)
        self._ranges: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
        for record in document.records:
            for place in record.places:
                if place.box:
                    self._boxes[place.file, place.page].setdefault(record.id, []).append(place.box)
                elif place.start is not None and place.end is not None:
                    self._ranges[place.file].append((place.start, place.end, record.id))
        decoded = ((file, originals.decoded(work.id, file)) for file in self._ranges)
        self.texts = {file: text for file, text in decoded if text}

    def shows(self, place: Place) -> bool:
        if place.box:
            return (place.file, place.page) in self.pictures
        return place.file in self.texts and place.start is not None

    def boxes(self, picture: PagePicture) -> dict[str, list[str]]:
        """Each record on a page, with the styles that draw its boxes."""
        on_page = self._boxes[picture.page.file, picture.page.page]
        return {record: list(map(_box_style, boxes)) for record, boxes in on_page.items()}

    def crop(self, place: Place | None) -> Crop | None:
        picture = place and self.pictures.get((place.file, place.page))
        if not (place and place.box and picture):
            return None
        left, top, right, bottom = place.box
        width = min(max(right - left + 2 * _CROP_MARGIN, _CROP_WIDTH), 1)
        height = min(bottom - top + 2 * _CROP_MARGIN, 1)
        x = min(max((left + right - width) / 2, 0), 1 - width)
        y = min(max(top - _CROP_MARGIN, 0), 1 - height)
        box = ((left - x) / width, (top - y) / height, (right - x) / width, (bottom - y) / height)
        return Crop(
            picture,
            frame=f"aspect-ratio:{width * picture.page.width / (height * picture.page.height):.3f}",
            image=_box_style((-x / width, -y / height, (1 - x) / width, (1 - y) / height)),
            box=_box_style(box),
        )

    def quote(self, place: Place | None) -> Quote | None:
        text = place and self.texts.get(place.file)
        if not (place and text) or place.start is None or place.end is None:
            return None
        before = text[max(place.start - _CONTEXT, 0) : place.start].rpartition("\n")[2]
        after = text[place.end : place.end + _CONTEXT].partition("\n")[0]
        if len(before) == _CONTEXT:
            before = "…" + before.partition(" ")[2]
        if len(after) == _CONTEXT:
            after = after.rpartition(" ")[0] + "…"
        return Quote(before, text[place.start : place.end], after)

    def stretches(self, file: str) -> Iterator[SourceStretch]:
        """All of a source text, in order. Where ranges nest, the inner one has the text."""
        text = self.texts[file]
        waiting = sorted(self._ranges[file], key=lambda each: (-each[0], each[1]))
        cuts = sorted({0, len(text), *(at for start, end, _ in waiting for at in (start, end))})
        inside: list[tuple[int, int, str]] = []
        for start, end in pairwise(cuts):
            while waiting and waiting[-1][0] <= start:
                inside.append(waiting.pop())
                if waiting and waiting[-1][0] == start:
                    yield SourceStretch(
                        "", inside[-1][2]
                    )  # hidden by the next, but still an anchor
            while inside and inside[-1][1] <= start:
                inside.pop()
            yield SourceStretch(text[start:end], inside[-1][2] if inside else None)


def _box_style(box: Box) -> str:
    left, top, right, bottom = box
    return f"left:{left:.2%};top:{top:.2%};width:{right - left:.2%};height:{bottom - top:.2%}"
