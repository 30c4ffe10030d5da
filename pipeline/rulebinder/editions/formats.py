"""A comparison as plain text, and as Markdown."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import get_args

from rulebinder.editions.comparison import Comparison, RuleChange, Status
from rulebinder.editions.word_runs import DiffRun, shortened

UNMENTIONED = "Not in the change list."
UNPLACED = "Entries with no difference found"
_INDENT = " " * 11
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]|(?<=\d)[.)](?= )")
# Not every reader of Markdown lets a backslash escape these.
_ENTITIES = {
    "<": "&lt;",
    ">": "&gt;",
    "&": "&amp;",
    "~": "&#126;",
    "|": "&#124;",
    "$": "&#36;",
    "=": "&#61;",
}


def summary(comparison: Comparison) -> str:
    counts = Counter(change.status for change in comparison.changes)
    statuses = (status for status in get_args(Status) if counts[status] or status != "moved")
    return ", ".join([*(f"{counts[s]} {s}" for s in statuses), f"{comparison.unchanged} unchanged"])


def as_text(comparison: Comparison) -> str:
    """A line for each rule, and its words with [-removed-] and {+added+} ones marked."""
    marks = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
    lines = []
    for change in comparison.changes:
        lines.append(f"{change.status:<11}{_name(change, '->')}")
        beneath = [
            *(f"! {caution}" for caution in change.cautions),
            " ".join(
                marks[run.kind].format(_one_line(shortened(run).text)) for run in change.words
            ),
            *(f"Change list: {_one_line(entry.text)}" for entry in comparison.entries_on(change)),
            UNMENTIONED * comparison.is_unmentioned(change),
        ]
        lines += [_INDENT + line for line in beneath if line]
    if unplaced := comparison.unplaced:
        lines += [f"{UNPLACED}:", *(_INDENT + _one_line(entry.text) for entry in unplaced)]
    return "\n".join([*lines, summary(comparison)])


def as_markdown(comparison: Comparison) -> str:
    return "\n\n".join(filter(None, _markdown_blocks(comparison)))


def _markdown_blocks(comparison: Comparison) -> Iterator[str]:
    yield f"# What changed from {_escaped(comparison.old)} to {_escaped(comparison.new)}"
    yield f"{summary(comparison)}. Words are <del>removed</del> or <ins>added</ins>."
    for change in comparison.changes:
        yield f"## {_escaped(_name(change, '→'))} ({change.status})"
        yield from (f"**{_escaped(caution)}**" for caution in change.cautions)
        yield " ".join(map(_marked_up, change.words))
        for entry in comparison.entries_on(change):
            yield f"> **Change list:** {_escaped(entry.text)}"
        if comparison.is_unmentioned(change):
            yield f"> **{UNMENTIONED}**"
    if unplaced := comparison.unplaced:
        yield f"## {UNPLACED}"
        yield "\n".join(f"- {_escaped(entry.text)}" for entry in unplaced)


def _marked_up(run: DiffRun) -> str:
    """A run in Markdown. It uses <del> and <ins>, as Markdown has no mark for added words."""
    text = "<br>".join(map(_escaped, run.text.split("\n")))
    return {"same": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}[run.kind].format(
        text
    )


def _name(change: RuleChange, arrow: str) -> str:
    is_renumbered = change.status == "renumbered"
    return f"{change.old_number or '(no number)'} {arrow} " * is_renumbered + change.label


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(lambda sign: _ENTITIES.get(sign[0], f"\\{sign[0]}"), _one_line(text))
