"""Charts whose lines and colours are images under the text, as flattening for print leaves them."""

import ctypes
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rulebinder.model.page import Page
from rulebinder.read.pdf.coordinates import UprightPage, holds_centre
from rulebinder.read.pdf.visibility.layers import set_active

_FEWEST_CELLS = 8  # words on images with wide white before them; prose has next to none
_CELL_GAP = 1.5  # ems  # ems; no space between words is so wide
_SCALE = 1.5  # pixels to a point
_LONGEST_SIDE = 2400  # pixels  # pixels; it bounds the memory that a poster takes
# In pixels.
# Pixels at _SCALE: 4 points, a letter's height, and a line's.
_THICKEST_RULE, _SHORTEST_RULE, _LINE = 6, 13, 15
_MOST_DETAIL = 0.004  # of the pixels of an image that is only lines and flat colour
_USUAL_SIZE = 10  # points, for a word with no size


def has_painted_charts(page: Page) -> bool:
    if not page.pictures:
        return False
    cells = (
        second
        for first, second in pairwise(page.words)
        if (second.box[0] - first.box[2]) * page.info.width
        > _CELL_GAP * (second.size or _USUAL_SIZE)
        and second.box[1] < first.box[3]
        and first.box[1] < second.box[3]
    )
    return sum(any(holds_centre(p, c.box) for p in page.pictures) for c in cells) >= _FEWEST_CELLS


def trace_paint(page: Page, source: pdfium.PdfPage, upright: UprightPage) -> None:
    """Takes the page's rules and fills from its picture. Images that are no more than these go."""
    from rulebinder.read import paint

    texts = [text.raw for text in source.get_objects([raw.FPDF_PAGEOBJ_TEXT])]
    active = ctypes.c_int()
    texts = [text for text in texts if raw.FPDFPageObj_GetIsActive(text, active) and active.value]
    set_active(texts, False)
    bitmap = source.render(
        scale=min(_SCALE, _LONGEST_SIDE / max(upright.size)),
        rotation=(upright.rotation - source.get_rotation()) % 360,
        rev_byteorder=True,
        draw_annots=False,
    )
    set_active(texts, True)
    picture = bitmap.to_numpy()[..., :3].copy()
    bitmap.close()

    height, width = picture.shape[:2]
    detail = paint.detail_in(picture, _SHORTEST_RULE)
    art = []
    for box in page.pictures:
        left, top, right, bottom = box
        part = detail[
            int(top * height) : int(bottom * height), int(left * width) : int(right * width)
        ]
        if part.sum() > _MOST_DETAIL * part.size:
            art.append(box)
    if len(art) == len(page.pictures) and page.rules:
        return  # the images are textures, and the chart is drawn over them
    page.pictures = art
    page.rules = paint.rules_in(picture, _THICKEST_RULE, _SHORTEST_RULE)
    page.fills = paint.fills_in(paint.without_rules(picture, _THICKEST_RULE), _LINE)
    page.shades = [fill.box for fill in page.fills if not fill.is_white]
