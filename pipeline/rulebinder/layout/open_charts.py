"""Charts without a grid, found as lines of one column whose white gaps line up."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from rulebinder.layout import wording
from rulebinder.layout.cells import find_rows, slots_of, white_dividers
from rulebinder.layout.extents import find_extent, levels_in
from rulebinder.layout.geometry import Line, around, edges, lines_of
from rulebinder.layout.paragraphs import Setting, find_paragraphs, setting_of
from rulebinder.layout.parts import Cell, Chart, Paragraph, Part
from rulebinder.layout.sheet import Sheet


def read_lines(lines: Sequence[Line], setting: Setting, sheet: Sheet) -> Iterator[Part]:
    """The charts among these lines, and paragraphs for the rest."""
    done = index = 0
    while index < len(lines):
        start, end = find_extent(lines, index, done, setting.measure, sheet)
        if end - start > 1 and (parts := _read_aligned(lines[start:end], setting, sheet)):
            yield from find_paragraphs(lines[done:start], setting)
            yield from parts
            done = index = end
        else:
            index += max(1, (end - index) // 4)
    yield from find_paragraphs(lines[done:], setting)


def _read_aligned(lines: Sequence[Line], setting: Setting, sheet: Sheet) -> list[Part] | None:
    if sum(wording.has_leader(line.text) for line in lines) > 0.4 * len(lines):
        return _entries(lines, setting)
    dividers = white_dividers(lines)
    split = [slots for line in lines if len(slots := slots_of(line, dividers)) > 1]
    if len(split) < 2 or not _lines_up(split):
        return None
    box = around(lines)
    rows = find_rows(lines, dividers, levels_in(box, sheet))
    if len(rows) < 2 or _is_list(rows) or _is_torn_prose(rows, setting):
        return None
    if _is_contents(rows):
        return _entries(lines, setting)
    if _has_side_headings(rows):
        return [part for row in rows for part in _headed(row, setting, sheet)]
    return [Chart(*edges(lines), rows)]


def _lines_up(split: list[dict[int, Line]]) -> bool:
    """Chance gaps in prose are narrow, and the words after them start anywhere."""
    size = next(iter(split[0].values())).size
    gaps = [b.left - a.right for slots in split for a, b in pairwise(slots.values())]
    if len(split) == 2 and median(gaps) < 1.5 * size:
        return False
    aligned = columns = 0
    for column in {column for slots in split for column in slots} - {0}:
        cells = [slots[column] for slots in split if column in slots]
        sides = ([c.left for c in cells], [c.x for c in cells], [c.right for c in cells])
        best = max(
            sum(abs(x - median(xs)) < 0.3 * size for x in xs)
            for xs in sides[: 3 if median(len(c.tokens) for c in cells) < 3 else 2]
        )
        columns += 1
        aligned += best >= max(2, 0.6 * len(cells))
    return aligned >= columns / 2 or median(gaps) > 2.5 * size


def _text(cell: Cell) -> str:
    return " ".join(line.text for line in cell)


def _is_list(rows: list[list[Cell]]) -> bool:
    """Numbers that hang beside their text."""
    labels = [_text(row[0]) for row in rows if row[0]]
    if len(rows[0]) > 2:
        return all(map(wording.is_bullet, labels)) or (
            _is_list([row[1:] for row in rows]) and all(map(wording.is_label, labels))
        )
    marked = sum(wording.is_label(label) or wording.opens_note(label) for label in labels)
    if marked >= 0.7 * len(labels):
        return marked == len(labels) or wording.is_label(labels[0]) or marked < 2
    # Numbers from 1 are a die's faces; others, beside long text, are a gamebook's paragraphs.
    numbers = [int(label) for label in labels if label.isdecimal()]
    is_long = median(len(_text(row[-1])) for row in rows) > 200
    return is_long and len(numbers) == len(labels) and max(numbers) > 12


def _is_contents(rows: list[list[Cell]]) -> bool:
    last = [_text(row[-1]) for row in rows if row[-1]]
    pages = [int(text) for text in last if text.isdecimal() and len(text) < 4]
    if len(rows[0]) > 3 or len(pages) < max(3, len(last) - 1) or pages != sorted(pages):
        return False
    numbered = sum(wording.is_label(_text(row[0]).partition(" ")[0]) for row in rows)
    return numbered > len(rows) / 2 or (
        len(pages) == len(last) > 5
        and len(rows[0]) == 2
        and not any(_text(row[0])[:1].isdigit() for row in rows)
    )


def _has_side_headings(rows: list[list[Cell]]) -> bool:
    if len(rows[0]) != 2 or len(_text(rows[0][1])) < 60:
        return False
    entries = sum(bool(row[0]) for row in rows)
    wordy = all(any(map(str.isalpha, _text(row[0]))) for row in rows if row[0])
    return wordy and sum(len(row[1]) for row in rows) >= 2.5 * entries


def _headed(row: list[Cell], setting: Setting, sheet: Sheet) -> Iterator[Paragraph]:
    heading, text = row
    if heading:
        yield Paragraph(heading, setting.measure, kind="heading")
    if text:
        yield from find_paragraphs(text, setting_of(text, sheet.scanned))


def _entries(lines: Sequence[Line], setting: Setting) -> list[Part]:
    """A contents list: each entry ends with its page number."""
    entries: list[Paragraph] = []
    for line in lines:
        ended = not entries or entries[-1].lines[-1].text[-1].isdigit()
        if ended or line.text[0].isdigit():
            entries.append(Paragraph([], setting.measure, entry=True))
        entries[-1].lines.append(line)
    return [*entries]


def _is_torn_prose(rows: list[list[Cell]], setting: Setting) -> bool:
    """Loose spaces in running text may line up for a few lines."""
    lines = lines_of(line for row in rows for cell in row for line in cell)
    reach = [abs(setting.room_after(line)) < 0.5 * line.size for line in lines]
    if len(lines) > 5 or sum(reach) < len(lines) - 1:
        return False
    return any(
        full
        and not wording.ends_sentence(line.text)
        and (wording.opens_lower(following.text) or line.text[-1] in ",-")
        and following.left < lines[0].left + 2 * line.size
        for (line, following), full in zip(pairwise(lines), reach, strict=False)
    )
