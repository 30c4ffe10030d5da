"""Places an edit of a counted passage, or of a whole rule."""

import re
from dataclasses import replace

from rulebinder.amend.changes import BODY, TITLE, Change, Splice, cells, in_force
from rulebinder.amend.clauses import leftover
from rulebinder.amend.edits import Edit
from rulebinder.amend.fragments import anchored
from rulebinder.amend.insertions import inserted
from rulebinder.amend.passage_doubts import (
    count_doubt,
    partial_doubt,
    preamble_doubt,
    replaced_passage,
)
from rulebinder.amend.passages import MARKER, UnplacedError, locate, under_heading, units
from rulebinder.amend.targets import Target
from rulebinder.amend.vocabulary import terms
from rulebinder.amend.words import Span, carries, stems, words

_SAYS_MORE = "The entry says more about the place than the rule's text accounts for."
_MAY_BE_GONE = "The book may have lost that passage already, and another would go instead."


def place_passage(edit: Edit, target: Target, wary: bool) -> Change:
    rule, text = target.record, target.record.in_force
    edit = replace(edit, place=(*target.place, *edit.place), new=_without_head(edit.new, target))
    if edit.in_title:
        return _retitled(edit, target)
    if _is_carried(edit, text):
        return Change()
    scope, doubt = _scope(edit, target)
    if edit.verb == "delete" and not edit.place and scope == (0, len(text)):
        if doubt := doubt or partial_doubt(edit, target, scope):
            raise UnplacedError(doubt)
        return Change(_deleted_rule(target))
    if rule.table or not text:
        raise UnplacedError("Its target has no running text of its own.")
    span = locate(text, edit.place, scope)
    if edit.verb == "insert" and doubt and edit.side and leftover(edit.context):
        raise UnplacedError(doubt)
    if edit.verb == "insert":
        start, end, new, unsure = inserted(edit, text, span)
    elif edit.verb == "delete":
        if not edit.place:
            span = (
                text.rfind("\n", 0, len(text[: span[0]].rstrip())) + 1,
                span[1],
            )  # with its heading
        (start, end), new = _with_its_gap(text, span), ""
        unsure = _MAY_BE_GONE if wary or edit.reported else partial_doubt(edit, target, scope)
    elif "..." in edit.new:
        start, end, new, unsure = anchored(edit, text, span)
    else:
        span, unsure = replaced_passage(edit, text, span, scope)
        start, end, new = _replaced(edit, text, span)
        unsure = unsure or partial_doubt(edit, target, scope)
    unsure = unsure or preamble_doubt(edit, target, span) or count_doubt(edit, target, span, wary)
    return Change((Splice(rule, BODY, start, end, new),), doubt or unsure)


def _retitled(edit: Edit, target: Target) -> Change:
    rule = target.record
    title, new = in_force(rule, TITLE), edit.new.rstrip(".")
    others = set(words(f"{leftover(edit.context)} {target.subtitle or ''}")) - set(words(title))
    if edit.verb != "replace" or others:
        raise UnplacedError("It may mean another heading than the rule's own.")
    return Change(() if title == new else (Splice(rule, TITLE, 0, len(title), new),))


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
    is_phrase = not edit.new[:1].isupper() and edit.as_unit != "item" and not MARKER.match(edit.new)
    if "..." in edit.new or (edit.verb == "insert" and is_phrase):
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
            only_appends = only_appends and _is_about(name, target)
            if not only_appends:
                headed = f"Nothing in the rule is headed “{name}”."
                doubt = headed if name == target.subtitle or name in edit.context else _SAYS_MORE
    return scope, doubt


def _is_about(name: str, target: Target) -> bool:
    """An addition may bring its own title, but not one of a part, or of another subject."""
    if terms("beside").search(name) or terms("attachment").search(name):
        return False
    near = [*target.book.lineage(target.record), *target.family]
    return bool(stems(name) & stems(" ".join(f"{r.title or ''} {r.in_force}" for r in near)))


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
