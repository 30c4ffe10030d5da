"""An editor's decisions on a sheet's entries."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rulebinder.decisions.schema import ErratumDecision
from rulebinder.errata.entries import Entry
from rulebinder.errata.locate.by_quotation import find_quoted
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.splices import Plan, Splice, TextRange, removal, replacement
from rulebinder.errata.locate.targets import Target, TargetFinder
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.model.document import Document
from rulebinder.model.draft import Slot
from rulebinder.model.finding import Finding


@dataclass(slots=True)
class TargetDecisions:
    """A target, with the decisions on it that still count."""

    target: Target
    decisions: list[ErratumDecision] = field(default_factory=list)

    @property
    def last(self) -> ErratumDecision | None:
        return self.decisions[-1] if self.decisions else None

    @property
    def edits(self) -> list[ErratumDecision]:
        return [each for each in self.decisions if spells_out(each)]

    def take(self, decision: ErratumDecision) -> None:
        """Adds a decision. Those with `old` or `new` add up; any other replaces earlier ones."""
        self.decisions = [*(self.edits if spells_out(decision) else []), decision]
        self.target = replace(self.target, about=decision.about or self.target.about)


def spells_out(decision: ErratumDecision) -> bool:
    return decision.verdict == "apply" and (decision.old, decision.new) != (None, None)


class SheetDecisions:
    """The decisions that still match their entries. The others become findings."""

    def __init__(
        self, sheet: Document, entries: Sequence[Entry], decisions: Sequence[ErratumDecision]
    ) -> None:
        self.sheet = sheet
        self.records = {entry.record.id: entry.record for entry in entries}
        self.by_entry: dict[str, list[ErratumDecision]] = defaultdict(list)
        for decision in decisions:
            record = self.records.get(decision.record)
            if record is None:
                self.report_stale(decision, "The sheet has no such entry.")
                continue
            head = f"{record.number or ''} {record.title or ''}"
            quote = " ".join(decision.quote.split())
            if any(quote in " ".join(f"{head} {t}".split()) for t in (record.text, record.printed)):
                self.by_entry[record.id].append(decision)
            else:
                self.report_stale(decision, f"The entry no longer reads “{decision.quote}”.")

    def on(self, entry: Entry, finder: TargetFinder) -> list[TargetDecisions]:
        """The entry's targets, each with its decisions.

        A decision that names another target replaces an entry's only one, or adds to several.
        """
        rulings = [TargetDecisions(target) for target in finder.targets(entry)]
        for decision in self.by_entry.get(entry.record.id, []):
            if decision.target is None:
                for ruling in rulings:
                    ruling.take(decision)
            elif found := finder.by_id(decision.target):
                ruling = _ruling_for(decision.target, rulings)
                if ruling.target.record is not found[1]:
                    name = ruling.target.name or found[1].number or found[1].title
                    ruling.target = Target(name, *found, about=ruling.target.about)
                    ruling.decisions = []
                ruling.take(decision)
            else:
                self.report_stale(decision, f"No work in reach has a record {decision.target}.")
        return rulings

    def report_stale(self, decision: ErratumDecision, cause: str) -> None:
        finding = Finding(
            code="stale-decision",
            record=decision.record if decision.record in self.records else None,
            message=f"The decision on the erratum {decision.record} does not match. {cause}",
            remedy="Correct it in fixes.toml, or remove it.",
            line=decision.line or None,
        )
        self.sheet.findings.append(finding)


def _ruling_for(target: str, rulings: list[TargetDecisions]) -> TargetDecisions:
    same = [each for each in rulings if each.target.record and each.target.record.id == target]
    is_free = len(rulings) == 1 and not (
        rulings[0].last and (rulings[0].last.target or rulings[0].edits)
    )
    lost = [each for each in rulings if not each.target.record]
    if not (same or is_free or lost):
        rulings.append(TargetDecisions(Target(None)))
    return (same or lost or rulings[-1:])[0]


def place_edits(decisions: Sequence[ErratumDecision], scope: Scope) -> Plan:
    """The plan of an editor's edits. A later one replaces an earlier one of the same words."""
    splices: list[Splice] = []
    for decision in decisions:
        try:
            new = [each.narrowed() for each in _place(decision, scope).splices]
        except UnplacedError as error:
            return Plan(splices, error.reason)
        splices = [s for s in splices if not any(_collide(s.place, n.place) for n in new)] + new
    return Plan(splices)


def _collide(ours: TextRange, theirs: TextRange) -> bool:
    return ours.overlaps(theirs) or ours == theirs


def _place(decision: ErratumDecision, scope: Scope) -> Plan:
    rings, old, new = scope.rings(), (decision.old or "").strip(), (decision.new or "").strip()
    if decision.row is not None and decision.column is not None:
        grid = scope.record.table.grid if scope.record.table else []
        if decision.row >= len(grid) or decision.column >= len(grid[decision.row]):
            raise UnplacedError(Reason.WORDS_MISSING)
        rings = [
            [TextRange.of(scope.record, Slot("table", decision.row, decision.column), scope.view)]
        ]
    elif decision.occurrence:
        rings = [[*rings[-1], *rings[0]], *rings[1:-1]]
    if not old:
        return Plan([Splice(rings[0][-1], new)] if rings[0][-1].text != new else [])
    places = find_quoted(old, rings, every=bool(decision.occurrence))
    if not places and (fixed := scope.book.respelt(old, scope.family)) != old:
        places, new = find_quoted(fixed, rings), scope.book.respelt(new, scope.family)
    if not places and new and find_quoted(new, rings):
        return Plan()
    nth, count = map(int, re.findall(r"\d+", decision.occurrence or "1 of 1"))
    if len(places) != count:
        raise UnplacedError(Reason.PLACE_UNCLEAR if places else Reason.WORDS_MISSING)
    place = places[nth - 1]
    if not new:
        return removal(place)
    return (
        Plan([Splice(place, new)] if place.text != new else [])
        if place.text[:1] == old[:1]
        else replacement(place, new)
    )
