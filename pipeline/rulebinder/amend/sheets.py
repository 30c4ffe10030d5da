"""Settles each entry of one sheet: applied, held, or only attached."""

from collections.abc import Sequence
from dataclasses import replace

from rulebinder.amend.books import digits
from rulebinder.amend.cell_edits import place_cell
from rulebinder.amend.changes import BODY, Change, Splice, spliced
from rulebinder.amend.citations import citations
from rulebinder.amend.edits import Edit
from rulebinder.amend.entries import Entry
from rulebinder.amend.ledger import Ledger
from rulebinder.amend.new_rules import insert, is_next, position_of, read_new_rule
from rulebinder.amend.objections import Objections, struck_doubt, vouches
from rulebinder.amend.passages import UnplacedError
from rulebinder.amend.planning import plan, restatement
from rulebinder.amend.targets import Aim, Finder, Target, numbers_of
from rulebinder.amend.verdicts import Verdicts
from rulebinder.amend.vocabulary import terms
from rulebinder.amend.words import words
from rulebinder.errata.split.phrases import pattern
from rulebinder.model.decisions import ErratumDecision
from rulebinder.model.document import Document
from rulebinder.model.erratum import Erratum
from rulebinder.model.finding import Finding

_SETTLE = "Settle it with an [[erratum]] decision in fixes.toml."


class Sheet:
    def __init__(
        self,
        document: Document,
        entries: Sequence[Entry],
        finder: Finder,
        ledger: Ledger,
        verdicts: Verdicts,
    ) -> None:
        self.document, self.finder, self.ledger, self.verdicts = document, finder, ledger, verdicts
        self.wary = False
        self.entries, self.objections = entries, Objections(document, entries)

    def settle(self) -> None:
        self.wary = any(map(self._is_carried, self.entries))
        self.document.errata = []
        for entry in self.entries:
            for aim, decision in self.verdicts.aims(entry, self.finder):
                self.document.errata.append(self._settle(entry, aim, decision))

    def _is_carried(self, entry: Entry) -> bool:
        """Whether the book as printed has this correction, and so may have the sheet's others."""
        return (
            bool(entry.edits)
            and not vouches(entry)
            and any(
                aim.target and not aim.target.record.history and plan(edits, aim.target) == Change()
                for aim in self.finder.aims(entry)
                if (edits := _edits_for(entry, aim))
            )
        )

    def _settle(self, entry: Entry, aim: Aim, decision: ErratumDecision | None) -> Erratum:
        edits = _spelt_out(decision) or _edits_for(entry, aim)
        row = Erratum(
            record=entry.record.id,
            number=aim.number,
            part=entry.part,
            labels=entry.labels,
            action=edits[0].action if edits else "note",
            target=aim.target.record.id if aim.target else None,
            cut_off=entry.cut_off,
            reason=aim.missing,
            date=self.document.work.date,
            counter=entry.counter,
        )
        adds_rule = entry.adds_rule or self._fills_gap(entry, aim)
        if adds_rule and aim.is_numbered and not aim.is_cited and not _spelt_out(decision):
            self._add_rule(row, entry, aim, decision)
        elif aim.target is None:
            if aim.is_numbered and self.finder.has_rulebook and not aim.is_cited:
                remedy = "Check the number, or name the target in fixes.toml."
                self._report("erratum-target-missing", entry, aim.missing, remedy)
        elif decision and decision.verdict == "attach":
            row.status, row.reason = "attached", _credit(decision)
        elif not decision and (earlier := self._taken_back(entry, aim.target)):
            row.status, row.reason = "held", f"It takes back {earlier}, which is still applied."
            self._report("errata-conflict", entry, row.reason, f"Hold the earlier entry. {_SETTLE}")
        elif edits and not decision and _is_for_another_text(entry, edits, aim.target):
            row.status, row.reason = "attached", "It says that the rule itself is correct."
        elif edits:
            self._edit(row, entry, edits, aim.target, decision)
        elif "correction" in entry.labels and not (decision or aim.is_cited or vouches(entry)):
            row.status, row.reason = "held", "It corrects the rule, but does not say which words."
        else:
            row.status, row.reason = "attached", "It asks for no change of wording."
            if decision and decision.verdict == "apply":
                self.verdicts.report_stale(decision, "It has no edit: give `old` and `new`.")
        return row

    def _taken_back(self, entry: Entry, target: Target) -> str | None:
        """The applied entry that this one withdraws. Only a person can tell how much of it."""
        authors = self.ledger.authors(target.record)
        return authors[-1].record.id if authors and terms("takes_back").search(entry.body) else None

    def _fills_gap(self, entry: Entry, aim: Aim) -> bool:
        """An "addition" under the next free number is a new rule."""
        if aim.target or not aim.number or len(numbers_of(entry)) != 1 or len(entry.edits) != 1:
            return False
        edit = entry.edits[0]
        if (
            edit.verb != "insert"
            or edit.place
            or edit.old
            or edit.side
            or edit.as_unit
            or edit.doubt
        ):
            return False
        try:
            return is_next(aim.number, position_of(aim.number, entry, self.finder))
        except UnplacedError:
            return False

    def _edit(
        self,
        row: Erratum,
        entry: Entry,
        edits: Sequence[Edit],
        target: Target,
        decision: ErratumDecision | None,
    ) -> None:
        edits = [edit for edit in edits if not self.ledger.repeats(edit, target)]
        change = plan(edits, target, self.wary and not decision)
        if change == Change() and not (entry.cut_off and not decision):
            row.status, row.reason = "already_applied", "The rule already reads so."
            return
        if decision and decision.verdict == "apply":
            doubt = None if change.splices else change.doubt
            if doubt:
                self.verdicts.report_stale(decision, f"It cannot be applied. {doubt}")
        else:
            doubt = _credit(decision) if decision else self.objections.to(entry, edits, target)
            doubt = doubt or change.doubt or struck_doubt(change.splices)
            doubt = self._conflict(entry, edits, target, change, doubt) or doubt
        if doubt:
            row.status, row.reason = "held", doubt
            own = [s for s in change.splices if s.record is target.record and s.slot == BODY]
            row.proposed = spliced(target.record.in_force, own) if own else None
            return
        row.status = "applied"
        row.reason = _credit(decision) if decision else _describe(change.splices)
        if all(splice.record is not target.record for splice in change.splices):
            row.target = change.splices[0].record.id
        self.ledger.apply(change.splices, entry)
        self.ledger.remember(edits, target)

    def _conflict(
        self, entry: Entry, edits: Sequence[Edit], target: Target, change: Change, doubt: str | None
    ) -> str | None:
        """Reports a clash with an earlier entry. Only a later sheet overrules an earlier one."""
        rivals = [] if doubt else self.ledger.overwritten(change.splices)
        rivals = [rival for rival in rivals if not (rival.adds_rule or rival is entry)]
        authors = self.ledger.authors(target.record)
        if change.doubt and not change.splices and authors:
            printed = replace(target, record=target.record.model_copy(update=_AS_PRINTED))
            rivals = authors[-1:] if plan(edits, printed).splices else []
        if not rivals:
            return None
        date, earlier = self.document.work.date, rivals[-1].sheet.work.date
        overrules = bool(change.splices and date and earlier and not date.startswith(earlier))
        clash = f"It changes words of {target.record.id} that {rivals[-1].record.id} changed"
        message = f"{clash}; the later sheet is in force." if overrules else f"{clash}."
        self._report("errata-conflict", entry, message, f"Check the sheets' dates. {_SETTLE}")
        return None if overrules else message

    def _add_rule(
        self, row: Erratum, entry: Entry, aim: Aim, decision: ErratumDecision | None
    ) -> None:
        row.action, number = "new_rule", aim.number or ""
        rule = read_new_rule(entry, number)
        if aim.target and not aim.target.place and not aim.target.doubt:
            same = words(aim.target.record.in_force) == words(rule.records[0].text)
            row.status = "already_applied" if same else "held"
            row.reason = f"The rulebook has {'this' if same else 'another'} rule {number} already."
            return
        row.target = None
        if not self.finder.has_rulebook:
            return
        try:
            position = position_of(number, replace(entry, name=None), self.finder)
        except UnplacedError as error:
            row.reason = str(error)
            return
        beside = Target(position.book, position.neighbour)
        doubt = (
            _credit(decision) if decision else self.objections.to(entry, (), beside) or rule.doubt
        )
        if doubt and not (decision and decision.verdict == "apply"):
            row.status = "attached" if decision and decision.verdict == "attach" else "held"
            row.target, row.reason = position.parent or position.neighbour.id, doubt
            return
        added = insert(rule, position)
        self.ledger.note(added, entry)
        row.status, row.target, row.reason = "applied", added[0].id, f"Added as rule {number}."

    def _report(self, code: str, entry: Entry, message: str, remedy: str) -> None:
        finding = Finding(code=code, record=entry.record.id, message=message, remedy=remedy)
        self.document.findings.append(finding)


_AS_PRINTED = {"amended": None, "amended_title": None, "amended_table": None}


def _edits_for(entry: Entry, aim: Aim) -> list[Edit]:
    """The entry's edits that bear on this target."""
    if aim.is_cited and (len(entry.edits) != 1 or entry.name):
        return []
    known = set(map(digits, numbers_of(entry)))
    edits = []
    for edit in entry.edits:
        named = {digits(number) for number in edit.rules}
        if edit.verb == "set" and not (aim.target and place_cell(edit, aim.target)):
            continue
        if named and digits(aim.number or "") not in named:
            if named <= known:
                continue
            edit = replace(edit, doubt=edit.doubt or f"It names {edit.rules[0]} as its place.")
        elif aim.is_cited and not _is_its_subject(entry, edit):
            edit = replace(edit, doubt=edit.doubt or "It cites this rule, but may mean another.")
        elif not named and len(known) > 1 and edit.verb == "replace" and edit.old is None:
            edit = replace(edit, doubt=edit.doubt or "It gives one wording for several rules.")
        edits.append(edit)
    if not entry.edits and not entry.is_question and aim.target and not aim.is_cited:
        restated = restatement(entry.body, entry.labels, aim.target)
        edits = [restated] if restated else []
    return edits


def _is_for_another_text(entry: Entry, edits: Sequence[Edit], target: Target) -> bool:
    """Where the entry calls the rule correct, an edit that the rule cannot take is a chart's."""
    return vouches(entry) and not plan(edits, target).splices


def _is_its_subject(entry: Entry, edit: Edit) -> bool:
    """An entry that cites one rule, and then quotes words to change, means that rule's words."""
    cited = list(citations(entry.record.text))
    if len(cited) != 1 or len(cited[0].numbers) != 1 or not (edit.old and edit.quoted):
        return False
    opening = entry.record.text[: cited[0].end]
    return edit.old not in opening and not pattern("see").search(opening)


def _spelt_out(decision: ErratumDecision | None) -> list[Edit]:
    if not decision or (decision.old is None and decision.new is None):
        return []
    new = decision.new or ""
    return [Edit("replace" if new else "delete", new, decision.old, whole=True)]


def _credit(decision: ErratumDecision) -> str:
    return f"Settled by {decision.by}: {decision.why}"


def _describe(splices: Sequence[Splice]) -> str:
    def short(text: str) -> str:
        text = " ".join(text.split())
        return f"“{text}”" if len(text) <= 60 else f"“{text[:57].rpartition(' ')[0]} …”"

    told = [
        f"Replaced {short(s.old)} with {short(s.new)}."
        if s.old and s.new
        else f"Added {short(s.new)}."
        if s.new
        else f"Deleted {short(s.old)}."
        for s in splices
        if s.old or s.new
    ]
    return " ".join(list(dict.fromkeys(told))[:3]) or "Deleted the rule."
