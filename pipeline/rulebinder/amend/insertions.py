"""Works out where added wording goes, and what parts it from its neighbours."""

import re

from rulebinder.amend.edits import Edit
from rulebinder.amend.passages import MARKER, units
from rulebinder.amend.words import Span, words

_NOT_A_SENTENCE = "The wording is not a sentence, and its place in one is not given."
_CLOSING_LABEL = re.compile(r"\n+[^\W\d_]+:$")  # "CASES:" announces the rules that follow


def inserted(edit: Edit, text: str, span: Span) -> tuple[int, int, str, str | None]:
    """The empty range that the wording goes into, the wording with its gap, and any doubt."""
    start, end = span
    new, unit = edit.new, edit.place[-1].unit if edit.place else None
    if not edit.place and (label := _CLOSING_LABEL.search(text, start, end)):
        end = label.start()
    as_item = edit.as_unit == "item" or MARKER.match(new)
    doubt = _unsaid(edit)
    if not new.lstrip('(["“')[:1].isupper() and not as_item and not new[:1].isdigit():
        if edit.side != "after" or not edit.place:
            doubt = _NOT_A_SENTENCE
        end -= len(text[start:end]) - len(text[start:end].rstrip(".;:"))
        return end, end, ("" if new[:1] in ",;" else " ") + new.rstrip("."), doubt
    is_open = not as_item and not re.search(r"[.!?:)\]\"”’]$", new)
    if is_open and (edit.side == "before" or len(words(new)) < 4):
        doubt = _NOT_A_SENTENCE
    items = units(text, "item", (0, len(text)))
    if as_item and items:
        start, end = span if unit == "item" else (items[0][0], items[-1][1])
        new, doubt = _as_item(new, text, items, doubt)
        gap = "\n" if "\n" in text[max(0, items[0][0] - 1) : items[-1][1]] else " "
    elif edit.as_unit == "paragraph" or as_item:
        gap = "\n\n"
    elif unit == "item" and edit.side and not re.search(r"(?i)\b(?:end|to)\b", edit.context):
        gap, doubt = " ", "It does not say whether the wording is an item of its own."
    else:
        ends_in_list = not unit and items and items[-1][1] == end and edit.side != "before"
        gap = "\n\n" if ends_in_list else " "
    if edit.side == "before":
        return start, start, new + gap, doubt
    return end, end, gap + new, doubt


def _unsaid(edit: Edit) -> str | None:
    if "..." in edit.new:
        return "The wording is shortened with “...”."
    if edit.side is None and edit.place and edit.place[-1].unit in ("sentence", "word"):
        return "It does not say whether the wording goes before or after that place."
    if edit.side is None and edit.reported and not edit.place:
        return "It does not say where the wording was added."
    return None


def _as_item(new: str, text: str, items: list[Span], doubt: str | None) -> tuple[str, str | None]:
    markers = [marker for start, _ in items if (marker := MARKER.match(text, start))]
    if own := MARKER.match(new):
        taken = own["label"] and any(own["label"] == marker["label"] for marker in markers)
        return new, f"The rule has an item {own['label']} already." if taken else doubt
    if not markers[-1]["label"]:
        return markers[-1][0] + new, doubt
    return new, "The new item has no label, and the rule's items have."
