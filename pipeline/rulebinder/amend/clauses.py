"""Reads the words around an instruction's verb: its place, its rules and what is left over."""

import re
from dataclasses import replace
from typing import Literal

from rulebinder.amend.citations import citations
from rulebinder.amend.edits import Edit
from rulebinder.amend.locators import UNITS, read_place, unit_named
from rulebinder.amend.quotes import QUOTE
from rulebinder.amend.vocabulary import any_in, key_of, term, terms
from rulebinder.errata.split.heads import NUMBER, PAGE, RULE_WORD
from rulebinder.errata.split.phrases import LABEL, pattern, phrase

_VERBS = ("becomes", "reads", "should", "deleted", "change", "add", "delete", "into", "not", "read")
_EXPLAINED = re.compile("|".join(map(term, _VERBS)))
_IDLE = re.compile(
    "|".join(
        [*map(term, ("whole", "every", "after", "before", "filler", "idle")), phrase("corrects")]
    )
)
_PASSIVE = re.compile(
    r"(?i)\b(?:was|has been|are|added|inserted|replaced|changed|amended|begin|ignored)\b"
)
# The quoted words themselves are blank by now.
_NTH = re.compile(rf"({any_in('ordinals')})(?:\s{term('occurrence')}|\s{{3}})")
_NEW_UNIT = re.compile(rf"(?i)\b(?:an?|new|following|this|these)\s(?!case)({UNITS.pattern})")
_NUMBERED_UNIT = re.compile(rf"(?i)\b(?:an?|new|as the)\s{any_in('ordinals')}\s{UNITS.pattern}")
_REFERENCE = re.compile(rf"(?i)(?:references?(?: to)?|{phrase('see')})\s\(?$")
_NEGATED = re.compile(r"(?i)\b(?:do|does|should|must|need|will|is|are|was)(?:\snot|n['’]t)\b")
_OPENS_WITH_RULE = re.compile(rf"\s*(?:{phrase('about')}\s)?(?:{RULE_WORD}\s?)?\[?{NUMBER}")
ONLY_POINTS = "The quoted words only point at the passage that is meant."


def blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def _is_label(found: re.Match[str]) -> bool:
    """In "Add a new paragraph:", the last words are a part of the instruction."""
    return not re.search(r"\w\s$", found.string[: found.start()]) or found[0][0] in "(["


def described(edit: Edit, masked: str, text: str) -> Edit:
    """The edit with what its clause adds. The edit's own words are already blanked."""
    masked = PAGE.sub(lambda found: " " * len(found[0]), masked)
    masked = LABEL.sub(lambda found: " " * len(found[0]) if _is_label(found) else found[0], masked)
    place, masked = read_place(masked, text)
    if edit.old is not None and (counted := _NTH.search(masked)):
        edit = replace(edit, nth=int(key_of("ordinals", counted[1])))
        masked = blank(masked, *counted.span())
    rules: list[str] = []
    edit = replace(edit, opens_with_rule=bool(_OPENS_WITH_RULE.match(text)))
    for citation in citations(masked):
        if pattern("see").match(masked, citation.start):
            masked = blank(masked, citation.start, citation.end)
        elif not _REFERENCE.search(masked[: citation.start]):
            rules += citation.numbers
            masked = blank(masked, citation.start, citation.end)
    edit = replace(edit, place=edit.place or place, rules=tuple(rules))
    sides = [side for side in ("before", "after") if terms(side).search(masked)]
    anchors = list(re.finditer(QUOTE, masked))
    if len(anchors) == 1 and edit.old is None and (sides or edit.verb == "replace"):
        edit = replace(edit, old=text[anchors[0].start() + 1 : anchors[0].end() - 1])
        if edit.verb != "insert" and (sides or terms("pointing").search(masked)):
            edit = replace(edit, doubt=ONLY_POINTS)
        masked = blank(masked, *anchors[0].span())
    elif sides and edit.verb != "insert" and edit.old is None and edit.place:
        edit = replace(edit, doubt="It means only what stands next to that place, or a part of it.")
    if edit.verb == "insert":
        edit = _insertion(edit, sides, masked, text)
    rest = re.sub(QUOTE, lambda quote: f" {text[quote.start() + 1 : quote.end() - 1]} ", masked)
    rest = _EXPLAINED.sub(" ", terms("reason").split(rest)[0])
    hedged = terms("hedge").search(_EXPLAINED.sub(" ", masked)) or _NEGATED.search(masked)
    return replace(
        edit,
        in_title=bool(terms("title").search(rest)) and not edit.place,
        whole=bool(terms("whole").search(rest)),
        every=bool(terms("every").search(rest)),
        context=" ".join(rest.split()),
        spare=tuple(
            text[quote.start() + 1 : quote.end() - 1] for quote in re.finditer(QUOTE, masked)
        ),
        doubt=edit.doubt or ("The instruction is conditional." if hedged else None),
    )


def _insertion(edit: Edit, sides: list[str], masked: str, text: str) -> Edit:
    unit = _NEW_UNIT.search(masked)
    edit = replace(
        edit,
        side="before" if "before" in sides else "after" if sides else edit.side,
        as_unit=unit_named(unit[1]) if unit else None,
    )
    if edit.old is None and re.search(r"(?i)\bbetween\b", masked):
        return _between(edit)
    if len(sides) > 1:
        return replace(edit, doubt="It names both what comes before and what comes after.")
    return _as_nth(edit) if edit.place and not sides and _NUMBERED_UNIT.search(text) else edit


def _between(edit: Edit) -> Edit:
    """What goes between the first and second paragraphs goes after the first."""
    last = edit.place[-1] if edit.place else None
    if not last or len(last.positions) != 2 or last.positions[1] != last.positions[0] + 1:
        return replace(edit, doubt="It is not certain what the wording goes between.")
    first = replace(last, positions=last.positions[:1])
    return replace(edit, place=(*edit.place[:-1], first), side="after", as_unit=last.unit)


def _as_nth(edit: Edit) -> Edit:
    """ "A new third sentence" goes after the second."""
    *outer, last = edit.place
    at = last.positions[0] if len(last.positions) == 1 else 0
    if at < -1 or not at:
        return edit
    beside = replace(last, positions=(at - 1 if at > 1 else at,))
    side: Literal["before", "after"] = "before" if at == 1 else "after"
    return replace(edit, place=(*outer, beside), side=side, as_unit=last.unit)


def other_subject(edit: Edit, text: str) -> str | None:
    """A chart or a scenario that the entry opens by speaking of, and that the text lacks."""
    for sentence in re.split(r"(?<=[.;])\s", edit.preamble):
        if terms("sound").search(sentence):
            continue
        for found in re.finditer(f"{term('setting')}|{term('attachment')}", sentence):
            if not re.search(rf"(?i)\b{re.escape(found[0].rstrip('s'))}", text):
                return found[0]
    return None


def leftover(context: str) -> str:
    """The words of a clause that nothing explains."""
    rest = terms("title").sub(" ", _PASSIVE.sub(" ", _IDLE.sub(" ", context)))
    return " ".join(re.findall(r"[^\W_]+", rest))
