"""Furniture in the side margins: thumb tabs, stamps down the edge, and page numbers."""

from collections.abc import Sequence

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import TextLine, around
from rulebinder.geometry.typography import IN_LINE
from rulebinder.layout.parts import Prose

_MARGIN = 0.08  # of the page's width
_NEARBY_PAGES = 4  # on each side; enough to see a tab that alternates twice
_END_MARGIN = 0.16  # of the page's height; running heads are looked for there


def take_tabs(pages: Sequence[MeasuredPage]) -> list[list[Prose]]:
    """For each page, what stands sideways in a margin, or in one spot there page after page."""
    marginal = [_outside_the_text(page) for page in pages]
    found = []
    for index, page in enumerate(pages):
        nearby = range(max(0, index - _NEARBY_PAGES), min(len(pages), index + _NEARBY_PAGES + 1))
        tabs = []
        for phrase in marginal[index]:
            twins = sum(
                any(_recurs(phrase, other, nth - index) for other in marginal[nth])
                for nth in nearby
                if nth != index
            )
            if phrase.angle or twins > 2:
                tabs.append(Prose([phrase], page.box, kind="furniture"))
            if twins > 2 and phrase.text.isdecimal():
                page.source.info.folio = phrase.text
        page.take(tab.lines[0] for tab in tabs)
        found.append(tabs)
    return found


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
