"""The appendix: each change with its source, what is not applied, and what is in doubt."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rulebinder.export.display.layers import compared
from rulebinder.export.display.player_words import COMPONENTS, decision
from rulebinder.export.display.tied_works import grouped
from rulebinder.export.handout.body import Body, decided, see_page
from rulebinder.export.handout.model import Block, Heading, Paragraph, Run, said
from rulebinder.export.handout.runs import Marking, is_changed, looking
from rulebinder.export.handout.scope import Coverage, anchor_for
from rulebinder.model.erratum import Erratum
from rulebinder.model.record import Record, Table
from rulebinder.model.tally import LAPSED, STANDINGS, standing_of

_CONTEXT = 8  # words kept on each side of a change


class Appendix:
    def __init__(self, scope: Coverage, body: Body) -> None:
        self._scope, self._tied, self._body = scope, scope.tied, body
        self._rows = grouped(scope.errata, standing_of)

    def blocks(self) -> list[Block]:
        spent = [row for name in ("already_applied", *LAPSED) for row in self._rows[name]]
        parts = {
            "Changes to the rules": self._changes(),
            "Corrections that are not applied": self._held(),
            "Errata on components": self._components(),
            "Errata whose rule was not found": self._entries(self._rows["unplaced"]),
            "Errata that change nothing here": map(self._spent, spent),
            "Words in doubt": self._by_rule(self._doubts(record) for record in self._shown),
            "Misprints corrected": self._by_rule(self._misprints(r) for r in self._shown),
        }
        blocks: list[Block] = []
        for title, part in parts.items():
            if own := list(part):
                blocks += [Heading([said(title)], 2), *own]
        return [Heading([said("Appendix: errata and corrections")], 1), *blocks] if blocks else []

    @property
    def _shown(self) -> list[Record]:
        return [r for r in self._scope.covered if r.id in self._scope.whole and not r.replaced_by]

    def _changes(self) -> Iterator[Block]:
        for record in self._scope.covered:
            before = _flattened(record.title, record.text, record.table)
            for step in record.history:
                after = _flattened(step.title or record.title, step.text, step.table)
                yield Paragraph(self._place(record.id), "caption")
                yield from _difference(before, after)
                rows = self._tied.errata_of[step.erratum]
                row = min(rows, key=lambda row: row.target != record.id, default=None)
                lapsed = f" ({STANDINGS[row.code].lower()})" if row and row.code in LAPSED else ""
                source = f"From {self._scope.source(step.erratum)}{lapsed}:"
                yield Paragraph([said(source)], "remark")
                if row:
                    yield from (*_smaller(self._body.entry(step.erratum)), *decided(row))
                before = after

    def _held(self) -> Iterator[Block]:
        for entry, records in self._scope.held.items():
            places = [run for record in records for run in (said("; "), *self._place(record))]
            yield Paragraph(places[1:], "caption", anchors=[anchor_for("held", entry)])
            yield from self._body.entry(entry)
            rows = self._tied.errata_of[entry]
            row = min(rows, key=lambda row: (row.status != "held", row.target not in records))
            reason = "" if row.code == "editor-held" else row.reason
            yield Paragraph([said(f"From {self._scope.source(entry)}. {reason}".strip())], "remark")
            yield from decided(row)

    def _components(self) -> Iterator[Block]:
        rows = grouped(self._rows["components"], lambda r: "counter" if r.counter else r.about)
        for about, title in COMPONENTS.items():
            if rows[about]:
                yield Heading([said(title)], 3)
                yield from self._entries(rows[about])

    def _entries(self, rows: Iterable[Erratum]) -> Iterator[Block]:
        """Lists entries under their sheet and heading, which may be needed to understand them."""
        entries = {row.record: row for row in rows}.values()
        named = grouped(entries, self._origin)
        for origin, own in named.items():
            yield Paragraph([said(origin, "italic")], "caption")
            for verdict, alike in groupby(own, decision):
                run = list(alike)
                yield from (block for row in run for block in self._body.entry(row.record))
                if verdict:
                    covered = f"The {len(run)} entries above: " * (len(run) > 1)
                    yield Paragraph([said(covered + verdict)], "remark")

    def _origin(self, row: Erratum) -> str:
        part = row.part if row.part != self._scope.sheet_name(row.record) else None
        return ": ".join(filter(None, [self._scope.source(row.record), part]))

    def _spent(self, row: Erratum) -> Block:
        name = self._place(row.target) if row.target else [said(self._tied.label(row.record))]
        outcome = f": {STANDINGS[standing_of(row)]}. From {self._scope.source(row.record)}."
        return Paragraph([*name, said(outcome)], "small")

    def _doubts(self, record: Record) -> tuple[Record, list[str]]:
        misread = (
            f"“{doubt.word}” "
            + (f"was also read as “{doubt.rival}”" if doubt.rival else "may be misread")
            for doubt in self._tied.doubts[record.id]
        )
        proposed = (
            f"“{fix.before}” may be meant as “{fix.after}”"
            for fix in self._tied.fixes[record.id]
            if fix.status == "proposed"
        )
        return record, [*misread, *proposed]

    def _misprints(self, record: Record) -> tuple[Record, list[str]]:
        fixes = self._tied.fixes[record.id]
        made = (fix for fix in fixes if (fix.kind, fix.status) == ("misprint", "applied"))
        return record, [f"“{fix.before}” is now “{fix.after}”" for fix in made]

    def _by_rule(self, found: Iterable[tuple[Record, Sequence[str]]]) -> Iterator[Block]:
        for record, remarks in found:
            if remarks:
                name = Run(self._tied.short_label(record.id), ("bold",), link=anchor_for(record.id))
                listed = said(f" {'; '.join(dict.fromkeys(remarks))}.")
                yield Paragraph([name, listed], "small", close=True)

    def _place(self, record_id: str) -> list[Run]:
        name = self._body.reference(record_id)
        if not self._tied.records[record_id].number:
            name = replace(name, text=self._tied.short_label(record_id))
        return [
            *looking([name], "bold"),
            *([said(", "), *see_page(name.link)] if name.link else []),
        ]


def _flattened(title: str | None, text: str, table: Table | None) -> str:
    rows = (" | ".join(row) for row in (table.grid if table else []))
    return "\n".join(filter(None, [title, text, *rows]))


def _difference(before: str, after: str) -> Iterator[Block]:
    """The lines that changed, with a few words on each side of each change."""
    lines = Marking(lambda _: None, fixes=False).paragraphs(compared(before, after))
    for line in (line for line in lines if line.changed):
        last = len(line.runs) - 1
        runs: list[Run] = []
        for nth, run in enumerate(line.runs):
            # Else a 3 that became a 4 would read as 34.
            runs += [said(" ")] * (is_changed(runs[-1:]) and is_changed([run]))
            runs.append(_shortened(run, nth > 0, nth < last))
        yield Paragraph(runs)


def _shortened(run: Run, keep_start: bool, keep_end: bool) -> Run:
    words = run.text.split(" ")
    if is_changed([run]) or len(words) <= 2 * _CONTEXT:
        return run
    kept = [*words[:_CONTEXT] * keep_start, "…", *words[-_CONTEXT:] * keep_end]
    return replace(run, text=" ".join(kept))


def _smaller(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        is_text = isinstance(block, Paragraph) and block.role in ("text", "item")
        yield replace(block, role="small") if is_text and isinstance(block, Paragraph) else block
