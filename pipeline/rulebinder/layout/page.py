"""One sheet's parts, column by column."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rulebinder.layout.aligned import read_lines
from rulebinder.layout.captions import title_charts, title_panel
from rulebinder.layout.columns import find_columns
from rulebinder.layout.figures import take_figures, take_thumbnails
from rulebinder.layout.illegible import with_illegible_pictured
from rulebinder.layout.notes import with_notes
from rulebinder.layout.panels import encloses, take_boxes, take_insets
from rulebinder.layout.paragraphs import setting_of
from rulebinder.layout.parts import Chart, Figure, Panel, Paragraph, Part
from rulebinder.layout.threads import Column, threaded
from rulebinder.sheet import Sheet
from rulebinder.sheet.geometry import Line, Rect, around, edges, lines_of
from rulebinder.tables.find import take_charts
from rulebinder.tables.panels import Frame


def find_floats(sheet: Sheet) -> None:
    """Sets apart the charts, figures and sidebars that the text flows round."""
    sheet.floats = [*take_thumbnails(sheet), *_charts(sheet), *take_figures(sheet)]
    boxed: list[list[Part]] = []
    for box, phrases in chain(take_boxes(sheet), take_insets(sheet)):
        inside = [item for item in sheet.floats if encloses(box, item)]
        parts = [part for column in read_columns([*phrases, *inside], sheet) for part in column]
        parts = title_panel(parts)
        if not (isinstance(box, Frame) and box.shares_side):
            boxed.append(parts)
            if parts and isinstance(last := parts[-1], Paragraph):
                last.runs_on = False
        sheet.floats = [item for item in sheet.floats if item not in inside]
        sheet.floats.append(Panel(*edges([box]), parts))
    if len(sheet.phrases) > 5:  # else the boxes are the page's text
        for parts in boxed:
            _set_aside(parts, sheet.em)


def _charts(sheet: Sheet) -> Iterator[Chart | Figure]:
    for found in take_charts(sheet):
        if isinstance(found, Chart):
            yield found
        else:
            yield Figure(*edges([found.box]), sheet.place(found.box), found.lines)


def _set_aside(parts: list[Part], em: float) -> None:
    if any(isinstance(part, Chart) for part in parts):
        return
    paragraphs = [part for part in parts if isinstance(part, Paragraph)]
    lines = [line for paragraph in paragraphs for line in paragraph.lines]
    is_banner = len(lines) < 4 and all(line.bold or line.size > 1.15 * em for line in lines)
    for paragraph in paragraphs:
        paragraph.aside = not is_banner


def read_columns(
    items: Sequence[Rect], sheet: Sheet, usual: Sequence[float] = ()
) -> list[list[Part]]:
    columns = [
        Column(around(column), with_notes(title_charts(_parts(column, sheet), sheet), sheet.em))
        for column in find_columns(items, sheet.em, usual, sheet.barriers())
    ]
    for column in columns:
        if _is_margin(column, columns, sheet):
            for paragraph in column.text:
                paragraph.aside = True
    return [column.parts for column in threaded(columns, sheet.em)]


def _is_margin(column: Column, columns: list[Column], sheet: Sheet) -> bool:
    """A narrow column of notes beside the text, in smaller or italic type."""
    words = [word for part in column.text for line in part.lines for word in line.words]
    apart = sum(word.italic or (word.size or sheet.em) < 0.92 * sheet.em for word in words)
    return apart > 0.8 * len(words) and any(
        other.box.width > 1.8 * column.box.width and other.box.shared_height(column.box) > 0
        for other in columns
    )


def _parts(items: list[Rect], sheet: Sheet) -> list[Part]:
    return list(with_illegible_pictured(_read_column(items, sheet), sheet))


def _read_column(items: list[Rect], sheet: Sheet) -> Iterator[Part]:
    lines = lines_of(item for item in items if isinstance(item, Line))
    floats = sorted((i for i in items if isinstance(i, Chart | Figure | Panel)), key=_corner)
    parts = (
        list(read_lines(lines, setting_of(lines, sheet.scanned, sheet.floats), sheet))
        if lines
        else []
    )
    for part in parts:
        first = part.lines[0] if isinstance(part, Paragraph) else part
        while floats and floats[0].top < first.y:
            yield from _unpacked(floats.pop(0))
        yield part
    for item in floats:
        yield from _unpacked(item)


def _corner(item: Rect) -> tuple[float, float]:
    return round(item.top / 6), item.left


def _unpacked(item: Chart | Figure | Panel) -> list[Part]:
    return item.parts if isinstance(item, Panel) else [item]
