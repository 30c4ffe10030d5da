"""A draft and its fixes become records with a printed and a corrected layer."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import attrgetter
from typing import Final

from rulebinder.correct.cell_styles import cell_styles, header_rows
from rulebinder.model.document import Document, Work
from rulebinder.model.draft import Draft, DraftRecord, Slot
from rulebinder.model.fix import Doubt, Fix, apply_fixes
from rulebinder.model.ids import digest
from rulebinder.model.place import Place, merge_places
from rulebinder.model.record import Record, Style, Table
from rulebinder.model.traced import Traced, merged_places

_HEADING_MARK = re.compile(r"[)\]]?([:.,;]|[—–]|--)")
_FixesBySlot = dict[Slot, list[Fix]]

_STYLE_FIELDS: Final = (
    ("bold", "bold"),
    ("italic", "italic"),
    ("struck", "struck"),
    ("coloured", "colour"),
)


def settle(draft: Draft, fixes: Iterable[Fix], work: Work) -> Document:
    """The document, with the readers' repairs and these fixes of the printed layer logged."""
    by_record: dict[str, _FixesBySlot] = defaultdict(lambda: defaultdict(list))
    for fix in fixes:
        by_record[fix.record][Slot(fix.field, fix.row, fix.column)].append(fix)
    parents = {child.id: record.id for record in draft.walk() for child in record.children}
    document = Document(work=work, findings=list(draft.findings))
    for record in draft.walk():
        own = by_record[record.id]
        document.records.append(_record(record, parents.get(record.id), own))
        for slot, text in record.texts():
            log = [*_repairs(record.id, slot, text), *_placed(own[slot], text)]
            document.fixes += _with_ids(log)
            document.doubts += _doubts(record.id, slot, text)
    return document


def _changes(fixes: list[Fix]) -> list[Fix]:
    applied = (fix for fix in fixes if fix.status == "applied" and fix.before != fix.after)
    return sorted(applied, key=lambda fix: fix.start)


def _record(draft: DraftRecord, parent: str | None, fixes: _FixesBySlot) -> Record:
    changes = {slot: _changes(fixes[slot]) for slot, _ in draft.texts()}
    fixed = {slot: apply_fixes(text.text, changes[slot]) for slot, text in draft.texts()}
    number, title = fixed[Slot("number")], fixed[Slot("title")]
    printed_cells = [[cell.text for cell in row] for row in draft.rows]
    cells = [
        [fixed[Slot("table", row, column)] for column in range(len(printed))]
        for row, printed in enumerate(printed_cells)
    ]
    # A scan's bold is a guess, and in a lone cell often a wrong one.
    emphasis = {
        (row, column): _styles(cell, changes[Slot("table", row, column)])
        for row, own in enumerate(draft.rows)
        for column, cell in enumerate(own)
        if all(word.confidence is None for word in cell.words)
    }
    return Record(
        id=draft.id,
        kind=draft.kind,
        number=number or None,
        title=title or None,
        parent=parent,
        printed=draft.body.text,
        text=fixed[Slot("text")],
        table=_table(cells),
        printed_number=draft.number.text if draft.number.text != number else None,
        printed_title=draft.title.text if draft.title.text != title else None,
        printed_table=_table(printed_cells) if printed_cells != cells else None,
        places=_places(draft),
        label=draft.label,
        heading_mark=_heading_mark(draft),
        follows_line=draft.follows_line,
        replaced_by=draft.replaced_by,
        header_rows=header_rows(draft.rows),
        cell_styles=cell_styles(draft.rows, emphasis),
        styles=_styles(draft.body, changes[Slot("text")]),
    )


def _heading_mark(draft: DraftRecord) -> str | None:
    heading = draft.title if draft.title.marks else draft.number
    found = _HEADING_MARK.match(heading.marks[-1].word.cut) if heading.marks else None
    if not found or draft.body.text.startswith(found[1]):
        return None
    in_label = heading is draft.number and (draft.label or "").endswith(found[1])
    return None if in_label else found[1]


def _table(cells: list[list[str]]) -> Table | None:
    return Table(header=cells[0], rows=cells[1:]) if cells else None


def _places(draft: DraftRecord) -> list[Place]:
    if draft.place:
        return merge_places([draft.place])
    return merged_places([place for _, text in draft.texts() for place in text.word_places()])


def _styles(body: Traced, changes: list[Fix]) -> list[Style]:
    ends = [fix.end for fix in changes]
    shifts = [0, *accumulate(len(fix.after) - len(fix.before) for fix in changes)]

    def moved(offset: int) -> int:
        passed = bisect_right(ends, offset)
        if passed < len(changes):
            offset = min(offset, changes[passed].start + len(changes[passed].after))
        return offset + shifts[passed]

    styles: list[Style] = []
    words = body.words
    for name, field in _STYLE_FIELDS:
        if not any(map(attrgetter(field), words)):
            continue
        running = None
        for mark in body.marks:
            styled = getattr(mark.word, field)
            if styled and styled == running:
                styles[-1].end = moved(mark.end)
            elif styled:
                start, end = moved(mark.start), moved(mark.end)
                colour = styled if name == "coloured" else None
                styles.append(Style(start=start, end=end, style=name, colour=colour))
            running = styled
    return sorted(styles, key=lambda style: style.start)


def _repairs(record: str, slot: Slot, text: Traced) -> Iterator[Fix]:
    shift = 0
    for start, word in text.marks:
        if repair := word.repair:
            yield Fix(
                record=record,
                start=start + shift,
                before=repair.read,
                after=word.text,
                kind=repair.kind,
                reason=repair.reason,
                origin="editor" if repair.by is not None else "automatic",
                by=repair.by or "Rulebinder",
                when=repair.when,
                place=merge_places([word.place])[0],
                **slot._asdict(),
            )
            shift += len(repair.read) - len(word.text)


def _placed(fixes: list[Fix], text: Traced) -> Iterator[Fix]:
    for fix in sorted(fixes, key=lambda fix: fix.start):
        places = text[fix.start : fix.end].places()
        yield fix.model_copy(update={"place": fix.place or next(iter(places), None)})


def _with_ids(fixes: list[Fix]) -> Iterator[Fix]:
    """Gives each fix an id. It leaves offsets out, so that one fix does not rename the next."""
    seen: Counter[tuple[object, ...]] = Counter()
    for fix in fixes:
        key = (fix.record, fix.field, fix.row, fix.column, fix.kind, fix.before, fix.after)
        seen[key] += 1
        yield fix.model_copy(update={"id": f"fix-{digest(*key, seen[key], length=10)}"})


def _doubts(record: str, slot: Slot, text: Traced) -> Iterator[Doubt]:
    for start, word in text.marks:
        if word.doubtful:
            yield Doubt(
                record=record,
                start=start,
                word=word.text,
                rival=word.rival,
                glyphs=list(word.glyphs) if len(word.glyphs) == len(word.text) else [],
                confidence=None if word.confidence is None else round(word.confidence, 3),
                place=merge_places([word.place])[0],
                **slot._asdict(),
            )
