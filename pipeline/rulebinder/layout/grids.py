"""Charts with a grid of rules or of shaded cells."""

from collections.abc import Iterator
from statistics import median

from rulebinder.layout.cells import find_rows, white_dividers
from rulebinder.layout.extents import levels_in
from rulebinder.layout.geometry import Line, Rect, around, clusters, edges, lines_of, parted
from rulebinder.layout.parts import Chart, Figure
from rulebinder.layout.sheet import Sheet

_RULE_REACH = 2.5  # points
_LONGEST_CELL = 14  # lines; a longer one is a column of the page
_FEWEST_FILLED = 0.3


def take_grids(sheet: Sheet) -> Iterator[Chart | Figure]:
    upright = set(sheet.down)
    groups = sorted(clusters(sheet.across + sheet.down, _RULE_REACH), key=lambda g: around(g).area)
    for group in groups:
        box = around(group)
        walls = [rule for rule in group if rule in upright and rule.height > 0.8 * sheet.em]
        inner = [wall for wall in walls if box.left + 4 < wall.x < box.right - 4]
        if not inner or len(walls) == len(group):
            continue
        inside, _ = parted(sheet.phrases, box)
        if len(inside) > 3 and (part := _read_grid(lines_of(inside), box, inner, sheet)):
            sheet.take(inside)
            spent = set(group)
            sheet.across = [rule for rule in sheet.across if rule not in spent]
            sheet.down = [rule for rule in sheet.down if rule not in spent]
            yield part


def _read_grid(
    lines: list[Line], box: Rect, walls: list[Rect], sheet: Sheet
) -> Chart | Figure | None:
    dividers = _distinct([wall.x for wall in walls])
    if len(dividers) < 3:  # a rule may set off only the first column
        whites = white_dividers(lines)
        if len(whites) > len(dividers) + 1:
            dividers = whites
    rows = find_rows(lines, dividers, levels_in(box, sheet), walls)
    cells = [cell for row in rows for cell in row]
    if len(rows) < 2 or len(rows[0]) < 2 or _is_page(lines, box, dividers, sheet):
        return None
    if sum(map(bool, cells)) < _FEWEST_FILLED * len(cells):
        return Figure(*edges([box]), sheet.place(box), lines)
    return Chart(*edges([box]), rows)


def _is_page(lines: list[Line], box: Rect, dividers: list[float], sheet: Sheet) -> bool:
    """A border round a page, with rules between its columns, is no chart."""
    bands = len(_distinct(levels_in(box, sheet))) + 1
    wide = box.width / (len(dividers) + 1) > 9 * sheet.em
    return (
        wide
        and len(lines) / bands > _LONGEST_CELL / 2
        and median(len(line.tokens) for line in lines) > 4
    )


def _distinct(positions: list[float]) -> list[float]:
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] > 4:
            kept.append(position)
    return kept
