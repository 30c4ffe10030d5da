"""Compares two editions rule by rule."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Indel

from rulebinder.export.in_force import is_deleted, live_text
from rulebinder.export.urls import anchor_of
from rulebinder.model.document import Document
from rulebinder.model.record import Record
from rulebinder.model.stored import Stored

_COMPARED = ("section", "rule", "paragraph", "table", "footnote")
_SAME_RULE = 70  # of 100: how alike the words of a rule that moved and changed must be
_NEARBY = 200  # unmatched rules, either way, among which a moved rule is looked for
_TYPOGRAPHY = str.maketrans("‘’“”–—−", "''\"\"---")


class Run(Stored):
    """Words that both editions have, or only one."""

    kind: Literal["same", "removed", "added"]
    text: str


class RuleChange(Stored):
    """A renumbered rule whose words changed too is `renumbered`, and has `words`."""

    status: Literal["added", "removed", "renumbered", "changed"]
    old: str | None = None  # record ids
    new: str | None = None
    old_number: str | None = None
    new_number: str | None = None
    title: str | None = None
    words: list[Run] = Field(default_factory=list)


class Comparison(Stored):
    old: str
    new: str
    unchanged: int
    changes: list[RuleChange]


@dataclass(frozen=True, slots=True, eq=False)
class _Rule:
    record: Record
    tokens: list[str]  # of its title, text and cells in force
    words: tuple[str, ...]  # the same, whatever their typography
    position: int

    @property
    def local_id(self) -> str:
        return anchor_of(self.record.id)

    @property
    def title(self) -> str:
        return (self.record.amended_title or self.record.title or "").casefold()


def compare(old: Document, new: Document) -> Comparison:
    """What changed in the rules in force, in the new edition's order."""
    olds, news = _rules(old), _rules(new)
    partner = _pair(olds, news)
    removed_after: dict[_Rule | None, list[_Rule]] = defaultdict(list)
    kept, last = set(partner.values()), None
    for rule in olds:
        if rule in kept:
            last = rule
        else:
            removed_after[last].append(rule)
    changes = [_change(rule, None) for rule in removed_after[None]]
    unchanged = 0
    for rule in news:
        before = partner.get(rule)
        if before and (before.words, before.record.number) == (rule.words, rule.record.number):
            unchanged += 1
        else:
            changes.append(_change(before, rule))
        changes += [_change(gone, None) for gone in removed_after[before]] if before else []
    return Comparison(old=old.work.id, new=new.work.id, unchanged=unchanged, changes=changes)


def _rules(document: Document) -> list[_Rule]:
    rules: list[_Rule] = []
    in_errata: set[str | None] = set()
    for record in document.records:
        if record.kind == "erratum" or record.parent in in_errata:
            in_errata.add(record.id)
            continue
        if record.kind in _COMPARED and not record.replaced_by and not is_deleted(record):
            title = record.amended_title or record.title
            rows = (f"{' | '.join(row)} |" for row in record.grid_in_force)
            tokens = " ".join([f"{title}:" if title else "", live_text(record), *rows]).split()
            words = tuple(token.translate(_TYPOGRAPHY) for token in tokens)
            rules.append(_Rule(record, tokens, words, len(rules)))
    return rules


def _pair(olds: Sequence[_Rule], news: Sequence[_Rule]) -> dict[_Rule, _Rule]:
    """Each new rule's old self. Wording counts for more than a number, which may be reused."""
    partner: dict[_Rule, _Rule] = {}

    def unpaired() -> tuple[list[_Rule], list[_Rule]]:
        taken = set(partner.values())
        return [r for r in olds if r not in taken], [r for r in news if r not in partner]

    def pair_by(key: Callable[[_Rule], Hashable], least: float = 0) -> None:
        waiting: dict[Hashable, list[_Rule]] = defaultdict(list)
        left, right = unpaired()
        for rule in reversed(left):
            waiting[key(rule)].append(rule)
        for rule in right:
            same = waiting[key(rule)] if key(rule) else []
            if same and (not least or fuzz.ratio(same[-1].words, rule.words) >= least):
                partner[rule] = same.pop()

    pair_by(lambda rule: (rule.local_id, rule.words))
    pair_by(lambda rule: (rule.record.number, rule.words))
    pair_by(lambda rule: rule.words)
    pair_by(lambda rule: rule.title and (rule.record.number, rule.title))
    pair_by(lambda rule: rule.local_id, least=90)
    partner.update(_alike(*unpaired()))
    pair_by(lambda rule: rule.title, least=30)
    pair_by(lambda rule: rule.local_id)
    pair_by(lambda rule: rule.record.number, least=30)
    return partner


def _alike(olds: Sequence[_Rule], news: Sequence[_Rule]) -> Iterator[tuple[_Rule, _Rule]]:
    scored = []
    for at, rule in enumerate(news):
        middle = at * len(olds) // len(news)
        nearby = olds[max(0, middle - _NEARBY) : middle + _NEARBY]
        choices = [other.words for other in nearby]
        for _, score, index in process.extract(
            rule.words, choices, scorer=fuzz.ratio, score_cutoff=_SAME_RULE, limit=3
        ):
            same_number = nearby[index].record.number == rule.record.number
            scored.append((-score - 5 * same_number, at, nearby[index]))
    used: set[_Rule] = set()
    for _, at, other in sorted(scored, key=lambda pair: (pair[0], pair[1], pair[2].position)):
        if other not in used and news[at] not in used:
            used |= {other, news[at]}
            yield news[at], other


def _change(old: _Rule | None, new: _Rule | None) -> RuleChange:
    shown = new or old
    assert shown
    change = RuleChange(
        status="changed" if old and new else "added" if new else "removed",
        old=old.record.id if old else None,
        new=new.record.id if new else None,
        old_number=old.record.number if old else None,
        new_number=new.record.number if new else None,
        title=shown.record.amended_title or shown.record.title,
    )
    if not (old and new):
        change.words = [Run(kind="added" if new else "removed", text=" ".join(shown.tokens))]
        return change
    if old.record.number != new.record.number:
        change.status = "renumbered"
    if old.words != new.words:
        change.words = list(_runs(old, new))
    return change


def _runs(old: _Rule, new: _Rule) -> Iterator[Run]:
    removed: list[str] = []
    added: list[str] = []

    def flush() -> Iterator[Run]:
        if removed:
            yield Run(kind="removed", text=" ".join(removed))
        if added:
            yield Run(kind="added", text=" ".join(added))
        removed.clear()
        added.clear()

    for step in Indel.opcodes(old.words, new.words):
        if step.tag == "equal":
            yield from flush()
            yield Run(kind="same", text=" ".join(new.tokens[step.dest_start : step.dest_end]))
        else:
            removed += old.tokens[step.src_start : step.src_end]
            added += new.tokens[step.dest_start : step.dest_end]
    yield from flush()


def as_text(comparison: Comparison) -> str:
    """A line for each rule, and its words with [-removed-] and {+added+} ones marked."""
    lines = []
    for change in comparison.changes:
        numbers = dict.fromkeys(filter(None, [change.old_number, change.new_number]))
        name = f"{' -> '.join(numbers)} {change.title or ''}".strip() or change.new or change.old
        lines.append(f"{change.status:<11}{name}")
        if marked := " ".join(map(_marked, change.words)):
            lines.append(f"{'':<11}{marked}")
    counts = [
        f"{sum(change.status == status for change in comparison.changes)} {status}"
        for status in ("added", "removed", "renumbered", "changed")
    ]
    return "\n".join([*lines, f"{', '.join(counts)}, {comparison.unchanged} unchanged"])


def _marked(run: Run) -> str:
    if run.kind == "same":
        return re.sub(r"^((?:\S+ ){8})(?:\S+ ){4,}((?:\S+ ){7}\S+)$", r"\1… \2", run.text)
    return f"[-{run.text}-]" if run.kind == "removed" else f"{{+{run.text}+}}"
