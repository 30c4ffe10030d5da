"""Reads the words around an instruction's verb: its place, its rules and what is left over."""

import re
from dataclasses import replace
from typing import Literal

from rulebinder.amend.citations import citations
from rulebinder.amend.edits import Edit
from rulebinder.amend.locators import UNITS, read_place, unit_named
from rulebinder.amend.quotes import QUOTE
from rulebinder.amend.vocabulary import any_in, key_of, term, terms
from rulebinder.structure.errata.heads import PAGE
from rulebinder.structure.errata.phrases import LABEL, phrase

_VERBS = ("becomes", "reads", "should", "deleted", "change", "add", "delete", "into", "not", "read")
_EXPLAINED = re.compile("|".join(map(term, _VERBS)))
_IDLE = re.compile(
    "|".join([*map(term, ("whole", "after", "before", "filler", "idle")), phrase("corrects")])
)
_PASSIVE = re.compile(r"(?i)\b(?:was|has been|are|added|inserted|replaced|changed|amended|begin)\b")
# The quoted words themselves are blank by now.
_NTH = re.compile(rf"({any_in('ordinals')})(?:\s{term('occurrence')}|\s{{3}})")
_NEW_UNIT = re.compile(rf"(?i)\b(?:an?|new|following|this|these)\s(?!case)({UNITS.pattern})")
_NUMBERED_UNIT = re.compile(rf"(?i)\b(?:an?|new|as the)\s{any_in('ordinals')}\s{UNITS.pattern}")
_REFERENCE = re.compile(rf"(?i)(?:references?(?: to)?|{phrase('see')})\s\(?$")


def blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def described(edit: Edit, masked: str, text: str) -> Edit:
    """The edit with what its clause adds. The edit's own words are already blanked."""
    masked = PAGE.sub(lambda found: " " * len(found[0]), masked)
    masked = LABEL.sub(lambda found: " " * len(found[0]), masked)
    place, masked = read_place(masked, text)
    if edit.old is not None and (counted := _NTH.search(masked)):
        edit = replace(edit, nth=int(key_of("ordinals", counted[1])))
        masked = blank(masked, *counted.span())
    rules: list[str] = []
    for citation in citations(masked):
        if not _REFERENCE.search(masked[: citation.start]):
            rules += citation.numbers
            masked = blank(masked, citation.start, citation.end)
    edit = replace(edit, place=edit.place or place, rules=tuple(rules))
    sides = [side for side in ("before", "after") if terms(side).search(masked)]
    anchors = list(re.finditer(QUOTE, masked))
    if len(anchors) == 1 and edit.old is None and (sides or edit.verb == "replace"):
        edit = replace(edit, old=text[anchors[0].start() + 1 : anchors[0].end() - 1])
        masked = blank(masked, *anchors[0].span())
    if edit.verb == "insert":
        unit = _NEW_UNIT.search(masked)
        edit = replace(
            edit,
            side="before" if "before" in sides else "after" if sides else None,
            as_unit=unit_named(unit[1]) if unit else None,
        )
        if edit.place and not sides and _NUMBERED_UNIT.search(text):
            edit = _as_nth(edit)
    rest = re.sub(QUOTE, lambda quote: f" {text[quote.start() + 1 : quote.end() - 1]} ", masked)
    rest = _EXPLAINED.sub(" ", rest)
    hedged = terms("hedge").search(rest) or re.search(r"(?i)\bdo(?:es)? not\b", masked)
    return replace(
        edit,
        in_title=bool(terms("title").search(rest)) and not edit.place,
        whole=bool(terms("whole").search(rest)),
        every=bool(terms("every").search(rest)),
        context=" ".join(rest.split()),
        doubt=edit.doubt or ("The instruction is conditional." if hedged else None),
    )


def _as_nth(edit: Edit) -> Edit:
    """ "A new third sentence" goes after the second."""
    *outer, last = edit.place
    at = last.positions[0] if len(last.positions) == 1 else 0
    if at < -1 or not at:
        return edit
    beside = replace(last, positions=(at - 1 if at > 1 else at,))
    side: Literal["before", "after"] = "before" if at == 1 else "after"
    return replace(edit, place=(*outer, beside), side=side, as_unit=last.unit)


def leftover(context: str) -> str:
    """The words of a clause that nothing explains."""
    rest = terms("title").sub(" ", _PASSIVE.sub(" ", _IDLE.sub(" ", context)))
    return " ".join(re.findall(r"[^\W_]+", rest))
