"""A decision in a sentence."""

from collections.abc import Callable

from rulebinder.decisions import schema
from rulebinder.decisions.change import Change
from rulebinder.decisions.schema import Decision

_SCOPES = {"here": "", "like": " and in the like cases", "everywhere": " and everywhere"}
_RESTRUCTURINGS = {
    "set": "the heading of {} is corrected",
    "split": "{} is split",
    "merge": "{} is merged into the record before",
    "table": "a table is made in {}",
}
_VERDICTS = {"apply": "applied", "hold": "held", "attach": "attached"}


def summary(change: Change, name_of: Callable[[str], str]) -> str:
    """The change's first decision, and how many more it has."""
    lines = [described(decision, name_of) for decision in change.added]
    lines = lines or [f"the removal of: {described(d, name_of)}" for d in change.removed]
    lines += [f"the new id for: {described(d, name_of)}" for d, _ in change.moved]
    more = f", and {len(lines) - 1} more" if len(lines) > 1 else ""
    return lines[0] + more if lines else "no change"


def described(decision: Decision, name_of: Callable[[str], str]) -> str:
    """A decision in words. `name_of` gives a record's name from its id."""
    name = name_of(getattr(decision, "record", None) or "")
    match decision:
        case schema.FixDecision(before=before, after=after, verdict=verdict, scope=scope):
            reads = "reads" if verdict == "accept" else "is not changed to"
            return f"“{before}” {reads} “{after}” in {name}{_SCOPES[scope]}"
        case schema.Confirmation(word=word, scope=scope):
            return f"“{word}” is confirmed in {name}{_SCOPES[scope]}"
        case schema.StructureDecision(action=action):
            return _RESTRUCTURINGS[action].format(name)
        case schema.ErratumDecision(verdict=verdict, old=old, new=new):
            edit = f" as “{old or ''}” → “{new}”" if new is not None else ""
            return f"{name} is {_VERDICTS[verdict]}{edit}"
        case schema.Proofread(page=page):
            return f"{f'page {page}' if page else name} is proofread"
        case schema.PagesDecision(numbers=pages, are=are):
            return f"pages {pages[0]} to {pages[-1]} are marked “{are}”"
        case schema.GlyphDecision(glyph=glyph, reads=reads):
            return f"the glyph {glyph} reads “{reads}”"
        case schema.RulingDecision(kind=kind, text=text):
            return f"{name} has the {kind.replace('-', ' ')} “{text}”"
        case _:
            return f"the finding “{getattr(decision, 'quote', '')}…” is dismissed"
