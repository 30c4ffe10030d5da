"""Dates, counts, and what was done to a text, in a player's words."""

import re

from rulebinder.decisions.schema import USUAL_ERRATUM_REASON
from rulebinder.model.erratum import Erratum
from rulebinder.model.fix import Fix
from rulebinder.model.tally import Tally, standing_of

_DECIDED = {
    "applied": "Checked, and written into the rule.",
    "already_applied": "Checked: the rule already says this.",
    "attached": "Checked: it changes no wording.",
    "held": "Checked, and left unapplied.",
}
_FIX_STATUS = {
    "applied": "changed in the text",
    "proposed": "suspected, but not changed",
    "rejected": "ruled out, so not changed",
}
_FIX_KINDS = {"kept": "Kept as printed"}
_FIX_ORIGINS = {
    "declared": "Declared in the source:",
    "automatic": "Found by",
    "editor": "Decision:",
}
RESTRUCTURINGS = {
    "set": "The number, heading or place of {} was corrected.",
    "split": "Text that had run together was parted at {}.",
    "merge": "Text that had been parted from {} was joined to it.",
    "table": "The rows and columns of {} were corrected.",
    "not-rules": "Pages were marked as not being rules, in {}.",
    "picture": "Pages were marked as pictures, in {}.",
}
COMPONENTS = {
    "counter": "Counters",
    "card": "Cards",
    "map": "Map",
    "chart": "Charts",
    "other": "Other",
}
_TALLY = {
    "applied": "applied",
    "held": "held",
    "attached": "needing no edit",
    "components": "on components",
    "unplaced": "whose rule is not found",
}
_LANGUAGES = {"eng": "en", "deu": "de", "fra": "fr"}
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def spoken_date(date: str | None) -> str:
    match = re.fullmatch(r"([0-9]{4})-(0[1-9]|1[0-2])(?:-0?([0-9]+))?", date or "")
    if not match:
        return date or ""
    return " ".join(filter(None, [match[3], _MONTHS[int(match[2]) - 1], match[1]]))


def credit(by: str, when: str | None, label: str = "Decision:") -> str:
    """Who and when, in brackets and not a sentence, because `by` is free text."""
    named = ", ".join(filter(None, [by, spoken_date(when)]))
    return f"({label} {named})" if named else ""


def decision(erratum: Erratum) -> str:
    """What an editor made of an entry, why, and whose decision it was."""
    if not (signed := erratum.settled):
        return ""
    outcome = _DECIDED.get(standing_of(erratum), "Checked.")
    why = "" if signed.why == USUAL_ERRATUM_REASON else signed.why
    return " ".join(filter(None, [outcome, why, credit(signed.by, signed.when)]))


def outcomes(tally: Tally) -> str:
    counts = ((getattr(tally, outcome), name) for outcome, name in _TALLY.items())
    return ", ".join(f"{count}\N{NO-BREAK SPACE}{name}" for count, name in counts if count)


def fix_kind(kind: str) -> str:
    return _FIX_KINDS.get(kind, kind.capitalize())


def fix_outcome(fix: Fix) -> str:
    """What follows the fix's kind. A gap or a kept spelling is applied, yet changes nothing."""
    is_mark = fix.before == fix.after and fix.status == "applied"
    outcome = "" if is_mark else f", {_FIX_STATUS[fix.status]}"
    return f"{outcome} {credit(fix.by, fix.when, _FIX_ORIGINS[fix.origin])}".rstrip()


def kind_of_work(kind: str | None) -> str:
    return "Questions and answers" if kind == "faq" else (kind or "").replace("-", " ").capitalize()


def language_tag(code: str | None) -> str:
    return _LANGUAGES.get(code or "", "en")


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,}\N{NO-BREAK SPACE}{one if count == 1 else many or one + 's'}"
