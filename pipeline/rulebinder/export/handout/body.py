"""Records become blocks: their words in force, after any caution and before any note."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path

from rulebinder.export.cautions import DELETED, UNCHECKED, WITHHELD, lapsed_entries
from rulebinder.export.display.arrangement import ArrangedRecord, arrange, is_chart_or_figure
from rulebinder.export.display.layers import ErrataView, View
from rulebinder.export.display.player_words import decision, spoken_date
from rulebinder.export.display.texts import Texts
from rulebinder.export.display.tied_works import grouped
from rulebinder.export.handout.grids import grid_of
from rulebinder.export.handout.model import (
    Author,
    Block,
    Group,
    Heading,
    Paragraph,
    Pictures,
    Run,
    said,
    walk,
)
from rulebinder.export.handout.pictures import pictures_of
from rulebinder.export.handout.runs import Marking, is_changed, looking
from rulebinder.export.handout.scope import Coverage, anchor_for
from rulebinder.export.in_force import is_added, is_deleted
from rulebinder.export.urls import anchor_of
from rulebinder.model.erratum import Erratum
from rulebinder.model.ids import work_of
from rulebinder.model.record import Record
from rulebinder.model.tally import STANDINGS, standing_of

_NUMBERED = ("section", "rule", "paragraph")
_LONGEST_CAPTION = 25  # words; a figure that has more has its lettering, in no reading order
_LONGEST_WHOLE = 20  # paragraphs; an extract gives only the changed ones of a glossary or the like
_BY_THE_PICTURE = "Our reading of this chart, below, may be wrong. Go by the picture."


class Body:
    def __init__(self, scope: Coverage, corpus: Path) -> None:
        self._scope, self._tied, self._corpus = scope, scope.tied, corpus
        self._options = options = scope.options
        self._view: View | ErrataView = (
            "tracked" if options.tracked else "marked" if options.marks else "in-force"
        )
        self._lapsed = lapsed_entries(scope.document)

    def blocks(self) -> list[Block]:
        return self._flow(arrange(self._scope.document))

    def entry(self, name: str) -> list[Block]:
        """An erratum's wording, with all that stands under it but other entries."""
        record = self._tied.records[name]
        texts, marking = Texts(record, self._tied), Marking(self._scope.anchor, fixes=False)
        lines = marking.paragraphs(texts.body.shown("in-force"))
        blocks = [*self._picture(record), *_run_in(_name(texts, marking, "in-force"), lines)]
        if grid := grid_of(texts, marking, "in-force"):
            blocks = [Group([*blocks, grid], "chart")]
        for child in self._tied.children[name]:
            if child.kind != "furniture" and not self._tied.errata_of[child.id]:
                blocks += self.entry(child.id)
        if any(row.cut_off for row in self._tied.errata_of[name]):
            blocks.append(_cut_off())
        return blocks

    def reference(self, record_id: str) -> Run:
        name = self._tied.label(record_id)
        if work_of(record_id) != self._scope.work.id and record_id in self._tied.records:
            name += f" ({self._tied.work(record_id).title})"
        return Run(name, link=self._scope.anchor(record_id))

    def _flow(self, entries: Sequence[ArrangedRecord]) -> list[Block]:
        blocks: list[Block] = []
        for entry in (each for each in entries if each.record.id in self._scope.headed):
            record, own = entry.record, self._record(entry)
            last = blocks[-1] if blocks else None
            if record.kind == "footnote" and isinstance(last, Group) and last.role == "chart":
                last.blocks += own
            elif row := _row_of_pictures([*blocks[-1:], *own]):
                blocks[-1] = row
            else:
                blocks += own
        return blocks

    def _record(self, entry: ArrangedRecord) -> list[Block]:
        record = entry.record
        texts, marking = Texts(record, self._tied), self._marking(record)
        name = _name(texts, marking, self._view)
        if is_added(record) and self._options.marks:
            name = [replace(run, author=marking.author) for run in looking(name, "added")]
        head: list[Block] = []
        if name and _has_heading(record):
            head, name = [Heading(name, entry.depth + 1, changed=is_changed(name))], []
        elif name and is_chart_or_figure(record):
            head, name = [Paragraph(looking(name, "bold"), "caption", changed=is_changed(name))], []
        blocks = [*head, *self._cautions(record)]
        if record.id in self._scope.whole and not record.replaced_by:
            blocks += [*self._picture(record), *self._wording(entry, texts, marking, name)]
        else:
            blocks += _run_in(name, [])
            blocks += (b for inner in (*entry.inserts, entry.closing) for b in self._flow(inner))
        if record.id in self._scope.whole:
            blocks += [*self._remarks(record), *self._notes(record), *self._rulings(record)]
        blocks = blocks or [Paragraph([])]
        first = next(block for block in walk(blocks) if not isinstance(block, Group))
        first.anchors.append(anchor_for(record.id))
        first.number = self._running_number(record) or first.number
        if is_chart_or_figure(record):
            return [Group(blocks, "chart" if record.kind == "table" else "figure")]
        return blocks

    def _running_number(self, record: Record) -> str:
        """The number for the running head. A step within a rule has none."""
        if record.kind not in _NUMBERED or not record.number:
            return ""
        is_whole = "." in record.number or anchor_of(record.id) == record.number
        is_step = not is_whole and any(each.number for each in self._tied.ancestors(record))
        return "" if is_step else record.number

    def _wording(
        self, entry: ArrangedRecord, texts: Texts, marking: Marking, name: list[Run]
    ) -> list[Block]:
        shown = texts.body.shown(self._view)
        lines = marking.paragraphs(shown)
        if entry.record.kind in ("footnote", "figure"):
            lines = [replace(line, role="small") for line in lines]
        if entry.record.kind == "figure" and len(shown.text.split()) > _LONGEST_CAPTION:
            lines = [replace(line, role="remark") for line in lines]
            lines[0].runs = [said("Words in the picture, perhaps out of order: "), *lines[0].runs]
        cuts = [0, *texts.lines_before(entry.breaks, shown.text), len(lines)]
        first, *rest = (lines[start:end] for start, end in pairwise(cuts))
        blocks = _run_in(name, first)
        for insert, following in zip(entry.inserts, rest, strict=True):
            inserted = self._flow(insert)
            row = _row_of_pictures([*blocks[-1:], *inserted])
            blocks = [*blocks[:-1], row, *following] if row else [*blocks, *inserted, *following]
        if self._options.changed and len(lines) > _LONGEST_WHOLE and any(x.changed for x in lines):
            blocks = list(_changed_paragraphs(blocks, bool(name)))
        if grid := grid_of(texts, marking, self._view):
            blocks.append(grid if entry.record.kind == "table" else Group([grid], "chart"))
        return blocks + self._flow(entry.closing)

    def _marking(self, record: Record) -> Marking:
        author = None
        if self._options.tracked and record.history:
            sheets = dict.fromkeys(self._scope.sheet_name(step.erratum) for step in record.history)
            author = Author("; ".join(sheets), record.history[-1].date)
        return Marking(self._scope.anchor, self._options.marks, author)

    def _picture(self, record: Record) -> Iterator[Block]:
        document = self._tied.documents[work_of(record.id)]
        if pictures := pictures_of(record, document, self._corpus):
            yield from (Pictures([picture]) for picture in pictures)
        elif record.kind == "figure":
            yield Paragraph([said("A picture stands here in the book.")], "remark")
        if record.unchecked:
            warning = _BY_THE_PICTURE if pictures else UNCHECKED
            yield Paragraph(
                [*[said("Unchecked: ", "bold")] * bool(pictures), said(warning)], "caution"
            )

    def _cautions(self, record: Record) -> Iterator[Block]:
        if held := self._scope.held_on(record):
            name = record.number or record.amended_title or record.title or "this text"
            runs = [
                said(f"A correction to {name} is not applied,", "bold"),
                said(" so the wording below may be wrong."),
            ]
            listed = (entry for entry in held if entry in self._scope.held)
            for sheet, entries in grouped(listed, self._scope.sheet_name).items():
                pages = [
                    r for e in entries for r in (said(" and "), *see_page(anchor_for("held", e)))
                ]
                runs += [said(f" {sheet}: "), *pages[1:], said(".")]
            if WITHHELD in held:
                runs.append(said(" Its sheet is not published here."))
            yield Paragraph(runs, "caution")
        if record.id in self._lapsed:
            yield Paragraph([said(self._lapsed[record.id], "bold")], "caution")

    def _remarks(self, record: Record) -> Iterator[Block]:
        marks = self._options.marks
        if is_deleted(record):
            yield Paragraph([said(DELETED)], "remark", changed=marks)
        elif is_added(record) and marks:
            yield Paragraph([said("Errata added this to the book.")], "remark", changed=True)
        if record.replaced_by:
            later = self.reference(record.replaced_by)
            yield Paragraph([said("A later printing replaces this: "), later, said(".")], "remark")
        for link in self._tied.links[record.id]:
            if link.status == "ambiguous" and link.candidates and self._tied.is_in_force(link):
                meant = [run for c in link.candidates for run in (said(" or "), self.reference(c))]
                yield Paragraph([said(f"{link.number} may mean "), *meant[1:], said(".")], "remark")
        rows = self._tied.errata_of[record.id]
        if any(row.cut_off for row in rows):
            yield _cut_off()
        for row in (row for row in rows if row.target not in (None, record.id)):
            standing = said(f"{STANDINGS[standing_of(row)]}: ")
            yield Paragraph([standing, self.reference(row.target or "")], "remark")

    def _notes(self, record: Record) -> Iterator[Block]:
        """Clarifications and answers, which change no word."""
        rows = {r.record: r for r in self._tied.beside(record) if standing_of(r) == "attached"}
        for entry, row in rows.items():
            label = ", ".join(row.labels).capitalize() or "Note"
            byline = [said(label, "bold"), said(f" · {self._scope.source(entry)}")]
            yield Group([Paragraph(byline, "caption"), *self.entry(entry), *decided(row)], "note")

    def _rulings(self, record: Record) -> Iterator[Block]:
        for ruling in self._scope.rulings_on(record.id):
            byline = [
                said(ruling.label, "bold"),
                said(f" · {ruling.by}, {spoken_date(ruling.when)}"),
            ]
            lines = filter(str.strip, ruling.text.splitlines())
            words = (Paragraph([said(line, "italic")]) for line in lines)
            yield Group([Paragraph(byline, "caption"), *words], "note")


def see_page(anchor: str) -> list[Run]:
    return [Run("page\N{NO-BREAK SPACE}", link=anchor), Run("", link=anchor, is_page=True)]


def decided(row: Erratum) -> list[Block]:
    return [Paragraph([said(decision(row))], "remark")] if row.settled else []


def _changed_paragraphs(blocks: Sequence[Block], has_name: bool) -> Iterator[Block]:
    """Each run of unchanged paragraphs becomes one remark, unless it has the rule's name."""

    def is_kept(block: Block) -> bool:
        is_named = has_name and block is blocks[0]
        return not isinstance(block, Paragraph) or block.changed or is_named or bool(block.anchors)

    for kept, run in groupby(blocks, is_kept):
        yield from run if kept else [Paragraph([said("[Unchanged text is left out.]")], "remark")]


def _cut_off() -> Block:
    return Paragraph([said("This entry is cut off in the source.", "italic")], "remark")


def _has_heading(record: Record) -> bool:
    """Whether its name is set as a heading. A bare number runs in to the text instead."""
    return record.kind == "section" or (record.kind == "rule" and bool(record.title))


def _name(texts: Texts, marking: Marking, view: View | ErrataView) -> list[Run]:
    before, after = texts.around_number(view)
    number = [said(before), *marking.runs(texts.number.shown(view)), said(after)]
    number, title = [run for run in number if run.text], marking.runs(texts.title.shown(view))
    return [*number, *[said(" ")] * bool(number and title), *title]


def _run_in(name: list[Run], lines: Sequence[Paragraph]) -> list[Block]:
    if not name:
        return list(lines)
    name = looking(name, "bold")
    if not lines or lines[0].role == "item":
        return [Paragraph(name, "caption" if lines else "text", changed=is_changed(name)), *lines]
    runs = [*name, said(" "), *lines[0].runs]
    return [replace(lines[0], runs=runs, changed=is_changed(runs)), *lines[1:]]


def _row_of_pictures(blocks: Sequence[Block]) -> Group | None:
    """Two figures with no words, such as counters, as one."""
    match blocks:
        case [Group([Pictures() as first], "figure"), Group([Pictures() as second], "figure")]:
            both = [*first.pictures, *second.pictures]
            if all(picture.is_small for picture in both):
                return Group([Pictures(both, anchors=first.anchors + second.anchors)], "figure")
    return None
