"""An editor's table: the record's own words, put into the cells that a decision lists."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulebinder.decisions.anchors import Span, Spot, occurrences
from rulebinder.decisions.apply.cut_and_join import count_lines, cut, joined
from rulebinder.decisions.apply.edited import EditedDraft, StaleError
from rulebinder.decisions.apply.heads import whole_text
from rulebinder.decisions.apply.outline import INSETS
from rulebinder.decisions.schema import StructureDecision
from rulebinder.model.block import Rows
from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced

ELLIPSIS = " … "  # stands for the middle of a long cell


def build_table(edited: EditedDraft, spot: Spot, decision: StructureDecision) -> DraftRecord:
    """Rearranges a table's cells, or makes a new table of a body's words from the spot on."""
    record = edited.named[spot.record]
    if record.rows:
        title = record.title.text if decision.title is None else decision.title
        pool = whole_text(replace(record, number=Traced()))
        caption, rows, rest = _into_cells(pool, title, decision.rows or [])
        if rest.text:
            raise _left_out(rest.text)
        is_renamed = (record.kind, record.title.text) != ("table", caption.text)
        record.kind, record.title, record.body, record.rows = "table", caption, Traced(), rows
        if is_renamed:
            edited.rename(record)
        return record
    if spot.slot.field != "text":
        raise StaleError("A table is made from a body. Merge this record into the last one first.")
    above, pool = cut(record.body, spot.start)
    caption, rows, below = _into_cells(pool, decision.title or "", decision.rows or [])
    table = DraftRecord("table", title=caption, rows=rows)
    _insert(table, record, above, below)
    edited.successors[record].append(table)
    edited.rename(table)
    return table


def _insert(table: DraftRecord, record: DraftRecord, above: Traced, below: Traced) -> None:
    lines, old_total = count_lines(above.text), count_lines(record.body.text)
    record.body = joined("\n\n", [above, below])
    total = count_lines(record.body.text)
    at = 0
    for child in record.children:
        if child.follows_line is not None and child.follows_line <= lines:
            at += 1
        elif child.follows_line is not None:
            child.follows_line = max(lines, child.follows_line + total - old_total)
    table.follows_line = lines
    record.children.insert(at, table)
    for child in record.children:
        if child.follows_line == total and child.kind in INSETS:
            child.follows_line = None


def _into_cells(pool: Traced, title: str, rows: list[list[str]]) -> tuple[Traced, Rows, Traced]:
    """The title, the cells, and the words after them. None may be left between the cells."""
    cells = [title, *(cell for row in rows for cell in row)]
    filled = [nth for nth, cell in enumerate(cells) if cell.strip()]
    spans = _in_order(pool.text, cells, filled) or _in_any_order(pool.text, cells, filled)
    order = sorted(span for own in spans.values() for span in own)
    end = 0
    for span in order:
        if skipped := pool.text[end : span[0]].strip():
            raise _left_out(skipped)
        end = span[1]
    *pieces, rest = cut(pool, *(start for start, _ in order[1:]), end)
    piece_at = dict(zip(order, pieces, strict=True))
    texts = (joined(" ", map(piece_at.__getitem__, spans.get(n, []))) for n in range(len(cells)))
    return next(texts), tuple(tuple(next(texts) for _ in row) for row in rows), rest


def _in_order(text: str, cells: list[str], filled: list[int]) -> dict[int, list[Span]] | None:
    spans, end = {}, 0
    for nth in filled:
        span = next((span for span in _places(cells[nth], text) if span[0] >= end), None)
        if span is None or text[end : span[0]].strip():
            return None
        spans[nth], end = [span], span[1]
    return spans


def _in_any_order(text: str, cells: list[str], filled: list[int]) -> dict[int, list[Span]]:
    """Finds each cell's words one by one, for a table that was not read cell by cell."""
    spans: dict[int, list[Span]] = {}
    taken: set[int] = set()
    for nth in sorted(filled, key=lambda nth: ELLIPSIS not in cells[nth]):
        spans[nth] = []
        for words in [cells[nth]] if ELLIPSIS in cells[nth] else cells[nth].split():
            free = [span for span in _places(words, text) if taken.isdisjoint(range(*span))]
            if not free:
                raise StaleError(f"The record lacks the words of the cell “{cells[nth]}”.")
            spans[nth].append(min(free, key=lambda span: _cuts_a_word(text, span)))
            taken.update(range(*spans[nth][-1]))
    return spans


def _cuts_a_word(text: str, span: Span) -> bool:
    return bool((text[max(0, span[0] - 1) : span[0]] + text[span[1] : span[1] + 1]).strip())


def _places(cell: str, text: str) -> Iterator[Span]:
    whole = list(occurrences(cell, text))
    first, shortened, last = re.sub(r"\s+", " ", cell).partition(ELLIPSIS)
    if whole or not shortened:
        yield from whole
        return
    endings = list(occurrences(last, text))
    for start, end in occurrences(first, text):
        if ending := next((span for span in endings if span[0] >= end), None):
            yield start, ending[1]


def _left_out(words: str) -> StaleError:
    return StaleError(f"Its cells leave out “{' '.join(words.split()[:8])}”.")
