"""Finds the paragraphs, items and sentences that an instruction counts."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rulebinder.amend.edits import Step, Unit
from rulebinder.amend.words import Span, same_name, word_spans, words
from rulebinder.errata.split.heads import is_title_case
from rulebinder.text.sentences import sentence_spans

MARKER = re.compile(r"(?:[•·▪■●○◦‣►*–-]|\(?(?P<label>\d{1,2}|[A-Za-z]|[ivx]{2,4})[.)])\s+")
_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[^\n]+)*")
_LINE = re.compile(r"\S[^\n]*")
_INLINE_MARKER = re.compile(r"(?<![^\s])\(?(?P<label>\d{1,2}|[A-Za-z])\)\s+")
_RUN_IN = re.compile(
    r"(?P<name>[A-Z][^.:\n]{1,70}?)(?:\s\([^()\n]{1,12}\))?(?::\s*|\.\s+|\s[–—-]\s|$)"
)


class UnplacedError(Exception):
    """An edit has no one place in its rule. The message says why."""


def locate(text: str, place: Sequence[Step], scope: Span) -> Span:
    for step in place:
        if step.unit == "line":
            raise UnplacedError("It counts printed lines, which the text does not keep.")
        scope = _pick(text, step, scope)
    return scope


def units(text: str, unit: Unit, scope: Span) -> list[Span]:
    start, end = scope
    if unit == "paragraph":
        return [found.span() for found in _PARAGRAPH.finditer(text, start, end)]
    if unit == "item":
        return _items(text, scope)
    if unit == "word":
        return [(start + left, start + right) for left, right in word_spans(text[start:end])]
    return [(start + left, start + right) for left, right in sentence_spans(text[start:end])]


def _items(text: str, scope: Span) -> list[Span]:
    """Items on lines of their own, or else those that run on in a line: "1) ... 2) ..."."""
    lines = [line.span() for line in _LINE.finditer(text, *scope) if MARKER.match(line[0])]
    if len(lines) > 1:
        return lines
    starts = [found.start() for found in _INLINE_MARKER.finditer(text, *scope)]
    if len(starts) < 2:
        return lines
    ends = [*starts[1:], min(scope[1], (text + "\n").index("\n", starts[-1]))]
    return [(at, at + len(text[at:end].rstrip())) for at, end in zip(starts, ends, strict=True)]


def label_of(text: str, start: int = 0) -> str | None:
    marker = MARKER.match(text, start)
    return marker["label"] if marker else None


def _style(label: str | None) -> str:
    return "" if not label else "1" if label.isdigit() else "A" if label.isupper() else "a"


def _pick(text: str, step: Step, scope: Span) -> Span:
    spans = units(text, step.unit, scope)
    if step.label:
        return _labelled(text, step.label, spans)
    if step.opening:
        opening = words(step.opening)
        found = [
            span
            for span in spans
            if words(MARKER.sub("", text[slice(*span)], count=1))[: len(opening)] == opening
        ]
        if len(found) != 1:
            raise UnplacedError(f"No one {step.unit} begins with “{step.opening}”.")
        return found[0]
    if any(abs(position) > len(spans) for position in step.positions):
        raise UnplacedError(f"The rule has too few {step.unit}s: {len(spans)}.")
    if step.unit == "item" and not _is_one_list(text, spans):
        raise UnplacedError("The rule has more than one list.")
    picked = sorted(at - 1 if at > 0 else len(spans) + at for at in step.positions)
    if any(later != earlier + 1 for earlier, later in pairwise(picked)):
        raise UnplacedError(f"The {step.unit}s that it names do not stand together.")
    return spans[picked[0]][0], spans[picked[-1]][1]


def _is_one_list(text: str, items: Sequence[Span]) -> bool:
    styles = {_style(label_of(text, start)) for start, _ in items}
    apart = any(text[end:start].strip() for (_, end), (start, _) in pairwise(items))
    lines = (text[text.rfind("\n", 0, start) + 1 :] for start, _ in items)
    indents = {len(line) - len(line.lstrip(" ")) for line in lines}
    bullets = {text[start] for start, _ in items if not label_of(text, start)}
    return len(styles) == len(indents) == 1 and len(bullets) < 2 and not apart


def _labelled(text: str, label: str, items: Sequence[Span]) -> Span:
    """The item with this label, and the items of another style that hang under it."""
    labels = [label_of(text, start) for start, _ in items]
    found = [at for at, own in enumerate(labels) if own == label]
    found = found or [at for at, own in enumerate(labels) if own and own.lower() == label.lower()]
    if not found and label.isdigit() and not any(labels) and 0 < int(label) <= len(items):
        return _pick(text, Step("item", (int(label),)), (items[0][0], items[-1][1]))
    if len(found) != 1:
        raise UnplacedError(f"The rule has no one item {label}.")
    last = first = found[0]
    outer = {_style(own) for own in labels[: first + 1]}
    while last + 1 < len(items) and _style(labels[last + 1]) not in outer:
        last += 1
    return items[first][0], items[last][1]


def under_heading(text: str, name: str, scope: Span) -> Span | None:
    """The words after a run-in heading of this name, up to the next such heading."""
    lines = [(line, _run_in(text, line)) for line in _LINE.finditer(text, *scope)]
    found = [
        (at, head)
        for at, (_, head) in enumerate(lines)
        if head and max(same_name(head["name"], name), same_name(head[0], name)) >= 0.88
    ]
    if len(found) != 1:
        return None
    at, head = found[0]
    end = lines[at][0].end()
    for line, other in lines[at + 1 :]:
        if other and (other[0].rstrip().endswith(":") or other["name"].istitle()):
            break
        end = line.end()
    return end - len(text[head.end() : end].lstrip()), end


def _run_in(text: str, line: re.Match[str]) -> re.Match[str] | None:
    marker = MARKER.match(text, line.start())
    head = _RUN_IN.match(text, marker.end() if marker else line.start(), line.end())
    is_sentence = head and head[0].rstrip().endswith(".") and not is_title_case(head["name"])
    return None if head and is_sentence and head["name"].count(" ") > 2 else head
