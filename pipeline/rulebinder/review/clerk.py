"""Takes the command line's words for a decision, and sees it into the file."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from rulebinder.archive import stored
from rulebinder.decisions.anchors import Spot, Wording, occurrences, printed_parts
from rulebinder.decisions.schema import Decision
from rulebinder.export.corpus import document_path
from rulebinder.model.draft import Slot
from rulebinder.model.errors import UsageError
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.ids import work_of
from rulebinder.review import journal, queue, rulings
from rulebinder.review.desk import Desk
from rulebinder.review.outcome import Outcome
from rulebinder.review.pen import Pen, default_editor
from rulebinder.review.proof import Proof
from rulebinder.review.rulings import Ruling

_VERDICTS = {
    "fix": ("accept", "reject", "edit"),
    "doubt": ("accept", "reject", "edit"),
    "erratum": ("accept", "reject"),
    "finding": ("dismiss",),
}
_CONTEXT = 30  # characters on each side


class Clerk:
    def __init__(self, desk: Desk, by: str | None, why: str, say: Callable[[str], None]) -> None:
        self._desk, self._by, self._why, self._say = desk, by or default_editor(), why, say

    def waiting(self, work: str | None) -> list[dict[str, str | None]]:
        works = self._desk.works()
        for trouble in (planned.trouble for planned in works.values() if not work):
            if trouble:
                self._say(f"notice: {trouble}")
        names = [work] if work else [name for name, p in works.items() if not p.trouble]
        return [
            {
                "id": item.id,
                "work": proof.work,
                "kind": item.kind,
                "record": item.subject.record,
                "summary": item.summary,
                "context": _context(proof, item),
                "reason": item.reason,
            }
            for proof in map(self._desk.proof, names)
            for item in queue.waiting(proof)
        ]

    def write(self, subject: str, make: Callable[[Pen], Sequence[Decision]]) -> None:
        """`subject` is the id of a work or of one of its records."""
        self._carry_out(work_of(subject), lambda pen: Ruling(list(make(pen))))

    def erratum(self, record: str, verdict: str, is_whole: bool, **fields: object) -> None:
        def make(pen: Pen) -> list[Decision]:
            decision = pen.erratum(record, verdict, is_whole, **fields)
            return rulings.adding_up(self._desk, pen, decision)

        self.write(record, make)

    def confirm(self, subjects: list[str]) -> None:
        """A sheet's id stands for all its entries that ask for no edit."""
        by_work: dict[str, list[str]] = {}
        for subject in subjects:
            entries = (
                [subject] if "/" in subject else rulings.asking_nothing(self._desk.proof(subject))
            )
            by_work.setdefault(work_of(subject), []).extend(entries)
        for work, entries in by_work.items():
            self._carry_out(work, partial(rulings.confirm, entries=entries))

    def _carry_out(self, work: str, make: Callable[[Pen], Ruling]) -> None:
        desk = self._desk
        ruling = make(Pen(desk.proof(work), self._by, self._why))
        new = ruling.decisions
        add = partial(desk.add, work, new, replacing=ruling.replacing, expecting=ruling.expecting)
        self._tell(desk.outcome(work, add, new))
        count = f"{len(new)} {'decision' if len(new) == 1 else 'decisions'}"
        self._say(f"Wrote {count} to {desk.path(work)}. Run `rulebinder build` to publish.")

    def _tell(self, outcome: Outcome) -> None:
        for line in [*outcome.told, *(f"warning: {warning}" for warning in outcome.warnings)]:
            self._say(line)

    def settle(self, ids: list[str], verdict: str, like: bool, words: str | None = None) -> None:
        by_work: dict[str, list[queue.Item]] = {}
        for name in ids:
            work, item = self._item(name)
            if verdict not in _VERDICTS[item.kind]:
                remedy = f"Use `decide {'` or `decide '.join(_VERDICTS[item.kind])}`."
                raise UsageError(name, f"`decide {verdict}` does not settle it", remedy)
            by_work.setdefault(work, []).append(item)
        scope = "like" if like else "here"
        for work, items in by_work.items():

            def make(pen: Pen, items: list[queue.Item] = items) -> list[Decision]:
                return [d for one in items for d in queue.decide(pen, one, verdict, scope, words)]

            self.write(work, make)

    def _item(self, name: str) -> tuple[str, queue.Item]:
        def is_published_in(work: str) -> bool:
            path = document_path(self._desk.folders.corpus, work)
            return path.is_file() and name.encode(errors="replace") in path.read_bytes()

        works = [work for work, planned in self._desk.works().items() if not planned.trouble]
        for work in sorted(works, key=lambda work: not is_published_in(work)):
            if item := queue.find(self._desk.proof(work), name):
                return work, item
        troubles = [planned.trouble for planned in self._desk.works().values() if planned.trouble]
        remedy = " ".join(["Run `rulebinder decide list` for the ids.", *troubles])
        raise UsageError(name, "nothing with this id waits for a decision", remedy)

    def spot(self, record: str, words: str, nth: int | None, field: str | None = None) -> Spot:
        """Where the words stand in a record's printed layer."""
        proof = self._desk.proof(work_of(record))
        if not words.strip():
            return _empty_spot(proof, record, field)
        own = Wording(printed_parts([proof.record(record)]))
        spots = [spot for span in occurrences(words, own.text) if (spot := own.spot(span))]
        if not spots or (nth or 1) > len(spots):
            cause = f"it has “{words}” {len(spots)} times" if spots else f"it lacks “{words}”"
            raise UsageError(record, cause, "Quote whole words, as printed and before any fix.")
        if nth is None and len(spots) > 1:
            cause = f"it has “{words}” {len(spots)} times"
            raise UsageError(record, cause, "Quote more words, or say which with --nth.")
        return spots[(nth or 1) - 1]

    def table(self, record: str, path: Path, title: str | None, start: str | None) -> None:
        if not path.exists():
            raise UsageError(str(path), "there is no such file", "Name a file of rows.")
        rows = rows_in(stored.read_text(path))
        first = title or next((cell for row in rows for cell in row if cell), None)
        if first is None:
            raise UsageError(str(path), "it has no cells", "Give each row a line.")
        if self._desk.proof(work_of(record)).record(record).table:
            self.write(
                record, lambda pen: [pen.restructure(record, "table", title=title, rows=rows)]
            )
            return
        spot = self.spot(record, start or first.partition(" … ")[0], None)
        self.write(record, lambda pen: [pen.restructure_at(spot, "table", title=title, rows=rows)])

    def proofread(self, subject: str, pages: list[int], file: str | None, last: str | None) -> None:
        if pages:
            self.write(subject, lambda pen: [pen.proofread_page(page, file) for page in pages])
        elif "/" in subject:
            self.write(subject, lambda pen: [pen.proofread_records(subject, last or subject)])
        else:
            raise UsageError(subject, "nothing is named", "Give --page, or a record's id.")

    def undo(self, work: str, line: int | None) -> str:
        decisions = [d for d in self._desk.decisions(work).in_order() if line in (None, d.line)]
        if not decisions:
            cause = f"no decision begins at line {line}" if line else "it holds no decision"
            raise UsageError(str(self._desk.path(work)), cause, "Nothing was removed.")
        remove = partial(self._desk.remove, work, decisions[-1:])
        if work in self._desk.works() and not self._desk.works()[work].trouble:
            self._tell(self._desk.outcome(work, remove))
        else:
            remove()
        self._say(f"Removed this from {self._desk.path(work)}:")
        return journal.as_toml(decisions[-1])

    def follow(self, work: str) -> None:
        proof = self._desk.proof(work)
        moved = {f.line: f.record for f in proof.document.findings if f.code == "moved-decision"}
        for decision in proof.decisions.in_order():
            if record := moved.get(decision.line):
                self._desk.repoint(work, decision, record)
        self._say(f"Updated {len(moved)} in {self._desk.path(work)}.")


def rows_in(text: str) -> list[list[str]]:
    separator = "\t" if "\t" in text else "|"
    lines = (line for line in text.split("\n") if line.strip())
    return [[cell.strip() for cell in line.split(separator)] for line in lines]


def _empty_spot(proof: Proof, record: str, field: str | None) -> Spot:
    slots = {name: Slot(name) for name in ("number", "title", "text")}
    cell = re.fullmatch(r"(\d+),(\d+)", field or "")
    slot = Slot("table", int(cell[1]), int(cell[2])) if cell else slots.get(field or "")
    if slot is None:
        remedy = "Give its words, or name an empty place with --field."
        raise UsageError(record, "no words are named", remedy)
    if words := proof.text(record, slot).text:
        raise UsageError(record, f"that place reads “{words[:40]}”", "Give the words to change.")
    return Spot(record, slot, 0, 0)


def _context(proof: Proof, item: queue.Item) -> str:
    if not isinstance(item.subject, Fix | Doubt):
        return ""
    record, slot, start, end = proof.spot_of(item.subject)
    text = proof.text(record, slot).text
    left = text[max(0, start - _CONTEXT) : start].split(" ")[start > _CONTEXT :]
    right = text[end : end + _CONTEXT].split(" ")[: -1 if end + _CONTEXT < len(text) else None]
    return " ".join(f"{' '.join(left)}[{text[start:end]}]{' '.join(right)}".split())
