"""One page's parts, column by column."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from statistics import median

from rulebinder.geometry.page import MeasuredPage
from rulebinder.geometry.shapes import Rect, TextLine, around, edges, lines_of
from rulebinder.geometry.text_cues import opens_lower
from rulebinder.geometry.typography import HEADING_TYPE, NEARLY_ALL, SMALL_TYPE
from rulebinder.layout.captions import title_charts, title_panel
from rulebinder.layout.column_lines import read_lines
from rulebinder.layout.column_order import TextColumn, in_reading_order
from rulebinder.layout.columns import find_columns
from rulebinder.layout.figures import take_figures, take_thumbnails
from rulebinder.layout.illegible import with_illegible_pictured
from rulebinder.layout.notes import with_notes
from rulebinder.layout.panels import encloses, take_boxes, take_insets
from rulebinder.layout.paragraphs import ColumnSetting, find_paragraphs, setting_of
from rulebinder.layout.parts import Chart, Figure, Panel, Part, Prose
from rulebinder.tables.find.charts import take_charts
from rulebinder.tables.find.frames import Frame
from rulebinder.text.lists import is_enumerator

_FEWEST_OUTSIDE = 5  # phrases; a title and a page number make no text
_FEWEST_ASIDE = 4  # lines; fewer in bold or large type are a banner
_FEWEST_LISTED = 8  # lines; among so many of prose, one opens in lower case
_LONGEST_ENTRY = 4  # words; a line of prose has more
_WIDER = 1.8  # times a margin's width, for the column of text beside it
_SAME_TOP = 6  # points; things that start so nearly level are read from the left


def find_floats(page: MeasuredPage) -> None:
    """Sets apart the charts, figures and sidebars that the text flows round."""
    page.floats = [*take_thumbnails(page), *_charts(page), *take_figures(page)]
    boxed: list[list[Part]] = []
    for box, phrases in chain(take_boxes(page), take_insets(page)):
        inside = [item for item in page.floats if encloses(box, item)]
        columns = read_columns([*phrases, *inside], page, is_panel=True)
        parts = title_panel([part for column in columns for part in column], inside)
        _note_body_size(parts, phrases)
        if not (isinstance(box, Frame) and box.shares_side):
            boxed.append(parts)
            if parts and isinstance(last := parts[-1], Prose):
                last.runs_on = False
        page.floats = [item for item in page.floats if item not in inside]
        page.floats.append(Panel(*edges([box]), parts))
    if len(page.phrases) > _FEWEST_OUTSIDE:  # else the boxes are the page's text
        for parts in boxed:
            _set_aside(parts, page.em)


def _note_body_size(parts: list[Part], phrases: list[TextLine]) -> None:
    """Under a larger title, a panel's lines are its text, though the book's text is smaller."""
    first, *rest = lines_of(phrases)
    size = median(line.size for line in rest) if len(rest) >= _FEWEST_ASIDE else first.size
    if first.tokens[0].size > HEADING_TYPE * size:
        for part in parts:
            if isinstance(part, Prose) and part.lines[0].size < HEADING_TYPE * size:
                part.body_size = part.body_size or size


def _charts(page: MeasuredPage) -> Iterator[Chart | Figure]:
    for found in take_charts(page):
        if isinstance(found, Chart):
            yield found
        else:
            yield Figure(*edges([found.box]), page.place(found.box), found.lines)


def _set_aside(parts: list[Part], em: float) -> None:
    if any(isinstance(part, Chart) for part in parts):
        return
    paragraphs = [part for part in parts if isinstance(part, Prose)]
    lines = [line for paragraph in paragraphs for line in paragraph.lines]
    is_banner = len(lines) < _FEWEST_ASIDE and all(
        line.bold or line.size > HEADING_TYPE * em for line in lines
    )
    for paragraph in paragraphs:
        paragraph.aside = not is_banner


def read_columns(
    items: Sequence[Rect], page: MeasuredPage, usual: Sequence[float] = (), is_panel: bool = False
) -> list[list[Part]]:
    columns = []
    for own in find_columns(items, page.em, usual, page.barriers()):
        parts = _read_column(own, page, is_panel)
        titled = title_charts(list(with_illegible_pictured(parts, page)), page)
        columns.append(TextColumn(around(own), with_notes(titled, page.em)))
    for column in columns:
        if _is_margin(column, columns, page):
            for paragraph in column.text:
                paragraph.aside = True
    return [column.parts for column in in_reading_order(columns, page.em)]


def _is_margin(column: TextColumn, columns: list[TextColumn], page: MeasuredPage) -> bool:
    """A narrow column of notes beside the text, in smaller or italic type."""
    words = [word for part in column.text for line in part.lines for word in line.words]
    apart = sum(word.italic or (word.size or page.em) < SMALL_TYPE * page.em for word in words)
    return apart > NEARLY_ALL * len(words) and any(
        other.box.width > _WIDER * column.box.width and other.box.shared_height(column.box) > 0
        for other in columns
    )


def _read_column(items: list[Rect], page: MeasuredPage, is_panel: bool) -> Iterator[Part]:
    lines = lines_of(item for item in items if isinstance(item, TextLine))
    floats = sorted((i for i in items if isinstance(i, Chart | Figure | Panel)), key=_corner)
    parts: list[Part] = []
    if lines:
        setting = setting_of(lines, page.scanned, page.floats)
        parts += read_lines(lines, setting, page)
        if is_panel and _is_list(lines) and all(isinstance(part, Prose) for part in parts):
            parts = list(_entries(lines, setting))
    for part in parts:
        first = part.lines[0] if isinstance(part, Prose) else part
        while floats and floats[0].top < first.y:
            yield from _unpacked(floats.pop(0))
        yield part
    for item in floats:
        yield from _unpacked(item)


def _is_list(lines: list[TextLine]) -> bool:
    """Short lines of which none runs on, as in a sequence of play. The longest are not full."""
    short = sum(len(line.tokens) <= _LONGEST_ENTRY for line in lines)
    is_open = any(opens_lower(line.text) or is_enumerator(line.tokens[0].text) for line in lines)
    return len(lines) >= _FEWEST_LISTED and short > NEARLY_ALL * len(lines) and not is_open


def _entries(lines: list[TextLine], setting: ColumnSetting) -> Iterator[Prose]:
    """The lines in large type are its headings."""
    for is_large, run in groupby(lines, lambda line: line.size > HEADING_TYPE * setting.size):
        if is_large:
            yield from find_paragraphs(list(run), setting)
        else:
            yield from (Prose([line], setting.measure, kind="item") for line in run)


def _corner(item: Rect) -> tuple[float, float]:
    return round(item.top / _SAME_TOP), item.left


def _unpacked(item: Chart | Figure | Panel) -> list[Part]:
    return item.parts if isinstance(item, Panel) else [item]
