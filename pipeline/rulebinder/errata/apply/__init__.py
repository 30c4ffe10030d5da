"""Takes the entries in the order of their sheets, and records what comes of each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rulebinder.errata.apply import new_rules
from rulebinder.errata.apply.decisions import Ruling, Rulings, place_edits
from rulebinder.errata.apply.ledger import Act, Ledger
from rulebinder.errata.apply.order import Issue, in_order, issues_of, precedes
from rulebinder.errata.apply.overlaps import Placement, place_over, withdrawn_by
from rulebinder.errata.entries import Entry, read_entries
from rulebinder.errata.judge import is_correction, judge, objection
from rulebinder.errata.locate import locate
from rulebinder.errata.locate.rulebook import Rulebook
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.splices import BODY, Plan, Splice
from rulebinder.errata.locate.targets import Finder, Target, instructions_for
from rulebinder.errata.parse.instructions import Command, Instruction
from rulebinder.errata.reasons import Reason
from rulebinder.model.decisions import ErratumDecision
from rulebinder.model.document import Document
from rulebinder.model.erratum import Action, Erratum, Signature, WordChange
from rulebinder.model.finding import Finding
from rulebinder.model.record import Record
from rulebinder.model.ties import reachable
from rulebinder.text.words import forms, values


def apply_sheets(
    sheets: Sequence[Document],
    group: Sequence[Document],
    decisions: Mapping[str, Sequence[ErratumDecision]],
) -> None:
    books = {document.work.id: Rulebook(document) for document in group}
    ledger, issues = Ledger(), dict[Entry, Issue]()
    readers: dict[str, _SheetReader] = {}
    for sheet in sheets:
        entries, own = read_entries(sheet), sheet.work.id
        issues |= issues_of(sheet, entries)
        finder = Finder(entries, books[own], [books[d.work.id] for d in reachable(sheet, group)])
        rulings = Rulings(sheet, entries, decisions.get(own, []))
        readers[own] = _SheetReader(entries, finder, rulings, ledger, issues)
    rank = {issue: nth for nth, issue in enumerate(in_order([*dict.fromkeys(issues.values())]))}
    acts = {
        entry: readers[entry.sheet.work.id].settle(entry)
        for entry in sorted(issues, key=lambda entry: rank[issues[entry]])
    }
    ledger.write()
    records = {record.id: record for document in group for record in document.records}
    for act in (act for entry in issues for act in acts[entry]):
        act.entry.sheet.errata.append(act.row)
        if act.row.status == "held":
            act.row.proposed = ledger.with_proposal(act)
            _mark_held(act.row, records)


def _mark_held(row: Erratum, records: Mapping[str, Record]) -> None:
    """On its target, and on whatever under that it would change."""
    charts = (
        [r.id for r in records.values() if r.table and r.parent == row.target]
        if row.about == "chart"
        else []
    )
    for name in [row.target or "", *charts, *(change.record for change in row.changes)]:
        if name in records and row.record not in records[name].held_errata:
            records[name].held_errata.append(row.record)


class _SheetReader:
    def __init__(
        self,
        entries: Sequence[Entry],
        finder: Finder,
        rulings: Rulings,
        ledger: Ledger,
        issues: Mapping[Entry, Issue],
    ) -> None:
        self.finder, self.rulings, self.ledger, self.issues = finder, rulings, ledger, issues
        plans = [plan for entry in entries for plan in self._trials(entry)]
        # A book that has some of a sheet's corrections may have lost the sentences that it counts.
        self.is_carried = Plan() in plans
        self.is_unamended = not self.is_carried and any(not plan.doubt for plan in plans)

    def _trials(self, entry: Entry) -> list[Plan]:
        """How an entry that gives new wording fits the book as printed."""
        if not any(command.new for command in entry.reading.commands) or entry.reading.remarks:
            return []
        return [
            self._plan(entry, target, Scope(target.book, target.record, self.ledger.printed))
            for target in self.finder.targets(entry)
            if target.book and target.record and not target.reason
        ]

    def _plan(self, entry: Entry, target: Target, scope: Scope) -> Plan:
        return locate(
            instructions_for(entry, target), scope.narrowed(entry.name or ""), is_correction(entry)
        )

    def settle(self, entry: Entry) -> list[Act]:
        return [self._settle(entry, ruling) for ruling in self.rulings.on(entry, self.finder)]

    def _settle(self, entry: Entry, ruling: Ruling) -> Act:
        target, decision = ruling.target, ruling.last
        row = Erratum(
            record=entry.record.id,
            number=target.name,
            part=entry.part,
            labels=entry.labels,
            action=_action(entry, instructions_for(entry, target), ruling),
            target=target.record.id if target.record else None,
            about=target.about,
            cut_off=entry.cut_off,
            date=entry.sheet.work.date,
            counter=entry.counter,
            settled=decision and Signature(by=decision.by, when=decision.when, why=decision.why),
        )
        act = Act(entry, row)
        if target.is_numbered and not ruling.edits and self._adds_rule(entry, target):
            reason = self._add_rule(act, target, decision)
        elif target.book and target.record:
            reason = self._edit(act, ruling, Scope(target.book, target.record, self.ledger.printed))
        elif decision and decision.verdict == "apply":
            reason = self._stale(act, decision, "It has no rule: give a `target`.", target.reason)
        else:
            reason = (
                Reason.COMPONENT
                if target.about != "rule"
                else target.reason or Reason.NO_RULE_NAMED
            )
        _give(row, reason)
        return act

    def _edit(self, act: Act, ruling: Ruling, scope: Scope) -> Reason:
        entry, target, decision = act.entry, ruling.target, ruling.last
        if ruling.edits:
            placed = place_over(
                self.ledger, scope, lambda s: place_edits(ruling.edits, s), entry, True
            )
        else:
            placed = place_over(self.ledger, scope, lambda s: self._plan(entry, target, s), entry)
        _propose(act.row, placed.plan.splices)
        act.proposal = placed.splices or placed.plan.splices
        if decision and decision.verdict != "apply":
            return Reason.EDITOR_HELD if decision.verdict == "hold" else Reason.EDITOR_ATTACHED
        undone = None if ruling.edits else withdrawn_by(entry, self.ledger, scope, self._is_later)
        if undone:
            return self._withdraw(act, undone, scope, ruling)
        if decision:
            if placed.plan.doubt and (ruling.edits or not placed.plan.splices):
                return self._stale(act, decision, placed.plan.doubt.sentence, Reason.STALE_DECISION)
            if not (placed.plan.splices or ruling.edits or instructions_for(entry, target)):
                return self._stale(act, decision, "Give `old` and `new`.", Reason.STALE_DECISION)
            return self._enter(act, placed) if placed.splices else Reason.ALREADY_READS
        reason = judge(entry, target, scope.narrowed(entry.name or ""), placed.plan)
        if reason is Reason.EDITED and any(
            self.is_carried or (c.is_reported and not self.is_unamended)
            for c in _counted_deletions(entry)
        ):
            reason = Reason.PLACE_UNCLEAR
        if reason is Reason.EDITED:
            return self._enter(act, placed) if placed.splices else Reason.ALREADY_READS
        if reason.status == "held" and reason is not Reason.OPTIONAL:
            self._suspend_disputed(act, placed, scope)
        return reason

    def _suspend_disputed(self, act: Act, placed: Placement, scope: Scope) -> None:
        """An edit that a held entry goes back on is no longer known to be right."""
        disputed = [rival for rival, _ in placed.rivals]
        if act.entry.reading.has("report", "supersedes", "withdraws", "unknown") and not disputed:
            disputed = [
                r for r, _ in self.ledger.live(scope.family) if r.entry.sheet is not act.entry.sheet
            ]
        for rival in disputed:
            if rival.entry is not act.entry and not rival.row.settled:
                self._suspend(rival)

    def _suspend(self, act: Act) -> None:
        self.ledger.strike(act)
        act.proposal = act.splices
        _give(act.row, Reason.CONFLICT)

    def _is_later(self, entry: Entry, other: Entry) -> bool:
        ours, theirs = self.issues[entry], self.issues[other]
        says_so = entry.reading.has("supersedes", "withdraws", "report") and not precedes(
            ours, theirs
        )
        return says_so or precedes(theirs, ours)

    def _enter(self, act: Act, placed: Placement) -> Reason:
        """Only an entry that is known to be later, or an editor, overrules another."""
        rivals = list({id(rival): rival for rival, _ in placed.rivals}.values())
        unordered = [r for r in rivals if not self._is_later(act.entry, r.entry)]
        if unordered and not placed.builds_on and not act.row.settled:
            for rival in (rival for rival in unordered if not rival.row.settled):
                self._suspend(rival)
            _report_conflict(act, rivals[-1], "it is not known which is the later")
            return Reason.CONFLICT
        act.splices, act.ends = placed.splices, [splice for _, splice in placed.rivals]
        self.ledger.enter(act)
        for rival in rivals:
            if not placed.builds_on or not any(
                occurs in s.new
                for r, own in placed.rivals
                for occurs in [own.new]
                for s in placed.splices
                if r is rival and occurs
            ):
                _give(rival.row, Reason.SUPERSEDED)
        if rivals and not placed.builds_on:
            _report_conflict(act, rivals[-1], "the later is in force")
        if all(splice.place.record.id != act.row.target for splice in act.splices):
            act.row.target = act.splices[0].place.record.id
        return Reason.EDITOR_APPLIED if act.row.settled else Reason.EDITED

    def _withdraw(
        self, act: Act, undone: Sequence[tuple[Act, Splice]], scope: Scope, ruling: Ruling
    ) -> Reason:
        """Undoes the earlier edit, and makes any new one that the entry gives in its place."""
        entry = act.entry
        if not ruling.last and (reason := objection(entry, scope.record, scope)):
            return reason
        act.ends = [splice for _, splice in undone]
        plan = self._plan(entry, ruling.target, scope)
        is_new = plan.splices and (entry.reading.commands or not entry.reading.has("stands"))
        others = [
            s.place for _, s in self.ledger.live(scope.family) if all(s is not e for e in act.ends)
        ]
        is_clear = not plan.doubt and not any(
            s.place.overlaps(o) for s in plan.splices for o in others
        )
        act.splices = [splice.narrowed() for splice in plan.splices] if is_new and is_clear else []
        before = [
            Splice(s.place, self.ledger.in_force(s.place.record, s.place.slot)) for s in act.ends
        ]
        self.ledger.enter(act)
        for earlier, _ in undone:
            _give(earlier.row, Reason.WITHDRAWN)
        act.row.action = "replace_words"
        act.row.changes = [
            *(_change(splice, splice.new, splice.place.text) for splice in act.ends),
            *(_change(splice, splice.place.text, splice.new) for splice in act.splices),
        ]
        known = set(values(" ".join(f"{s.place.whole} {s.new}" for s in before)))
        has_more = entry.reading.commands or any(
            set(values(claim.text)) - known and claim.has_cue for claim in entry.reading.claims
        )
        is_open = (has_more and not is_clear) or (
            any(earlier.ends for earlier, _ in undone) and not entry.reading.has("stands")
        )
        return Reason.UNCLEAR_REMARK if is_open and not ruling.last else Reason.WITHDRAWS

    def _stale(
        self, act: Act, decision: ErratumDecision, cause: str, reason: Reason | None
    ) -> Reason:
        self.rulings.report_stale(decision, f"It cannot be applied. {cause}")
        act.row.settled = None
        return reason or Reason.NO_RULE_NAMED

    def _adds_rule(self, entry: Entry, target: Target) -> bool:
        """It says so, or it brings wording under the next free number."""
        if "new" in entry.labels:
            return True
        commands = entry.reading.commands
        if target.record or not target.name or len(entry.numbers) > 1:
            return False
        adds = len(commands) == 1 and commands[0].is_plain_addition
        explains = entry.labels == ["clarification"] and not commands
        position = new_rules.position_of(target.name, entry, self.finder)
        return (adds or explains) and bool(position and new_rules.is_next(target.name, position))

    def _add_rule(self, act: Act, target: Target, decision: ErratumDecision | None) -> Reason:
        entry, row, number = act.entry, act.row, target.name or ""
        row.action, rule = "new_rule", new_rules.read_new_rule(entry, number)
        verdict = decision.verdict if decision else None
        if target.record and not target.place and not target.reason:
            if forms(self.ledger.in_force(target.record, BODY)) == forms(rule.records[0].text):
                return Reason.ALREADY_READS
            return Reason.EDITOR_ATTACHED if verdict == "attach" else Reason.NUMBER_TAKEN
        position = new_rules.position_of(number, replace(entry, name=None), self.finder)
        if position is None:
            row.target = None
            return Reason.RULE_MISSING if self.finder.has_rulebook else Reason.NO_RULEBOOK
        scope = Scope(position.book, position.neighbour, self.ledger.printed)
        doubt = None if verdict == "apply" else objection(entry, scope.record, scope) or rule.doubt
        if doubt or verdict in ("hold", "attach"):
            row.target = position.parent or position.neighbour.id
            return Reason.EDITOR_ATTACHED if verdict == "attach" else doubt or Reason.EDITOR_HELD
        act.adds = new_rules.insert(rule, position)
        for record, wording in zip(act.adds, rule.records, strict=True):
            self.ledger.add_rule(record, wording)
            row.changes.append(WordChange(record=record.id, before="", after=wording.text))
        self.ledger.enter(act)
        row.target = act.adds[0].id
        return Reason.NEW_RULE


def _give(row: Erratum, reason: Reason) -> None:
    row.status, row.code, row.reason = reason.status, reason.code, reason.sentence
    if reason.status in ("attached", "already_applied") and reason is not Reason.WITHDRAWN:
        row.changes = []
    if reason in (Reason.CLARIFIES, Reason.RULE_STANDS):
        row.action = "note"


def _propose(row: Erratum, splices: Sequence[Splice]) -> None:
    narrow = [splice.narrowed() for splice in splices]
    row.changes = [_change(splice, splice.place.text, splice.new) for splice in narrow]
    own = [splice for splice in splices if splice.place.key == (row.target, BODY)]
    if splices and row.action == "note" and not {"optional", "alternative"} & set(row.labels):
        is_all = own and own[0].place.text == own[0].place.whole
        row.action = "replace_all" if is_all else "replace_words"


def _change(splice: Splice, before: str, after: str) -> WordChange:
    place = splice.place
    field, row, column = place.slot
    return WordChange(
        record=place.record.id,
        field=field,
        row=row,
        column=column,
        before=before.strip(),
        after=after.strip(),
    )


def _action(entry: Entry, instructions: Sequence[Instruction], ruling: Ruling) -> Action:
    if ruling.edits:
        edit = ruling.edits[0]
        return (
            "delete"
            if not edit.new
            else "replace_words"
            if edit.old or edit.row is not None
            else "replace_all"
        )
    if commands := [each for each in instructions if isinstance(each, Command)]:
        return commands[0].action
    is_contrast = any(
        not isinstance(c, Command) and c.old and (c.has_cue or c.said.startswith("should"))
        for c in instructions
    )
    return "replace_words" if is_contrast or entry.cut_off else "note"


def _counted_deletions(entry: Entry) -> list[Command]:
    deletions = (c for c in entry.reading.commands if c.verb == "delete" and not c.old)
    return [command for command in deletions if any(step.positions for step in command.place)]


def _report_conflict(act: Act, rival: Act, outcome: str) -> None:
    finding = Finding(
        code="errata-conflict",
        record=act.row.record,
        message=f"It changes words of {act.row.target} that {rival.row.record} changes; {outcome}.",
        remedy="Give each sheet its `date` in work.toml, or settle the entries in fixes.toml.",
    )
    act.entry.sheet.findings.append(finding)
