"""One text of a record in each of the three views, with its references, fixes and doubts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulebinder.export.alignment import Alignment, Edit
from rulebinder.export.urls import UP, doubt_anchor, fix_url
from rulebinder.model.draft import Slot
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.ids import work_of
from rulebinder.model.link import Link, LinkField
from rulebinder.model.record import Record, Style
from rulebinder.model.stored import TextField
from rulebinder.publish.markup import Mark
from rulebinder.publish.shelf import Shelf

View = Literal["in-force", "changes", "printed"]

_STYLE_TAGS = {"bold": "b", "italic": "i", "struck": "s"}
_AMENDED: dict[TextField, LinkField] = {
    "title": "amended_title",
    "text": "amended",
    "table": "amended_table",
}
_UNRESOLVED = {
    "outside": "This leads into a book that the archive lacks.",
    "ambiguous": "This may mean more than one rule.",
    "dangling": "The book has nothing with this number.",
}
_DRIFT = 40  # how far a transcriber's own fixes may have moved a word from its read offset


class Shown(NamedTuple):
    text: str
    marks: list[Mark]


@dataclass(slots=True)
class Layers:
    """`notes` are ranges of `printed`; `marks` of `text`; `amended_links` of `amended`."""

    printed: str
    text: str
    amended: str
    fixed: Alignment = field(default_factory=Alignment)
    notes: list[Mark] = field(default_factory=list)
    links: list[Mark] = field(default_factory=list)
    styles: list[Mark] = field(default_factory=list)
    amended_links: list[Mark] = field(default_factory=list)

    def shown(self, view: View) -> Shown:
        if view == "printed":
            back = self.fixed.reversed()
            marks = [mark.moved(back) for mark in (*self.links, *self.styles)]
            return Shown(self.printed, [*marks, *self.notes])
        return self._in_force() if view == "in-force" else self._changes()

    def _in_force(self) -> Shown:
        notes = [mark.moved(self.fixed) for mark in self.notes]
        if self.amended == self.text:
            return Shown(self.text, [*self.links, *self.styles, *notes])
        amending = Alignment.between(self.text, self.amended)
        kept = (m for m in (*self.styles, *notes) if not amending.touches(m.start, m.end))
        return Shown(self.amended, [*self.amended_links, *(m.moved(amending) for m in kept)])

    def _changes(self) -> Shown:
        """The text in force, with what it replaced put back before each change."""
        unamended = self.amended == self.text
        changes = self.fixed if unamended else Alignment.between(self.printed, self.amended)
        pieces, marks, restored = [], [], []
        done = shift = 0
        for start, end, new_start, new_end in changes.edits:
            pieces += [self.amended[done:new_start], self.printed[start:end]]
            at, length = new_start + shift, end - start
            if length:
                marks.append(Mark(at, at + length, "del"))
                restored.append(Edit(new_start, new_start, at, at + length))
            if new_end > new_start:
                marks.append(Mark(at + length, at + length + new_end - new_start, "ins"))
            done, shift = new_start, shift + length
        widening = Alignment(tuple(restored))
        marks += (mark.moved(widening) for mark in self._in_force().marks)
        return Shown("".join(pieces) + self.amended[done:], marks)


class RecordLayers:
    """Sorts what is known about a record by the text that it belongs to."""

    def __init__(self, record: Record, shelf: Shelf, href: Callable[[str], str]) -> None:
        self._record, self._href = record, href
        self._fixes: dict[Slot, list[Fix]] = defaultdict(list)
        self._doubts: dict[Slot, list[Doubt]] = defaultdict(list)
        self._links: dict[tuple[str, int | None, int | None], list[Link]] = defaultdict(list)
        for fix in shelf.fixes[record.id]:
            self._fixes[Slot(fix.field, fix.row, fix.column)].append(fix)
        for doubt in shelf.doubts[record.id]:
            self._doubts[Slot(doubt.field, doubt.row, doubt.column)].append(doubt)
        for link in shelf.links[record.id]:
            self._links[link.field, link.row, link.column].append(link)

    def of(
        self,
        slot: Slot,
        printed: str | None,
        text: str,
        amended: str | None,
        row: int | None = None,
    ) -> Layers:
        """None stands for a layer that equals `text`. `row` is a cell's in the amended table."""
        printed = text if printed is None else printed
        fixes = self._fixes[slot]
        styles = self._record.styles if slot.field == "text" else []
        amended_links = self._links[_AMENDED.get(slot.field, ""), row, slot.column]
        return Layers(
            printed=printed,
            text=text,
            amended=text if amended is None else amended,
            fixed=Alignment.of_fixes(fix for fix in fixes if not fix.changes_reading),
            notes=[*_fix_marks(printed, fixes), *map(_doubt_mark, self._doubts[slot])],
            links=[self._link_mark(link) for link in self._links[slot]],
            styles=[_style_mark(style) for style in styles],
            amended_links=[self._link_mark(link) for link in amended_links],
        )

    def _link_mark(self, link: Link) -> Mark:
        if link.target:
            return Mark(
                link.start, link.end, "a", {"class": "rb-ref", "href": self._href(link.target)}
            )
        attributes = {"class": f"rb-unresolved rb-{link.status}"}
        attributes["title"] = _UNRESOLVED.get(link.status, "")
        if link.candidates:
            attributes["data-candidates"] = " ".join(map(self._href, link.candidates))
        if link.status == "outside" and link.candidates:
            attributes["title"] += " It has errata on that rule."
            attributes["href"] = self._href(link.candidates[0])
        return Mark(link.start, link.end, "a" if "href" in attributes else "span", attributes)


def _style_mark(style: Style) -> Mark:
    if style.colour:
        attributes = {"class": f"rb-ink rb-{style.colour}", "title": f"Printed in {style.colour}"}
        return Mark(style.start, style.end, "span", attributes)
    return Mark(style.start, style.end, _STYLE_TAGS[style.style])


def _doubt_mark(doubt: Doubt) -> Mark:
    title = "This word may be misread."
    if doubt.rival:
        title += f" It was also read as “{doubt.rival}”."
    end = doubt.start + len(doubt.word)
    entry = f"{work_of(doubt.record)}/{doubt_anchor(doubt)}"
    attributes = {"class": "rb-doubt", "title": title, "data-fix": entry}
    return Mark(doubt.start, end, "span", attributes)


def _fix_marks(printed: str, fixes: Sequence[Fix]) -> Iterator[Mark]:
    reading = Alignment.of_fixes(fix for fix in fixes if fix.changes_reading)
    for fix in fixes:
        if fix.status == "rejected":
            continue
        start, end = fix.start, fix.end
        if fix.changes_reading:
            words = fix.after if fix.status == "applied" else fix.before
            start = _nearest(printed, words, reading.span(start, end)[0])
            end = start + len(words)
        work = work_of(fix.record)
        kind = "proposed" if fix.status == "proposed" else fix.kind
        attributes = {"class": f"rb-fix rb-{kind}", "data-fix": f"{work}/{fix.id}"}
        if kind == "normalisation":  # a book has thousands: as links they would swamp a keyboard
            yield Mark(start, end, "span", attributes)
            continue
        attributes["href"] = UP + fix_url(work, fix.id)
        if start == end:
            attributes["aria-label"] = "A gap" if kind == "gap" else "A fix"
        yield Mark(start, end, "a", attributes)


def _nearest(text: str, words: str, expected: int) -> int:
    if text.startswith(words, expected):
        return expected
    around = range(max(expected - _DRIFT, 0), expected + _DRIFT)
    found = (start for start in around if text.startswith(words, start))
    return min(found, key=lambda start: abs(start - expected), default=expected)
