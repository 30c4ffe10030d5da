"""The edits in force. Each is kept in the printed text's offsets, so that it can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rulebinder.errata.entries import Entry
from rulebinder.errata.locate.splices import BODY, TITLE, Splice, TextRange, cells, printed, spliced
from rulebinder.model.draft import Slot
from rulebinder.model.erratum import Erratum
from rulebinder.model.record import Record, Revision, Table


@dataclass(slots=True, eq=False)
class Act:
    """What one entry did to one target."""

    entry: Entry
    row: Erratum
    splices: list[Splice] = field(default_factory=list)  # of the printed text
    ends: list[Splice] = field(default_factory=list)  # earlier ones that it replaced or withdrew
    proposal: list[Splice] = field(default_factory=list)  # of the printed text too
    adds: list[Record] = field(default_factory=list)


class Ledger:
    def __init__(self) -> None:
        self._acts: dict[str, list[Act]] = defaultdict(list)
        self._records: dict[str, Record] = {}
        self._added: dict[str, Record] = {}  # new rules, as their sheets word them

    def printed(self, record: Record, slot: Slot) -> str:
        return printed(self._added.get(record.id, record), slot)

    def in_force(self, record: Record, slot: Slot, acts: Sequence[Act] | None = None) -> str:
        own = (splice for _, splice in self.live([record], acts) if splice.place.slot == slot)
        return spliced(self.printed(record, slot), own)

    def live(
        self, records: Iterable[Record], acts: Sequence[Act] | None = None
    ) -> list[tuple[Act, Splice]]:
        found = []
        for record in records:
            own = self._acts.get(record.id, []) if acts is None else acts
            ended = {id(splice) for act in own for splice in act.ends}
            found += [
                (act, splice)
                for act in own
                for splice in act.splices
                if splice.place.record is record and id(splice) not in ended
            ]
        return found

    def add_rule(self, record: Record, wording: Record) -> None:
        self._added[record.id] = wording

    def enter(self, act: Act) -> None:
        touched = [*(splice.place.record for splice in (*act.splices, *act.ends)), *act.adds]
        for record in {record.id: record for record in touched}.values():
            self._acts[record.id].append(act)
            self._records[record.id] = record

    def strike(self, act: Act) -> None:
        """Removes an act and all its edits."""
        for acts in self._acts.values():
            acts[:] = [other for other in acts if other is not act]

    def as_printed(
        self, splices: Sequence[Splice]
    ) -> tuple[list[Splice], list[tuple[Act, Splice]]]:
        """Splices of the text in force, moved to the printed text, and the edits they cover."""
        moved, taken = [], []
        for key in dict.fromkeys(splice.place.key for splice in splices):
            own = [splice for splice in splices if splice.place.key == key]
            whole = own[0].place.at(0, len(own[0].place.whole))
            spans = self._spans(whole)
            touching = [s for s in own if any(s.place.overlaps(span) for span, _ in spans)]
            if touching:
                inner = [span for span, _ in spans if any(s.place.overlaps(span) for s in touching)]
                places = [*inner, *(splice.place for splice in touching)]
                start, end = min(p.start for p in places), max(p.end for p in places)
                inside = [s for s in own if start <= s.place.start and s.place.end <= end]
                merged = Splice(whole.at(start, end), spliced(whole.whole[:end], inside)[start:])
                own = [merged, *(splice for splice in own if splice not in inside)]
            for splice in own:
                covered = [pair for span, pair in spans if splice.place.overlaps(span)]
                earlier = [pair for span, pair in spans if span.end <= splice.place.start]
                start = splice.place.start - _growth(earlier)
                end = splice.place.end - _growth(earlier) - _growth(covered)
                moved.append(
                    Splice(
                        TextRange.of(whole.record, whole.slot, self.printed).at(start, end),
                        splice.new,
                    )
                )
                taken += covered
        return moved, taken

    def with_proposal(self, act: Act) -> str | None:
        """The target's body in force, as it would read with the act's proposal."""
        own = [splice for splice in act.proposal if splice.place.key == (act.row.target, BODY)]
        if not own:
            return None
        others = (s for _, s in self.live([own[0].place.record]) if s.place.slot == BODY)
        kept = [s for s in others if not any(s.place.overlaps(each.place) for each in own)]
        return spliced(own[0].place.whole, [*kept, *own])

    def _spans(self, text: TextRange) -> list[tuple[TextRange, tuple[Act, Splice]]]:
        """Where each edit's words stand in the text in force."""
        own = [pair for pair in self.live([text.record]) if pair[1].place.slot == text.slot]
        own.sort(key=lambda pair: (pair[1].place.start, pair[1].place.end))
        starts = [pair[1].place.start + _growth(own[:at]) for at, pair in enumerate(own)]
        return [
            (text.at(s, s + len(pair[1].new)), pair) for s, pair in zip(starts, own, strict=True)
        ]

    def write(self) -> None:
        """Fills in each record's amended layer, and its history."""
        for record in self._records.values():
            acts = self._acts[record.id]
            record.history = [self._revision(record, acts[: at + 1]) for at in range(len(acts))]
            if acts:
                last = record.history[-1]
                is_new = record.id in self._added
                is_emptied = last.table and not any(map(any, last.table.grid))
                record.amended = (
                    last.text if is_new or is_emptied or last.text != record.text else None
                )
                record.amended_title = last.title if last.title != record.title else None
                record.amended_table = last.table if last.table != record.table else None

    def _revision(self, record: Record, acts: Sequence[Act]) -> Revision:
        source = self._added.get(record.id, record)
        grid = [list(row) for row in source.table.grid] if source.table else []
        for slot in cells(source):
            grid[slot.row or 0][slot.column or 0] = self.in_force(record, slot, acts)
        return Revision(
            erratum=acts[-1].entry.record.id,
            date=acts[-1].row.date,
            title=self.in_force(record, TITLE, acts) or (record.title and ""),
            text=self.in_force(record, BODY, acts),
            table=Table(header=grid[0], rows=grid[1:]) if grid else None,
        )


def _growth(edits: Iterable[tuple[Act, Splice]]) -> int:
    return sum(len(splice.new) - len(splice.place.text) for _, splice in edits)
