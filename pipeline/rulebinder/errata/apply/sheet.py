"""Settles each entry of one sheet."""

from collections.abc import Sequence
from dataclasses import replace

from rulebinder.decisions.schema import ErratumDecision
from rulebinder.errata.apply import new_rules
from rulebinder.errata.apply.conflicts import Conflicts
from rulebinder.errata.apply.decisions import SheetDecisions, TargetDecisions, place_edits
from rulebinder.errata.apply.ledger import Act
from rulebinder.errata.apply.overlaps import Placement, place_over
from rulebinder.errata.apply.rows import give_changes, give_reason, new_row
from rulebinder.errata.entries import Entry
from rulebinder.errata.judge import is_correction, judge, objection
from rulebinder.errata.locate import locate
from rulebinder.errata.locate.rewriting import is_sentence
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.splices import BODY, Plan
from rulebinder.errata.locate.targets import Target, TargetFinder, instructions_for
from rulebinder.errata.parse.instructions import Command
from rulebinder.errata.printing import carried_by
from rulebinder.errata.reasons import Reason
from rulebinder.model.erratum import WordChange
from rulebinder.text.words import forms

_EDITORS_WORD = {"hold": Reason.EDITOR_HELD, "attach": Reason.EDITOR_ATTACHED}


class SheetSettler:
    def __init__(
        self,
        entries: Sequence[Entry],
        finder: TargetFinder,
        rulings: SheetDecisions,
        rivals: Conflicts,
    ) -> None:
        self.finder, self.rulings, self.rivals, self.ledger = finder, rulings, rivals, rivals.ledger
        self.carried = carried_by([plan for entry in entries for plan in self._trials(entry)])

    def _trials(self, entry: Entry) -> list[Plan]:
        """How an entry that gives new wording fits the book as printed."""
        reading = entry.reading
        is_worded = any(c.new for c in reading.commands) or any(c.old for c in reading.claims)
        if not is_worded or reading.question or any(r.role != "harmless" for r in reading.remarks):
            return []
        return [
            _plan(entry, target, Scope(target.book, target.record, self.ledger.printed))
            for target in self.finder.targets(entry)
            if target.book and target.record and not target.reason
        ]

    def settle(self, entry: Entry) -> list[Act]:
        acts = []
        for ruling in self.rulings.on(entry, self.finder):
            acts.append(Act(entry, new_row(entry, ruling)))
            give_reason(acts[-1].row, self._settle(acts[-1], ruling))
        return acts

    def _settle(self, act: Act, ruling: TargetDecisions) -> Reason:
        target, decision = ruling.target, ruling.last
        if target.is_numbered and not ruling.edits and self._adds_rule(act.entry, target):
            return self._add_rule(act, target, decision)
        if target.book and target.record:
            return self._edit(act, ruling, Scope(target.book, target.record, self.ledger.printed))
        if decision and decision.verdict == "apply":
            self._report_stale(act, decision, "It has no rule: give a `target`.")
        return Reason.COMPONENT if target.about != "rule" else target.reason or Reason.NO_RULE_NAMED

    def _edit(self, act: Act, ruling: TargetDecisions, scope: Scope) -> Reason:
        entry, target, decision = act.entry, ruling.target, ruling.last

        def place(within: Scope) -> Plan:
            return (
                place_edits(ruling.edits, within) if ruling.edits else _plan(entry, target, within)
            )

        placed = place_over(self.ledger, scope, place, entry, prefers_now=bool(ruling.edits))
        give_changes(act.row, placed.plan.splices)
        act.proposal = placed.splices or placed.plan.splices
        if decision and decision.verdict != "apply":
            return _EDITORS_WORD[decision.verdict]
        if not ruling.edits and (undone := self.rivals.withdrawn_by(entry, scope)):
            doubt = None if decision else objection(entry, scope)
            return doubt or self.rivals.withdraw(act, undone, place(scope))
        if decision:
            return self._follow_editor(act, ruling, decision, placed)
        reason = judge(entry, target, scope.narrowed(entry.name or ""), placed.plan, self.carried)
        if reason is Reason.EDITED:
            return self.rivals.enter(act, placed) if placed.splices else Reason.ALREADY_READS
        if reason is Reason.RULE_STANDS and self.rivals.dispute_printed(act, scope):
            return Reason.CONFLICT
        if reason.status == "held" and reason is not Reason.OPTIONAL:
            self.rivals.dispute(act, placed, scope)
        return reason

    def _follow_editor(
        self, act: Act, ruling: TargetDecisions, decision: ErratumDecision, placed: Placement
    ) -> Reason:
        """Applies an editor's decision despite any doubt, if there is an edit to make."""
        plan = placed.plan
        if plan.doubt and (ruling.edits or not plan.splices):
            return self._report_stale(act, decision, plan.doubt.sentence)
        if not (ruling.edits or instructions_for(act.entry, ruling.target)):
            return self._report_stale(act, decision, "It has no edit: give `old` and `new`.")
        if plan.doubt and not placed.splices:
            return self._report_stale(act, decision, plan.doubt.sentence)
        return self.rivals.enter(act, placed) if placed.splices else Reason.ALREADY_READS

    def _report_stale(self, act: Act, decision: ErratumDecision, cause: str) -> Reason:
        self.rulings.report_stale(decision, f"It cannot be applied. {cause}")
        act.row.settled = None
        return Reason.STALE_DECISION

    def _adds_rule(self, entry: Entry, target: Target) -> bool:
        """Whether it says that it adds a rule, or brings wording under the next free number."""
        if target.reason is Reason.RULE_AMBIGUOUS:
            return False
        if "new" in entry.labels:
            return True
        commands = entry.reading.commands
        if target.record or not target.name or len(entry.numbers) > 1:
            return False
        adds = len(commands) == 1 and _could_be_a_rule(commands[0])
        explains = entry.labels == ["clarification"] and not commands
        position = new_rules.position_of(target.name, entry, self.finder)
        return (adds or explains) and bool(position and new_rules.is_next(target.name, position))

    def _add_rule(self, act: Act, target: Target, decision: ErratumDecision | None) -> Reason:
        entry, row, number = act.entry, act.row, target.name or ""
        row.action, rule = "new_rule", new_rules.read_new_rule(entry, number)
        ruled = _EDITORS_WORD.get(decision.verdict) if decision else None
        if target.record and not target.place and not target.reason:
            if forms(self.ledger.in_force(target.record, BODY)) == forms(rule.records[0].text):
                return Reason.ALREADY_READS
            if decision and not ruled:
                return self._report_stale(act, decision, Reason.NUMBER_TAKEN.sentence)
            return ruled or Reason.NUMBER_TAKEN
        position = new_rules.position_of(number, replace(entry, name=None), self.finder)
        if position is None:
            row.target = None
            return Reason.RULE_MISSING if self.finder.has_rulebook else Reason.NO_RULEBOOK
        scope = Scope(position.book, position.neighbour, self.ledger.printed)
        if doubt := ruled if decision else objection(entry, scope) or rule.doubt:
            row.target = position.parent or position.neighbour.id
            return doubt
        act.adds = new_rules.insert(rule, position)
        for record, wording in zip(act.adds, rule.records, strict=True):
            self.ledger.add_rule(record, wording)
            row.changes.append(WordChange(record=record.id, before="", after=wording.text))
        self.ledger.enter(act)
        row.target = act.adds[0].id
        return Reason.NEW_RULE


def _could_be_a_rule(command: Command) -> bool:
    """A few words, or what a change list says was added, belong in a rule that was not found."""
    is_whole = command.new and is_sentence(command.new.text)
    return command.is_plain_addition and bool(is_whole) and not command.is_reported


def _plan(entry: Entry, target: Target, scope: Scope) -> Plan:
    named = scope.narrowed(entry.name or "")
    return locate(instructions_for(entry, target), named, is_correction(entry))
