"""One work as its pages need it: the facts that the templates ask for."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from rulebinder.export.cautions import lapsed_entries
from rulebinder.export.display.arrangement import ArrangedRecord
from rulebinder.export.display.player_words import COMPONENTS
from rulebinder.export.display.tied_works import grouped
from rulebinder.export.doubts import shortfalls
from rulebinder.export.figures import printed_size
from rulebinder.model.document import Document
from rulebinder.model.editions import explains_editions
from rulebinder.model.erratum import Counter as CounterCorrection
from rulebinder.model.erratum import Erratum
from rulebinder.model.ids import slug, work_of
from rulebinder.model.record import Record
from rulebinder.model.tally import Tally, tally
from rulebinder.publish.downloads import Download
from rulebinder.publish.templating import natural_key
from rulebinder.publish.views import paragraph_map
from rulebinder.publish.views.game import GameView
from rulebinder.publish.views.sources import Evidence

_NUMBERED = ("section", "rule", "paragraph")
_PIXELS_A_POINT = 1.8  # enlarges a figure as much as the type is enlarged
_FEWEST_INDEXED = 8  # a shorter errata sheet is its own index
_FEWEST_OUTLINED = 12  # headings; with fewer, the outline goes a level deeper
_MOST_BACKLINKS = 12  # a longer list is folded, or it would bury the rule
_OUTLINE_LEVELS = 3  # as many as fit the sidebar


class Indexed(NamedTuple):
    """Entries on one rule that follow one another."""

    rule: str
    first: str
    entries: int


class WorkView:
    def __init__(
        self, document: Document, game: GameView, evidence: Evidence, downloads: list[Download]
    ) -> None:
        self.downloads = downloads
        self.document, self.work, self.game, self.evidence = document, document.work, game, evidence
        self.tied, self.parts = game.tied, game.parts[document.work.id]
        self.furniture = [ArrangedRecord(r, 0) for r in document.records if r.kind == "furniture"]
        self._first = next((r for r in document.records if r.kind != "furniture"), None)
        self.paragraphs = [r for r in document.records if r.kind == "paragraph" and r.number]
        self.lapsed = lapsed_entries(document)
        self.shortfalls = list(shortfalls(document))
        self.kinds: Counter[str] = Counter(record.kind for record in document.records)

    @cached_property
    def ways(self) -> dict[str, list[str]]:
        return paragraph_map.leads(
            [each for each in self.paragraphs if not each.replaced_by], self.tied
        )

    @cached_property
    def tabs(self) -> dict[str, str]:
        """The work's pages, by file name."""
        tabs = {"index.html": "Read"}
        if self.paragraphs:
            tabs["lookup.html"] = "Look up"
        if any(self.ways.values()):
            tabs["map.html"] = "Map"
        pairs = self.game.editions.leading_to(self.work)
        for page, pair in pairs.items():
            since = f" since {self.game.editions.lineage.name(pair.old.work)}"
            tabs[page] = "What changed" + since * (len(pairs) > 1)
        tabs["provenance.html"] = "Provenance"
        if self.evidence.pictures or self.evidence.texts:
            tabs["source.html"] = "Source"
        return tabs

    @cached_property
    def errata_beside(self) -> list[Erratum]:
        return [each for record in self.document.records for each in self.tied.beside(record)]

    @cached_property
    def errata_received(self) -> Tally:
        return tally(self.errata_beside)

    @cached_property
    def errata_given(self) -> Tally:
        return tally(self.document.errata)

    @cached_property
    def lacks_rulebook(self) -> bool:
        return not any(each.target and each.action != "new_rule" for each in self.document.errata)

    def held_on(self, record: Record) -> list[Erratum]:
        """A row for each held entry on a record, but those of a sheet that is not published."""
        entries = (self.tied.errata_of[name] for name in dict.fromkeys(record.held_errata))
        return [min(own, key=lambda row: row.target != record.id) for own in entries if own]

    @property
    def ties(self) -> dict[str, list[Document]]:
        work = self.work
        others = [d for d in self.tied.documents.values() if d is not self.document]
        sheets = {work_of(each.record) for each in self.errata_beside}
        naming = {d.work.id for d in others if work.id in d.work.amends}
        lists = {d.work.id for d in others if explains_editions(d.work, [work])}
        is_list = explains_editions(work, (d.work for d in others))
        return {
            "Describes" if is_list else "Amends": [d for d in others if d.work.id in work.amends],
            "Amended by": [d for d in others if d.work.id in (sheets | naming) - lists],
            "Change list": [d for d in others if d.work.id in lists],
            "Supersedes": [d for d in others if d.work.id in work.supersedes],
            "Goes with": self.companions,
        }

    @cached_property
    def companions(self) -> list[Document]:
        """The other booklets from its box. Either of two may name the other."""
        work = self.work
        others = (d for d in self.tied.documents.values() if d is not self.document)
        return [d for d in others if d.work.id in work.companions or work.id in d.work.companions]

    @property
    def digits_tell_paragraphs_apart(self) -> bool:
        """Whether a phone's number pad can reach every paragraph in the box."""
        records = (r for document in (self.document, *self.companions) for r in document.records)
        numbers = {r.number for r in records if r.kind == "paragraph" and r.number}
        return len({re.sub(r"\D", "", number).lstrip("0") for number in numbers}) == len(numbers)

    def sheet_name(self, erratum: Erratum) -> str:
        return self.tied.sheet_name(erratum.record, self.work.id)

    def counter(self, record: Record) -> CounterCorrection | None:
        return next((each.counter for each in self.tied.errata_of[record.id]), None)

    def classes(self, record: Record) -> str:
        states = {
            "amended": bool(record.history),
            "superseded": bool(record.replaced_by) or record.id in self.lapsed,
            "in-doubt": bool(record.held_errata) or record.unchecked,
            "half-title": self.repeats_title(record),
            "cut-off": any(each.cut_off for each in self.tied.errata_of[record.id]),
        }
        names = ["record", f"is-{record.kind}", *(name for name in states if states[name])]
        return " ".join(f"rb-{name}" for name in names)

    def repeats_title(self, record: Record) -> bool:
        """Whether a record is the book's own title, which the masthead has just given."""
        if record is not self._first or record.number or not record.title:
            return False
        own, title = (f"-{slug(text, 500)}-" for text in (record.title, self.work.title))
        return own in title or title in own

    def card_children(self, record: Record) -> tuple[list[Record], list[Record]]:
        """The children that a record cannot be read without, and those that are only listed."""
        children = [each for each in self.tied.children[record.id] if each.kind != "furniture"]
        listed = [each for each in children if each.kind in (*_NUMBERED, "erratum")]
        if record.kind == "paragraph":
            listed = [each for each in listed if each.kind == "paragraph"]
        left_out = {each.id for each in listed}
        return [each for each in children if each.id not in left_out], listed

    def citers(self, record: Record) -> list[tuple[str, list[str]]]:
        """What refers to a record, by the title of its work. This work is first, and has none."""
        works = grouped(record.cited_by, work_of)
        own = works.pop(self.work.id, None)
        known = self.tied.documents
        others = [(known[w].work.title or w if w in known else w, ids) for w, ids in works.items()]
        return [("", own), *others] if own else others

    @staticmethod
    def is_much_cited(record: Record) -> bool:
        return len(record.cited_by) > _MOST_BACKLINKS

    def in_source(self, record: Record) -> bool:
        return any(map(self.evidence.shows, record.places))

    @staticmethod
    def figure_name(record: Record) -> str:
        return f"figures/{PurePosixPath(record.image or '').name}"

    def figure_style(self, record: Record) -> str:
        """Its size on the page, which also holds its room until the picture loads."""
        width, height = printed_size(record, self.document)
        if not height:
            return ""
        return f"width:{width * _PIXELS_A_POINT:.0f}px;aspect-ratio:auto {width / height:.3f}"

    def outline(self, parent: str = "") -> list[Record]:
        """The headings and numbered records under one record, or at the top."""
        children = (r for r in self.tied.children[parent] if work_of(r.id) == self.work.id)
        listed = [r for r in children if _is_in_outline(r)]
        if listed and self.repeats_title(listed[0]):
            return [*self.outline(listed[0].id), *listed[1:]]
        if not parent and len(listed) == 1 and len(self.outline(listed[0].id)) > 1:
            return self.outline(listed[0].id)
        return listed

    @cached_property
    def outline_depth(self) -> int:
        """Three levels, or more where a cover's headings enclose the book and use them up."""
        level, depth, listed = self.outline(), 1, 0
        while level and (depth < _OUTLINE_LEVELS or listed + len(level) < _FEWEST_OUTLINED):
            listed, depth = listed + len(level), depth + 1
            below = (child for record in level for child in self.outline(record.id))
            level = [record for record in below if depth < _OUTLINE_LEVELS or record.title]
        return depth

    def errata_index(self) -> dict[str, list[Indexed]]:
        """For a sheet: each part with its rules, in the rulebook's order; then the components."""
        errata = self.document.errata
        on_rules = [e for e in errata if e.number not in (None, e.part) and not _component(e)]
        on_components = grouped(errata, _component)
        named = len(on_rules) + sum(len(on_components[heading]) for heading in COMPONENTS.values())
        if named < max(_FEWEST_INDEXED, self.kinds["rule"] + self.kinds["paragraph"]):
            return {}
        parts = grouped(on_rules, lambda each: each.part)
        if 2 * len(parts) > len(on_rules):  # the headings are topics, not parts of a rulebook
            parts = grouped(on_rules, lambda _: "")
        for heading in COMPONENTS.values():
            parts[heading] += on_components[heading]
        return {part: self._indexed(rows) for part, rows in parts.items() if rows}

    def _indexed(self, errata: list[Erratum]) -> list[Indexed]:
        def name(erratum: Erratum) -> str:
            unit = erratum.counter and erratum.counter.unit
            return unit or erratum.number or self.tied.label(erratum.record)

        runs = ((rule, list(run)) for rule, run in groupby(errata, name))
        rules = (Indexed(rule, run[0].record, len(run)) for rule, run in runs)
        return sorted(rules, key=lambda each: natural_key(each.rule))

    def runs(self, entries: list[ArrangedRecord]) -> Iterator[tuple[bool, list[ArrangedRecord]]]:
        """The entries in runs; true for a run of counter corrections, which is set as a table."""

        def corrects_counter(entry: ArrangedRecord) -> bool:
            is_plain = not (entry.inserts or entry.closing or entry.record.table)
            return is_plain and bool(self.counter(entry.record))

        return ((is_table, list(run)) for is_table, run in groupby(entries, corrects_counter))


def _component(erratum: Erratum) -> str | None:
    """The heading for what an entry corrects, unless that is a rule."""
    return COMPONENTS.get("counter" if erratum.counter else erratum.about)


def _is_in_outline(record: Record) -> bool:
    if record.replaced_by:
        return False
    if record.kind in _NUMBERED:
        return bool(record.title or record.number)
    return record.kind in ("table", "erratum") and bool(record.title)
