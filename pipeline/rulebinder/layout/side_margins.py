"""Furniture in the side margins: thumb tabs, stamps down the edge, and page numbers."""

from collections.abc import Sequence

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import TextLine, around, level
from rulebinder.geometry.typography import IN_LINE, SHORT_PHRASE
from rulebinder.layout.page_edges import NEARBY_PAGES
from rulebinder.layout.parts import Prose
from rulebinder.read.margins import is_game_text, is_imprint

_MARGIN = 0.08  # of the page's width
_END_MARGIN = 0.16  # of the page's height; running heads are looked for there
_LABEL_REACH = 4.0  # ems from a label to the paragraph or the chart that it belongs to


def take_tabs(pages: Sequence[MeasuredPage]) -> list[list[Prose]]:
    """For each page, what stands sideways in a margin, or in one spot there page after page."""
    marginal = [_outside_the_text(page) for page in pages]
    found = []
    for index, page in enumerate(pages):
        nearby = range(max(0, index - NEARBY_PAGES), min(len(pages), index + NEARBY_PAGES + 1))
        tabs = []
        for phrase in marginal[index]:
            twins = [
                (other, pages[nth])
                for nth in nearby
                for other in marginal[nth]
                if nth != index and _recurs(phrase, other, nth - index)
            ]
            if phrase.angle:
                others = (other for nth in nearby if nth != index for other in marginal[nth])
                is_tab = not _is_sideways_text(phrase, page, any(other.angle for other in others))
            else:
                printings = [(phrase, page), *twins]
                is_tab = len(twins) > 2 and not all(_hangs(*each) for each in printings)
            if not is_tab or is_game_text(phrase.text):
                continue
            tabs.append(Prose([phrase], page.box, kind="furniture"))
            if len(twins) > 2 and phrase.text.isdecimal():
                page.source.info.folio = phrase.text
        page.take(tab.lines[0] for tab in tabs)
        found.append(tabs)
    return found


def _is_sideways_text(phrase: TextLine, page: MeasuredPage, has_tabs: bool) -> bool:
    """Whether it labels the rows of a chart beside it, in a book that sets no tabs there."""
    beside = [
        other
        for other in page.phrases
        if not other.angle
        and other.shared_height(phrase) > 0
        and other.shared_width(phrase) > -_LABEL_REACH * page.em
    ]
    are_cells = bool(beside) and all(len(other.tokens) <= SHORT_PHRASE for other in beside)
    return are_cells and not (has_tabs or is_imprint(phrase.text))


def _hangs(phrase: TextLine, page: MeasuredPage) -> bool:
    """Whether it stands before the first words of a sentence, as a paragraph's number does."""
    return any(
        0 < other.left - phrase.right < _LABEL_REACH * page.em + _MARGIN * page.box.width
        and level(phrase, other)
        and other.text[0].isupper()
        for other in page.phrases
    )


def _outside_the_text(page: MeasuredPage) -> list[TextLine]:
    box, margin = page.box, _MARGIN * page.box.width
    outer = [p for p in page.phrases if not box.left + margin < p.x < box.right - margin]
    upright = [p for p in page.phrases if not p.angle]
    inner = [p for p in upright if p not in outer]
    if not inner:
        return []
    body, whole = around(inner), around(upright)
    return [
        phrase
        for phrase in outer
        if phrase.shared_width(whole) < 0
        or (
            not phrase.angle
            and phrase.shared_width(body) < 0
            and _END_MARGIN < phrase.y / box.height < 1 - _END_MARGIN
        )
    ]


def _recurs(phrase: TextLine, other: TextLine, step: int) -> bool:
    if abs(phrase.y - other.y) > IN_LINE * phrase.size:
        return False
    if phrase.text.isdecimal():
        return phrase.text[0] != "0" and other.text == str(int(phrase.text[:4]) + step)
    return phrase.text == other.text and sum(map(str.isalpha, phrase.text)) > 2
