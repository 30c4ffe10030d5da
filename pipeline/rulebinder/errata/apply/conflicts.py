"""Decides between entries that change the same words."""

from collections.abc import Iterable, Mapping, Sequence

from rulebinder.errata.apply.ledger import Act, Ledger
from rulebinder.errata.apply.order import Publication, precedes
from rulebinder.errata.apply.overlaps import Placement
from rulebinder.errata.apply.rows import change_of, give_reason
from rulebinder.errata.entries import Entry
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.splices import Plan, Splice
from rulebinder.errata.reasons import Reason
from rulebinder.errata.vocabulary import says
from rulebinder.model.finding import Finding
from rulebinder.text.align import coverage
from rulebinder.text.words import values


class Conflicts:
    def __init__(self, ledger: Ledger, issues: Mapping[Entry, Publication]) -> None:
        self.ledger, self.issues = ledger, issues

    def is_later(self, entry: Entry, other: Entry) -> bool:
        ours, theirs = self.issues[entry], self.issues[other]
        says_so = (
            entry.reading.has("supersedes", "withdraws", "report") or "withdrawal" in entry.labels
        )
        return precedes(theirs, ours) or (says_so and not precedes(ours, theirs))

    def enter(self, act: Act, placed: Placement) -> Reason:
        """Applies an act. It overrules another only if it is known to be later, or an editor's."""
        rivals = _acts(placed.rivals)
        unordered = [rival for rival in rivals if not self.is_later(act.entry, rival.entry)]
        if unordered and not placed.builds_on and not act.row.settled:
            self.suspend(unordered)
            _report(act, rivals[-1], "it is not known which is the later")
            return Reason.CONFLICT
        act.splices, act.ends = placed.splices, [splice for _, splice in placed.rivals]
        self.ledger.enter(act)
        now = " ".join(splice.new for splice in act.splices)
        for rival, splice in placed.rivals:
            if not (placed.builds_on and splice.new and splice.new in now):
                give_reason(rival.row, Reason.SUPERSEDED)
        if rivals and not placed.builds_on:
            _report(act, rivals[-1], "the later is in force")
        if all(splice.place.record.id != act.row.target for splice in act.splices):
            act.row.target = act.splices[0].place.record.id
        return Reason.EDITOR_APPLIED if act.row.settled else Reason.EDITED

    def dispute(self, act: Act, placed: Placement, scope: Scope) -> None:
        """Suspends any edit that a held entry goes back on."""
        disputed = _acts(placed.rivals)
        looks_back = act.entry.reading.has("report", "supersedes", "withdraws", "unknown")
        if not disputed and (looks_back or says(act.entry.body, "remark.withdraws")):
            earlier = _acts(self.ledger.live(scope.family))
            disputed = [rival for rival in earlier if rival.entry.sheet is not act.entry.sheet]
        self.suspend(rival for rival in disputed if rival.entry is not act.entry)

    def dispute_printed(self, act: Act, scope: Scope) -> bool:
        """Whether an entry calls a rule right as printed that others have changed."""
        if not says(act.entry.body, "remark.as_printed"):
            return False
        disputed = _acts(self.ledger.live(scope.family))
        self.suspend(disputed)
        return bool(disputed)

    def suspend(self, acts: Iterable[Act]) -> None:
        """Takes an act out of force, without restoring what it had replaced."""
        for act in [act for act in acts if not act.row.settled]:
            self.ledger.strike(act)
            act.proposal = act.splices
            give_reason(act.row, Reason.CONFLICT)
            revived = self.ledger.live(splice.place.record for splice in act.ends)
            self.suspend(_acts([(a, s) for a, s in revived if any(s is end for end in act.ends)]))

    def withdrawn_by(self, entry: Entry, scope: Scope) -> list[tuple[Act, Splice]]:
        """The edits of the one earlier entry that this one takes back."""
        reading = entry.reading
        restores = says(entry.body, "remark.as_printed") and not (
            reading.question or reading.commands
        )
        restores = restores and reading.has("stands")
        if not (reading.has("withdraws") or "withdrawal" in entry.labels or restores):
            return []
        live = [
            (act, splice)
            for act, splice in self.ledger.live(scope.family)
            if act.entry is not entry
        ]
        live = [(act, splice) for act, splice in live if self.is_later(entry, act.entry)]
        if len(_acts(live)) > 1:
            live = [(act, s) for act, s in live if coverage(s.new or s.place.text, entry.body) == 1]
        return live if len(_acts(live)) == 1 else []

    def withdraw(self, act: Act, undone: Sequence[tuple[Act, Splice]], plan: Plan) -> Reason:
        """Undoes an edit, and makes any new one that `plan` puts in its place."""
        reading, [earlier] = act.entry.reading, _acts(undone)
        act.ends = [splice for _, splice in undone]
        others = [
            s for a, s in self.ledger.live(s.place.record for s in plan.splices) if a is not earlier
        ]
        is_clear = not plan.doubt and not any(
            s.place.overlaps(o.place) for s in plan.splices for o in others
        )
        if is_clear and (reading.commands or not reading.has("stands")):
            act.splices = [splice.narrowed() for splice in plan.splices]
        self.ledger.enter(act)
        give_reason(earlier.row, Reason.WITHDRAWN)
        act.row.action = "replace_words"
        act.row.changes = [
            *(change_of(s, undone=True) for s in act.ends),
            *map(change_of, act.splices),
        ]
        known = set(values(" ".join(f"{splice.place.whole} {splice.new}" for splice in act.ends)))
        says_more = reading.commands or any(
            set(values(c.text)) - known for c in reading.claims if c.has_cue or c.old
        )
        may_revive = earlier.ends and not reading.has("stands")  # what the undone edit had replaced
        is_open = (says_more and not is_clear) or may_revive
        return Reason.UNCLEAR_REMARK if is_open and not act.row.settled else Reason.WITHDRAWS


def _acts(edits: Iterable[tuple[Act, Splice]]) -> list[Act]:
    return list(dict.fromkeys(act for act, _ in edits))


def _report(act: Act, rival: Act, outcome: str) -> None:
    finding = Finding(
        code="errata-conflict",
        record=act.row.record,
        message=f"It changes words of {act.row.target} that {rival.row.record} changes; {outcome}.",
        remedy="Give each sheet its `date` in work.toml, or settle the entries in fixes.toml.",
    )
    act.entry.sheet.findings.append(finding)
