"""A work's past decisions, each in a sentence."""

from rulebinder.decisions import schema as kinds
from rulebinder.decisions.schema import Decision
from rulebinder.review.proof import Proof
from rulebinder.review.sheets import Json

_SCOPES = {"here": "", "like": " and in the like cases", "everywhere": " and everywhere"}
_RESTRUCTURINGS = {
    "set": "the heading of {} is corrected",
    "split": "{} is split",
    "merge": "{} is merged into the record before",
    "table": "a table is made in {}",
}
_VERDICTS = {"apply": "applied", "hold": "held", "attach": "attached"}


def history_view(proof: Proof) -> list[Json]:
    """The latest first."""
    return [
        {
            "says": described(each, proof),
            "line": each.line,
            **each.model_dump(include={"by", "when", "why"}),
        }
        for each in reversed(list(proof.decisions.in_order()))
    ]


def described(decision: Decision, proof: Proof) -> str:
    record = getattr(decision, "record", None) or ""
    name = proof.name(record) if record in proof.records else record
    match decision:
        case kinds.FixDecision(before=before, after=after, verdict=verdict, scope=scope):
            reads = "reads" if verdict == "accept" else "is not changed to"
            return f"“{before}” {reads} “{after}” in {name}{_SCOPES[scope]}"
        case kinds.Confirmation(word=word, scope=scope):
            return f"“{word}” is confirmed in {name}{_SCOPES[scope]}"
        case kinds.StructureDecision(action=action):
            return _RESTRUCTURINGS[action].format(name)
        case kinds.ErratumDecision(verdict=verdict, old=old, new=new):
            edit = f" as “{old or ''}” → “{new}”" if new is not None else ""
            return f"{name} is {_VERDICTS[verdict]}{edit}"
        case kinds.Proofread(page=page):
            return f"{f'page {page}' if page else name} is proofread"
        case kinds.PagesDecision(numbers=pages, are=are):
            return f"pages {pages[0]} to {pages[-1]} are marked “{are}”"
        case kinds.GlyphDecision(glyph=glyph, reads=reads):
            return f"the glyph {glyph} reads “{reads}”"
        case kinds.RulingDecision(kind=kind, text=text):
            return f"{name} has the {kind.replace('-', ' ')} “{text}”"
        case _:
            return f"the finding “{getattr(decision, 'quote', '')}…” is dismissed"
