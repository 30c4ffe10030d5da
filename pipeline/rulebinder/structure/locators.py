"""Whether the numbers of a list point into the book, or are its prices, counts and modifiers."""

import re
from collections.abc import Callable, Container, Sequence
from itertools import pairwise

from rulebinder.structure.labels import compound_number
from rulebinder.text.line_breaks import LEADER

_AFTER_LEADER = re.compile(rf"{LEADER.pattern}[\s.·…_]*(\S*)")
_PAGE = re.compile(r"\d{1,3}(?=\.?$|[-–,])")
_FIRST_FIGURE = re.compile(r"(?:[-•] )?(\d{1,3})x? ")
_LAST_FIGURE = re.compile(r"[\s.·…_](\d{1,3})$")
_FEWEST_FIGURES = 3  # fewer have no order to show
_NUMBERED = 1 / 3  # of the lines; extracted text may give an entry three
_IN_ORDER = 0.7  # of the steps from line to line; chance gives half, and columns break a few


def lead_to_pages(lines: Sequence[str]) -> bool:
    """Whether most rows of dots lead to pages, in order."""
    ends = _AFTER_LEADER.findall("\n".join(lines))
    pages = [int(found[0]) for end in ends if (found := _PAGE.match(end))]
    return 2 * len(pages) >= len(ends) and _ascend(pages)


def cite_rules(lines: Sequence[str], numbers: Container[str]) -> bool:
    """Whether many rows of dots lead to the book's own rule numbers. A hex may look like one."""
    ends = _AFTER_LEADER.findall("\n".join(lines))
    return sum(end.rstrip(",;") in numbers for end in ends) >= _NUMBERED * len(ends)


def are_rule_titles(lines: Sequence[str]) -> bool:
    """Whether many open with a rule number of several parts."""
    return sum(bool(compound_number(line)) for line in lines) >= _NUMBERED * len(lines)


def have_pages(lines: Sequence[str]) -> bool:
    pages = _figures(lines, _LAST_FIGURE.search)
    return len(set(pages)) > 1 and _ascend(pages)


def have_quantities(lines: Sequence[str]) -> bool:
    """Whether most open or end with a figure, and the figures are in no order."""
    sides = _figures(lines, _FIRST_FIGURE.match), _figures(lines, _LAST_FIGURE.search)
    return any(sides) and not any(side and _ascend(side) for side in sides)


def _figures(lines: Sequence[str], find: Callable[[str], re.Match[str] | None]) -> list[int]:
    figures = [int(found[1]) for line in lines if (found := find(line))]
    return figures if len(figures) >= max(_FEWEST_FIGURES, len(lines) / 2) else []


def _ascend(figures: Sequence[int]) -> bool:
    return sum(a <= b for a, b in pairwise(figures)) >= _IN_ORDER * (len(figures) - 1)
