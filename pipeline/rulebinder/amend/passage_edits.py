"""Places an edit of a counted passage, or of a whole rule."""

import re
from dataclasses import replace

from rulebinder.amend.changes import BODY, TITLE, Change, Splice, cells, in_force
from rulebinder.amend.clauses import leftover
from rulebinder.amend.edits import Edit
from rulebinder.amend.fragments import anchored
from rulebinder.amend.passages import MARKER, UnplacedError, locate, under_heading, units
from rulebinder.amend.targets import Target
from rulebinder.amend.words import Span, carries, likeness, words

_RESEMBLES = 0.5


def place_passage(edit: Edit, target: Target, wary: bool) -> Change:
    rule, text = target.record, target.record.in_force
    edit = replace(edit, place=(*target.place, *edit.place), new=_without_head(edit.new, target))
    if edit.in_title and edit.verb == "replace":
        title, new = in_force(rule, TITLE), edit.new.rstrip(".")
        return Change(() if title == new else (Splice(rule, TITLE, 0, len(title), new),))
    if _is_carried(edit, text):
        return Change()
    scope, doubt = _scope(edit, target)
    if edit.verb == "delete" and not edit.place and scope == (0, len(text)):
        return Change(_deleted_rule(target), doubt)
    if rule.table or not text:
        raise UnplacedError("Its target has no running text of its own.")
    span = locate(text, edit.place, scope)
    if edit.verb == "insert":
        start, end, new, unsure = _inserted(edit, text, span)
    elif edit.verb == "delete":
        (start, end), new = _with_its_gap(text, span), ""
        unsure = "The book carries other corrections, and may carry this one." if wary else None
    elif "..." in edit.new:
        start, end, new, unsure = anchored(edit, text, span)
    else:
        start, end, new = _replaced(edit, text, span)
        unsure = _replacement_doubt(edit, text, (start, end), scope)
    counts_from_end = any(at < 0 for step in edit.place[:1] for at in step.positions)
    may_reach_below = edit.verb != "insert" and (counts_from_end or not edit.place)
    if target.has_sub_rules and may_reach_below and likeness(text[start:end], new) < _RESEMBLES:
        unsure = unsure or "The rule has sub-rules, which the entry may mean too."
    return Change((Splice(rule, BODY, start, end, new),), doubt or unsure)


def _without_head(new: str, target: Target) -> str:
    """New wording may repeat the rule's number and title."""
    number, title = (
        re.escape(text or "\0") for text in (target.record.number, target.record.title)
    )
    return re.sub(
        rf"(?i)^(?:\[?{number}[\].:]?\s+(?:{title}\s*\n\s*)?)?(?:{title}[.:]\s+)?", "", new
    )


def _is_carried(edit: Edit, text: str) -> bool:
    """A shorter sentence is not carried by the longer one that it replaces."""
    if edit.verb == "delete" or not carries(text, edit.new):
        return False
    if "..." in edit.new or (edit.verb == "insert" and not edit.new[:1].isupper()):
        return len(words(edit.new)) > 2
    if edit.verb == "replace" and edit.whole:
        return words(text) == words(edit.new)
    spans = units(text, "sentence", (0, len(text)))
    have = {tuple(words(_unmarked(text[start:end]))) for start, end in spans}
    wanted = units(edit.new, "sentence", (0, len(edit.new)))
    if not all(tuple(words(_unmarked(edit.new[start:end]))) in have for start, end in wanted):
        return False
    if edit.verb == "insert":
        return True
    try:
        start, end = locate(text, edit.place, (0, len(text)))
    except UnplacedError:
        return True
    old = _unmarked(text[start:end])
    return words(old) == words(_unmarked(edit.new)) or not carries(old, edit.new)


def _unmarked(text: str) -> str:
    marker = MARKER.match(text)
    return text[marker.end() :] if marker else text


def _scope(edit: Edit, target: Target) -> tuple[Span, str | None]:
    """The part of the rule that the entry's title and the instruction's other words name."""
    text, doubt = target.record.in_force, None
    scope, title = (0, len(text)), set(words(target.record.title or ""))
    for name in (target.subtitle, leftover(edit.context)):
        if name and (found := under_heading(text, name, scope)):
            scope = found
        elif name and not title.issuperset(words(name)):
            only_appends = edit.verb == "insert" and not edit.place and name == target.subtitle
            doubt = doubt if only_appends else f"Nothing in the rule is headed “{name}”."
    return scope, doubt


def _deleted_rule(target: Target) -> tuple[Splice, ...]:
    return tuple(
        Splice(record, slot, 0, len(in_force(record, slot)), "")
        for record in target.family
        for slot in (BODY, *cells(record))
    )


def _with_its_gap(text: str, span: Span) -> Span:
    """Takes the narrower of the gaps round a passage, so that paragraphs stay apart."""
    start, end = span
    left, right = len(text[:start].rstrip()), len(text) - len(text[end:].lstrip())
    wider_after = text.count("\n", end, right) > text.count("\n", left, start)
    return (left, end) if right == len(text) or (wider_after and left) else (start, right)


def _inserted(edit: Edit, text: str, span: Span) -> tuple[int, int, str, str | None]:
    start, end = span
    new, unit = edit.new, edit.place[-1].unit if edit.place else None
    doubt = "The wording is shortened with “...”." if "..." in new else None
    if unit in ("sentence", "word") and edit.side is None:
        doubt = "It does not say whether the wording goes before or after that place."
    if not new.lstrip('(["“')[:1].isupper() and not MARKER.match(new) and not new[:1].isdigit():
        if edit.side != "after" or not edit.place:
            doubt = "The wording is not a sentence, and its place in one is not given."
        end -= len(text[start:end]) - len(text[start:end].rstrip(".;:"))
        return end, end, ("" if new[:1] in ",;" else " ") + new.rstrip("."), doubt
    items = units(text, "item", (0, len(text)))
    if items and (edit.as_unit == "item" or MARKER.match(new)):
        start, end = span if unit == "item" else (items[0][0], items[-1][1])
        new, doubt = _as_item(new, text, items, end, doubt)
        gap = "\n" if "\n" in text[items[0][0] - 1 : items[-1][1]] else " "
    elif edit.as_unit == "paragraph" or MARKER.match(new):
        gap = "\n\n"
    elif unit == "item" and not re.search(
        r"(?i)\b(?:end|to)\b", edit.context + " to" * (not edit.side)
    ):
        gap, doubt = " ", "It does not say whether the wording is an item of its own."
    else:
        ends_in_list = not unit and items and items[-1][1] == end and edit.side != "before"
        gap = "\n\n" if ends_in_list else " "
    if edit.side == "before":
        return start, start, new + gap, doubt
    return end, end, gap + new, doubt


def _as_item(
    new: str, text: str, items: list[Span], end: int, doubt: str | None
) -> tuple[str, str | None]:
    markers = [marker for start, _ in items if (marker := MARKER.match(text, start))]
    if own := MARKER.match(new):
        taken = own["label"] and any(own["label"] == marker["label"] for marker in markers)
        return new, f"The rule has an item {own['label']} already." if taken else doubt
    if not markers[-1]["label"]:
        return markers[-1][0] + new, doubt
    return new, "The new item has no label, and the rule's items have."


def _replaced(edit: Edit, text: str, span: Span) -> tuple[int, int, str]:
    """An item keeps its marker, and a sentence its stop, unless the wording brings its own."""
    start, end = span
    new, marker = edit.new, MARKER.match(text, start)
    if marker and edit.place and not MARKER.match(new):
        start = marker.end()
    if edit.place and edit.place[-1].unit == "word":
        return start, end, new.rstrip(".")
    if text[start : start + 1].isupper():
        new = new[:1].upper() + new[1:]
    if text[end - 1] in ".:;" and new[-1:].isalnum():
        new += text[end - 1]
    return start, end, new


def _replacement_doubt(edit: Edit, text: str, span: Span, scope: Span) -> str | None:
    """Sheets miscount, and say "should read" of one sentence as well as of a whole rule."""
    old = text[slice(*span)]
    fit = likeness(old, edit.new)
    if edit.implied and fit < _RESEMBLES:
        return "It names a place but gives no instruction, and its words are unlike those there."
    if edit.whole and not edit.place and "paragraph" not in edit.context.lower():
        return None
    if not edit.place and "paragraph" in edit.context.lower():
        many = len(units(text, "paragraph", scope)) > 1
        return "It does not say which of the rule's paragraphs it means." if many else None
    sentences = units(text, "sentence", scope)
    best = max((likeness(text[start:end], edit.new) for start, end in sentences), default=0.0)
    if best >= _RESEMBLES and best > fit + 0.1:
        return "The new wording is more like another passage than the one that it names."
    shrinks = len(units(edit.new, "sentence", (0, len(edit.new)))) < len(sentences)
    if not edit.place and shrinks and 2 * len(edit.new) < len(old):
        return "The new wording is much shorter than the rule, and may replace only a part."
    return None
