"""Words that the file holds but the page does not show."""

from collections.abc import Sequence

import pypdfium2 as pdfium

from rulebinder.read.pdf.coordinates import UprightPage, area, holds_centre
from rulebinder.read.pdf.graphics.drawings import Drawings, Paint
from rulebinder.read.pdf.rendering import pixels, render
from rulebinder.read.pdf.text.glyphs import address
from rulebinder.read.pdf.text.words import PdfWord
from rulebinder.read.pdf.visibility.layers import set_active

_SMALLEST_TYPE = 1.5  # points  # points; smaller type prints as a smudge
_FAINTEST_INK = 12  # grey levels of 255
_CLEAR_CONTRAST = 0.2  # in lightness from 0 to 1; with less, type may not show
_LARGEST_FILLING = 0.5  # of the page; a larger picture is a scan or a background
_BAND = 20  # points of height that share one list of paints


def find_hidden(
    page: pdfium.PdfPage, upright: UprightPage, words: Sequence[PdfWord], drawings: Drawings
) -> set[int]:
    """The positions of the words that leave no mark.

    Colour, clipping and covering only raise the suspicion. Painting the page with and without
    the suspects settles it, whatever the transparency.
    """
    paints = sorted([*drawings.fills, *drawings.images], key=lambda paint: paint.order)
    bands: dict[int, list[Paint]] = {}
    hidden, suspects = set(), []
    style = None
    for index, item in enumerate(words):
        if item.glyphs[0].type is not style:
            style = item.type
            order, clip = drawings.texts.get(address(style.handle), (0, upright.visible))
        if (
            style.invisible
            or (style.stencil and not _is_painted_through(item, order, paints, upright))
            or (item.word.size or 0) < _SMALLEST_TYPE
            or not holds_centre(upright.visible, item.bounds)
        ):
            hidden.add(index)
        elif not style.stencil:
            band = int((item.bounds[1] + item.bounds[3]) / 2 // _BAND)
            if band not in bands:
                bands[band] = [
                    p for p in paints if p.bounds[1] // _BAND <= band <= p.bounds[3] // _BAND
                ]
            if not holds_centre(clip, item.bounds) or _may_be_lost(item, order, bands[band]):
                suspects.append(index)
    if suspects:
        shown = _leave_marks(page, upright, [words[index] for index in suspects])
        hidden.update(index for index, marks in zip(suspects, shown, strict=True) if not marks)
    return hidden


def _is_painted_through(
    item: PdfWord, order: int, paints: list[Paint], upright: UprightPage
) -> bool:
    """As with a heading that is filled with a gradient or a picture."""
    after = next((paint for paint in paints if paint.order > order), None)
    return (
        after is not None
        and holds_centre(after.bounds, item.bounds)
        and area(after.bounds) < _LARGEST_FILLING * area(upright.visible)
    )


def _may_be_lost(item: PdfWord, order: int, paints: list[Paint]) -> bool:
    over = [paint for paint in paints if holds_centre(paint.bounds, item.bounds)] if paints else ()
    top = over[-1] if over else None
    if top and top.order > order:
        return True
    ground = top.lightness if top else 1.0
    return ground is not None and abs(ground - item.type.lightness) < _CLEAR_CONTRAST


def _leave_marks(page: pdfium.PdfPage, upright: UprightPage, words: list[PdfWord]) -> list[bool]:
    from PIL import ImageChops

    handles = [style.handle for style in {glyph.type for item in words for glyph in item.glyphs}]
    whole = render(page, upright, 72)
    set_active(handles, False)
    change = ImageChops.difference(whole, render(page, upright, 72))
    set_active(handles, True)
    marks = change.point(lambda level: 255 if level >= _FAINTEST_INK else 0)
    return [marks.crop(pixels(item.word.box, marks)).getbbox() is not None for item in words]
