"""An editor's corrections of the outline. Each is checked in full before it changes anything."""

import re
from dataclasses import replace

from rulebinder.decisions.anchors import Spot
from rulebinder.decisions.apply.cut_and_join import count_lines, cut, joined
from rulebinder.decisions.apply.edited import EditedDraft, StaleError
from rulebinder.decisions.apply.heads import set_head, whole_text
from rulebinder.decisions.schema import StructureDecision
from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced

# These stand inside or beside a record's body, and do not end it.
INSETS = ("table", "footnote", "note", "figure", "furniture")


def parent_of(edited: EditedDraft, record: DraftRecord) -> DraftRecord | None:
    return next((other for other in edited.draft.walk() if record in other.children), None)


def siblings_of(edited: EditedDraft, record: DraftRecord) -> list[DraftRecord]:
    parent = parent_of(edited, record)
    return parent.children if parent else edited.draft.records


def set_fields(
    edited: EditedDraft, record: DraftRecord, decision: StructureDecision
) -> DraftRecord:
    parent, follows = _new_place(edited, record, decision)
    before = record.kind, record.number.text, record.title.text
    set_head(record, decision)
    if decision.parent is not None or follows:
        _move(edited, record, parent, follows)
    if before != (record.kind, record.number.text, record.title.text):
        edited.rename(record)
    return record


def _new_place(
    edited: EditedDraft, record: DraftRecord, decision: StructureDecision
) -> tuple[DraftRecord | None, DraftRecord | None]:
    found: list[DraftRecord | None] = []
    for name in (decision.parent, decision.follows):
        other = edited.lookup(edited.current_id(name) or "")
        if name and (other is None or other in record.walk()):
            why = "There is no record" if other is None else "A record cannot go under or after"
            raise StaleError(f"{why} {name}.")
        found.append(other)
    parent, follows = found
    if follows and decision.parent is not None and parent_of(edited, follows) is not parent:
        raise StaleError(f"{follows.id} is not a child of the new parent.")
    return parent, follows


def _move(
    edited: EditedDraft,
    record: DraftRecord,
    parent: DraftRecord | None,
    follows: DraftRecord | None,
) -> None:
    """Moves a record under `parent`, or after `follows`.

    Reading order stays unless `follows` changes it, or the parent is somewhere else.
    """
    if follows:
        siblings_of(edited, record).remove(record)
        siblings = siblings_of(edited, follows)
        siblings.insert(siblings.index(follows) + 1, record)
        record.follows_line = follows.follows_line
    elif parent is None or record in parent.walk():
        while (holder := parent_of(edited, record)) is not parent and holder:
            _promote(edited, record, holder)
    else:
        order = list(edited.draft.walk())
        siblings_of(edited, record).remove(record)
        is_earlier = order.index(record) < order.index(parent)
        interrupting = sum(child.follows_line is not None for child in parent.children)
        parent.children.insert(interrupting if is_earlier else len(parent.children), record)
        record.follows_line = None


def _promote(edited: EditedDraft, record: DraftRecord, holder: DraftRecord) -> None:
    """Moves a record one level up. The records after it become its children."""
    at = holder.children.index(record)
    takes = record.kind not in INSETS and record.follows_line is None
    record.children += holder.children[at + 1 :] if takes else []
    del holder.children[at : None if takes else at + 1]
    siblings = siblings_of(edited, holder)
    siblings.insert(siblings.index(holder) + 1, record)
    record.follows_line = holder.follows_line


def split(edited: EditedDraft, spot: Spot, decision: StructureDecision) -> DraftRecord:
    """A new record from the spot on, as the next sibling, with the children that came after."""
    record = edited.named[spot.record]
    first = next(slot for slot, text in record.texts() if text.text)
    if spot.slot == first and not spot.start:
        return set_fields(edited, record, decision)  # it is a record's start already
    kept, new = _halves(record, spot)
    _new_place(edited, new, decision)
    set_head(new, decision)
    new.children, record.children = _divided_children(record, kept, new)
    record.title, record.body, record.rows = kept.title, kept.body, kept.rows
    siblings = siblings_of(edited, record)
    siblings.insert(siblings.index(record) + 1, new)
    if decision.parent is not None or decision.follows:
        _move(edited, new, *_new_place(edited, new, decision))
    edited.successors[record].append(new)
    edited.rename(new, record.id)
    return new


def _halves(record: DraftRecord, spot: Spot) -> tuple[DraftRecord, DraftRecord]:
    kept, new = replace(record), DraftRecord(record.kind, follows_line=record.follows_line)
    if spot.slot.field == "text":
        kept.body, new.body = cut(record.body, spot.start)
    elif spot.slot.field == "title":
        kept.title, new.title = cut(record.title, spot.start)
        kept.body, new.body = Traced(), record.body
    elif spot.slot.field == "number":
        raise StaleError("A record cannot be split inside its number.")
    row = spot.slot.row or 0
    to_its_left = record.rows[row][: spot.slot.column] if record.rows else ()
    if spot.slot.field == "table" and (spot.start or any(cell.text for cell in to_its_left)):
        raise StaleError("A table can be split only at the start of a row.")
    kept.rows, new.rows = record.rows[:row], record.rows[row:]
    if kept.kind == "table" and not kept.rows:
        raise StaleError("A table cannot be split above its second row.")
    return kept, new


def _divided_children(
    record: DraftRecord, kept: DraftRecord, new: DraftRecord
) -> tuple[list[DraftRecord], list[DraftRecord]]:
    lines = count_lines(kept.body.text)
    gone = count_lines(record.body.text) - count_lines(new.body.text)
    limit = lines + (gone >= lines)  # an inset after a line that is cut in two goes with its end
    stay = [c for c in record.children if c.follows_line is not None and c.follows_line < limit]
    go = [child for child in record.children if child not in stay]
    for child in stay:
        child.follows_line = None if child.follows_line == lines else child.follows_line
    for child in go:
        if child.follows_line is not None:
            child.follows_line = max(0, child.follows_line - gone)
    return go, stay


def merge(edited: EditedDraft, record: DraftRecord) -> DraftRecord:
    """Merges a record into the one before it, or into the one that it interrupts."""
    siblings = siblings_of(edited, record)
    at = siblings.index(record)
    into = _merge_target(edited, record, siblings[:at])
    if into.rows:
        head = whole_text(replace(record, rows=()))
        into.rows += (((head,),) if head.marks else ()) + record.rows
    else:
        _merge_text(into, record)
    if record in into.children:
        siblings[at : at + 1] = record.children
    else:
        del siblings[at]
        into.children += record.children
    record.number = record.title = record.body = Traced()
    record.rows, record.children = (), []
    edited.successors[record].append(into)
    return into


def _merge_target(
    edited: EditedDraft, record: DraftRecord, earlier: list[DraftRecord]
) -> DraftRecord:
    earlier = [other for other in earlier if other.kind != "furniture"]
    last = earlier[-1] if earlier else None
    parent = parent_of(edited, record)
    if last and last.follows_line == record.follows_line and last.kind == record.kind in INSETS:
        return last
    flowing = [other for other in earlier if other.kind not in INSETS]
    while flowing and record.follows_line is None:
        parent = flowing[-1]
        flowing = [child for child in parent.children if child.kind not in INSETS]
    if into := parent or last:
        return into
    raise StaleError(f"No record comes before {record.id}.")


def _merge_text(into: DraftRecord, record: DraftRecord) -> None:
    is_own = record in into.children
    lines = [match.end() for match in re.finditer(r"(?m)^.*\S.*$", into.body.text)]
    after = len(lines)
    if is_own and record.follows_line is not None:
        after = min(after, record.follows_line)
    above, below = cut(into.body, lines[after - 1] if after else 0)
    text = whole_text(record)
    runs_on = bool(re.search(r"[\w,]$", above.text)) and not record.rows
    into.body = joined("\n\n", [joined(" " if runs_on else "\n\n", [above, text]), below])
    total = count_lines(into.body.text)
    at = into.children.index(record) if is_own else len(into.children)
    for child in into.children[:at]:
        if child.follows_line is None and child.kind in INSETS and total > after:
            child.follows_line = after
    for child in into.children[at + 1 :]:
        if child.follows_line is not None:
            child.follows_line += total - len(lines)
    end = total - count_lines(below.text)
    for child in record.children:
        if child.follows_line is not None:
            child.follows_line = max(0, child.follows_line + end - count_lines(record.body.text))
        elif below.text:
            child.follows_line = end
