"""One page's text layer as positioned words, and whether OCR must add to it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import pypdfium2 as pdfium

from rulebinder.model.finding import Finding
from rulebinder.model.page import Fill, Page, PageInfo
from rulebinder.model.place import Box, Place, enclosing, merge_places
from rulebinder.model.word import UNREADABLE, Word
from rulebinder.read.pdf.coordinates import (
    Bounds,
    UprightPage,
    area,
    common,
    holds_centre,
    is_empty,
)
from rulebinder.read.pdf.graphics.bullets import drawn_bullets
from rulebinder.read.pdf.graphics.drawings import Drawings, read_drawings
from rulebinder.read.pdf.graphics.flattened import has_painted_charts, trace_paint
from rulebinder.read.pdf.graphics.grid_rules import has_grid, with_grid_rules
from rulebinder.read.pdf.graphics.pictures import find_pictures, find_rules, find_shades
from rulebinder.read.pdf.markup.comments import comments, unplaced_strokes
from rulebinder.read.pdf.markup.strike_outs import mark_struck, strike_outs
from rulebinder.read.pdf.rendering import is_blob, render, unread_letters
from rulebinder.read.pdf.text.font_tables import consult_fonts
from rulebinder.read.pdf.text.glyphs import address, read_glyphs
from rulebinder.read.pdf.text.letter_spacing import closed_up
from rulebinder.read.pdf.text.quality import find_gibberish, is_good_ocr, unreadable_word
from rulebinder.read.pdf.text.sign_shapes import name_signs
from rulebinder.read.pdf.text.spelling import is_unreadable
from rulebinder.read.pdf.text.words import PdfWord, find_words, main_angle
from rulebinder.read.pdf.visibility.hidden_words import find_hidden
from rulebinder.read.pdf.visibility.layers import set_active, switched_off
from rulebinder.read.unnamed_glyphs import is_sign_font

_WHOLE_PAGE: Box = (0.0, 0.0, 1.0, 1.0)
_SCAN_AREA = 0.5  # of the page
_PASTED_TEXT_AREA = 0.2  # of the page; a larger picture may be pasted text
_STAMP_WORDS = 25  # so few may be a stamp or a running head on a scan
_OUTLINED_LETTERS = 150  # curves; so many may be text drawn as shapes
_UNREAD_LETTERS = 120  # letters in lines, about two lines of text; fewer are labels in pictures
_FULL_PAGE = 0.85  # of the page; a scan may leave a margin
_BULLET_DPI = 200  # dots to an inch; enough to tell a dot from a letter


@dataclass(frozen=True, slots=True)
class TextLayer:
    page: Page  # what is usable
    complete: bool


def read_layer(
    source: pdfium.PdfPage, file: str, number: int, data: Callable[[], bytes]
) -> TextLayer:
    """`data` gives the page as a PDF of its own, for the slower parsers."""
    off = switched_off(source, data)
    addresses = set(map(address, off))
    off_glyphs = (
        [g for g in read_glyphs(source) if address(g.type.handle) in addresses] if off else []
    )
    set_active(off, False)
    glyphs, drawings = read_glyphs(source, whole_words=True), read_drawings(source)
    upright = UprightPage(source.get_bbox(), main_angle(glyphs, source.get_rotation()))
    width, height = upright.size
    turn = (source.get_rotation() - upright.rotation) % 360
    page = Page(PageInfo(file=file, page=number, width=width, height=height, turn=turn))
    page.pictures = _boxes(find_pictures(drawings), upright)
    page.shades = _boxes(find_shades(drawings), upright)
    page.findings += comments(source, upright, file, number)
    page.findings += _hidden_text(find_words(off_glyphs, upright, file, number))
    strokes = _boxes(strike_outs(source), upright)

    found = find_words(glyphs, upright, file, number)
    is_sound = not (find_gibberish(found) or any(UNREADABLE in item.word.text for item in found))
    if not is_sound:  # each glyph may have to be named
        glyphs = read_glyphs(source)
        found = find_words(glyphs, upright, file, number)
    if unreadable := [item for item in found if UNREADABLE in item.word.text]:
        _name_bullets(unreadable, source, upright)
        if unnamed := [g for item in unreadable for g in item.glyphs if is_unreadable(g)]:
            consult_fonts(glyphs, data, number)
            name_signs(unnamed, source)
        found = find_words(glyphs, upright, file, number)
    hidden = find_hidden(source, upright, found, drawings)
    shown = [item for index, item in enumerate(found) if index not in hidden]
    unshown = [found[index] for index in sorted(hidden)]
    scans = [box for box in page.pictures if area(box) > _SCAN_AREA]
    if scans and len(shown) < len(unshown):  # the unshown words are an earlier OCR of the image
        layer = [item for item in unshown if holds_centre(_WHOLE_PAGE, item.word.box)]
        page.pictures = [box for box in page.pictures if box not in scans]
        page.findings += unplaced_strokes(strokes, file, number)
        mark_struck(shown + layer, strokes, upright)
        page.words = [_on_page(item.word) for item in shown + layer]
        boxes = [word.box for word in page.words]
        if is_good_ocr(page.words) and not unread_letters(source, upright, boxes):
            page.info.read_by = "ocr"
            page.info.engines = ["the PDF's own OCR layer"]
            return TextLayer(page, complete=True)
        page.words = [_on_page(item.word) for item in shown]
        return TextLayer(page, complete=False)
    page.findings += _hidden_text(unshown)

    page.rules = mark_struck(shown, _boxes(find_rules(drawings), upright), upright)
    page.findings += unplaced_strokes(mark_struck(shown, strokes, upright), file, number)
    if gibberish := set[int]() if is_sound and not hidden else find_gibberish(shown):
        consult_fonts(glyphs, data, number)
    words = [unreadable_word(item) if id(item) in gibberish else item.word for item in shown]
    page.words = [_on_page(word) for word in closed_up(words, upright)]
    page.words += list(drawn_bullets(drawings, page.words, upright))
    page.fills = [Fill(upright.box(fill.bounds), fill.rgb) for fill in drawings.fills if fill.rgb]
    complete = _is_complete(page, drawings, source, upright)
    if has_painted_charts(page):
        trace_paint(page, source, upright)
    elif has_grid(page):
        page.rules = with_grid_rules(page.rules, data(), upright)
    if not complete:  # OCR finds its own pictures
        page.pictures = [box for box in page.pictures if area(box) <= _PASTED_TEXT_AREA]
    return TextLayer(page, complete)


def _is_complete(
    page: Page, drawings: Drawings, source: pdfium.PdfPage, upright: UprightPage
) -> bool:
    if not page.words:
        return not (drawings.images or drawings.art)
    if any(map(_needs_reading, page.words)):
        return False
    largest = max(map(area, page.pictures), default=0.0)
    sparse = len(page.words) < _STAMP_WORDS
    if sparse and largest > _FULL_PAGE:
        return False
    if (sparse and largest) or largest > _PASTED_TEXT_AREA or len(drawings.art) > _OUTLINED_LETTERS:
        allowed = 2 * len(page.words) if sparse else _UNREAD_LETTERS
        return unread_letters(source, upright, [word.box for word in page.words]) <= allowed
    return True


def _needs_reading(word: Word) -> bool:
    """OCR knows few signs, so a font of signs is left to an editor."""
    is_signs = word.glyphs and all(is_sign_font(glyph) for glyph in word.glyphs if glyph)
    return UNREADABLE in word.text and not is_signs


def _name_bullets(
    unreadable: Sequence[PdfWord], source: pdfium.PdfPage, upright: UprightPage
) -> None:
    """A bullet from a nameless font is known by its shape, which spares the page OCR."""
    lone = [(i.glyphs[0], i.word.box) for i in unreadable if len(i.glyphs) == 1]
    if lone:
        image = render(source, upright, _BULLET_DPI)
        for glyph, box in lone:
            if is_blob(image, box):
                glyph.text, glyph.mapped = "•", True


def _boxes(shapes: Iterable[Bounds], upright: UprightPage) -> list[Box]:
    boxes = (common(upright.box(bounds), _WHOLE_PAGE) for bounds in shapes)
    return list(dict.fromkeys(box for box in boxes if not is_empty(box)))


def _on_page(word: Word) -> Word:
    left, top, right, bottom = word.box
    if left >= 0 and top >= 0 and right <= 1 and bottom <= 1:
        return word
    return replace(word, place=replace(word.place, box=common(word.box, _WHOLE_PAGE)))


def _hidden_text(words: list[PdfWord]) -> list[Finding]:
    if not words:
        return []
    first = words[0].word.place
    place = Place(first.file, first.page, enclosing(item.word.box for item in words))
    wording = " ".join(item.word.text for item in words)
    finding = Finding(
        code="hidden-text",
        message=f"Page {first.page} holds words that it does not show, left out: {wording}",
        remedy="Nothing, unless they belong to the rules: then add them in fixes.toml.",
        place=merge_places([place])[0],
    )
    return [finding]
