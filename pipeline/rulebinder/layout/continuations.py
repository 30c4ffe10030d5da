"""Paragraphs that run on over columns and pages, past whatever interrupts them."""

from collections.abc import Iterable

from rulebinder.geometry import text_cues
from rulebinder.layout.paragraphs import changes_type
from rulebinder.layout.parts import Chart, Part, Prose
from rulebinder.tables.grid.continuations import run_on
from rulebinder.text.line_breaks import has_leader
from rulebinder.text.numbers import is_rule_number
from rulebinder.text.sentences import ends_clause

_FEWEST_CELLS = 3  # lines; a heading may take two
_LONGEST_CELL = 3  # words; a name or a value has no more
_SMALLEST_INDENT = 0.4  # ems; an opening quotation mark shifts a line by less
_LOOSE_SIZE = 0.25  # of the larger size, when the wording shows that a sentence goes on
_CLOSE_SIZE = 0.1  # of the larger size, when only the setting shows it


def joined(columns: Iterable[list[Part]]) -> list[Part]:
    """The parts in order. What interrupted a paragraph comes after it."""
    parts: list[Part] = []
    latest: dict[bool, Prose] = {}  # in the text, and aside from it
    for column in columns:
        previous: Part | None = None
        for part in column:
            if isinstance(part, Chart) and _opens(part, column) and _runs_on(parts, part):
                continue
            if isinstance(part, Prose) and part.kind not in ("furniture", "footnote"):
                last = latest.get(part.aside)
                if last and previous is not last and _continues(last, part):
                    last.lines += part.lines
                    last.runs_on, last.flush = part.runs_on, part.flush
                    previous = last
                    continue
                latest[part.aside] = part
            parts.append(previous := part)
    return parts


def _opens(chart: Chart, column: list[Part]) -> bool:
    return column[0] is chart


def _runs_on(parts: list[Part], chart: Chart) -> bool:
    """Whether the chart has been added to one that ended the column or the page before."""
    last = next((p for p in reversed(parts) if getattr(p, "kind", "") != "furniture"), None)
    if not isinstance(last, Chart):
        return False
    is_beside = last.lines[-1].words[0].place.page == chart.lines[0].words[0].place.page
    return not (is_beside and chart.shared_width(last) > 0) and run_on(last, chart)


def _continues(last: Prose, part: Prose) -> bool:
    end, start = last.lines[-1], part.lines[0]
    if part.kind != "text" or last.kind == "heading" or last.entry or has_leader(end.text):
        return False
    if _is_stack_of_cells(last):
        return False
    if text_cues.is_torn_reference(end.text, start.text):
        return not changes_type(end, start, _LOOSE_SIZE)
    closed = ends_clause(end.text)
    if text_cues.opens_lower(start.text) and not closed:
        is_title = end.bold and len(last.lines) == 1 and not (last.runs_on and start.bold)
        return not (changes_type(end, start, _LOOSE_SIZE) or is_title)
    if (
        part.aside
        or not last.runs_on
        or changes_type(end, start, _CLOSE_SIZE)
        or end.bold != start.bold
    ):
        return False
    first = start.tokens[0]
    stands_out = first.words[0].bold and not end.words[-1].bold
    if closed:
        indented = (
            len(part.lines) > 1
            and abs(start.left - part.lines[1].left) > _SMALLEST_INDENT * start.size
        )
        restyled = stands_out or first.words[0].italic != end.words[-1].italic
        return last.flush and not (
            indented or restyled or text_cues.is_label(first.text) or first.text.isupper()
        )
    stands_out = stands_out and not _has_foreign_stop(first.text, last)
    if text_cues.is_label(first.text) and (stands_out or not end.tokens[-1].text.islower()):
        return False
    if len(last.lines) == 1 and len(part.lines) == 1 and not ends_clause(start.text):
        return False  # two captions
    is_whole = len(part.lines) > 1 or part.runs_on or start.text[-1] in ".:)"
    return is_whole and not (end.bold and len(last.lines) < _FEWEST_CELLS)


def _is_stack_of_cells(last: Prose) -> bool:
    """Lines of a name or a number each, as in a chart's column, begin no sentence."""
    return len(last.lines) >= _FEWEST_CELLS and all(
        len(line.tokens) <= _LONGEST_CELL and not any(t.text.islower() for t in line.tokens)
        for line in last.lines
    )


def _has_foreign_stop(number: str, last: Prose) -> bool:
    """In a book that puts no stop after its numbers, one with a stop ends a sentence."""
    own = last.lines[0].tokens[0].text
    return number.endswith(".") and is_rule_number(own, plain=True) and own[-1].isalnum()
