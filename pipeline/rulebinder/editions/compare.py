"""Compares two editions, record by record."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from rapidfuzz.distance import LCSseq

from rulebinder.editions.change_lists import explain
from rulebinder.editions.compared_records import ComparedRecord, passages_of
from rulebinder.editions.comparison import Comparison, RuleChange, Status
from rulebinder.editions.pairing import pair
from rulebinder.editions.word_runs import runs_between
from rulebinder.export.cautions import HELD, UNCHECKED
from rulebinder.export.doubts import doubted_words
from rulebinder.model.document import Document

_MISREAD = "Some of its words may be misread or misprinted."


class Pair:
    """Two editions, and which passage of the one became which of the other."""

    def __init__(self, old: Document, new: Document, lists: Sequence[Document] = ()) -> None:
        self.old, self.new, self._lists = old, new, lists
        self._olds, self._news = passages_of(old), passages_of(new)
        self._partner = pair(self._olds, self._news)
        self.earlier = {new.record.id: old.record.id for new, old in self._partner.items()}
        self.later = {old: new for new, old in self.earlier.items()}

    @cached_property
    def comparison(self) -> Comparison:
        """What changed in the rules in force, in the new edition's order."""
        differing = list(self._differing())
        doubted = set(doubted_words(self.old)), set(doubted_words(self.new))
        comparison = Comparison(
            old=self.old.work.id,
            new=self.new.work.id,
            unchanged=len(self._news) - sum(bool(new) for _, new in differing),
            changes=[_change(old, new, doubted) for old, new in differing],
        )
        explain(comparison, differing, [*self._olds, *self._news], self._lists)
        return comparison

    def _differing(self) -> Iterator[tuple[ComparedRecord | None, ComparedRecord | None]]:
        """The two sides of each difference, in order. A removed passage keeps its old place."""
        removed_after: dict[ComparedRecord | None, list[ComparedRecord]] = defaultdict(list)
        kept, last = set(self._partner.values()), None
        for passage in self._olds:
            if passage in kept:
                last = passage
            else:
                removed_after[last].append(passage)
        unchanged = self._unchanged()
        yield from ((gone, None) for gone in removed_after[None])
        for new in self._news:
            old = self._partner.get(new)
            if not old or old.position not in unchanged:
                yield old, new
            yield from ((gone, None) for gone in (removed_after[old] if old else ()))

    def _unchanged(self) -> set[int]:
        """The positions of the old passages that keep their words, their number and their order."""
        pairs = ((self._partner.get(new), new) for new in self._news)
        same = [
            old.position
            for old, new in pairs
            if old and (old.words, old.record.number) == (new.words, new.record.number)
        ]
        blocks = LCSseq.editops(same, sorted(same)).as_matching_blocks()
        return {position for block in blocks for position in same[block.a : block.a + block.size]}


def compare(old: Document, new: Document, lists: Sequence[Document] = ()) -> Comparison:
    return Pair(old, new, lists).comparison


def _change(
    old: ComparedRecord | None, new: ComparedRecord | None, doubted: Sequence[set[str]]
) -> RuleChange:
    shown = new or old
    assert shown
    is_reworded = not (old and new and old.words == new.words)
    sides = zip(("Earlier", "Later"), (old, new), doubted, strict=True)
    return RuleChange(
        status=_status(old, new),
        old=old.record.id if old else None,
        new=new.record.id if new else None,
        old_number=old.record.number if old else None,
        new_number=new.record.number if new else None,
        title=shown.title or None,
        words=runs_between(old.text if old else "", new.text if new else "") if is_reworded else [],
        label=_label(shown),
        rule_number=shown.rule.record.number if shown.rule else None,
        position=new.position if new else None,
        cautions=[
            f"{side} edition: {caution}"
            for side, passage, ids in sides
            if passage
            for caution in _cautions(passage, ids)
        ],
    )


def _status(old: ComparedRecord | None, new: ComparedRecord | None) -> Status:
    if not (old and new):
        return "added" if new else "removed"
    if old.record.number != new.record.number:
        return "renumbered"
    return "moved" if old.words == new.words else "changed"


def _label(passage: ComparedRecord) -> str:
    def named(each: ComparedRecord) -> str:
        return " ".join(filter(None, [each.record.number, each.title]))

    if passage.rule is passage:
        return named(passage)
    own = named(passage) or {"section": "text"}.get(passage.record.kind, passage.record.kind)
    holders = (each for each in passage.outwards() if each is not passage and named(each))
    holder = passage.rule or next(holders, None)
    return f"{named(holder)}: {own}" if holder else own[0].upper() + own[1:]


def _cautions(passage: ComparedRecord, doubted: set[str]) -> list[str]:
    record = passage.record
    reasons = {
        HELD: record.held_errata,
        UNCHECKED: record.unchecked,
        _MISREAD: record.id in doubted,
    }
    return [caution for caution, applies in reasons.items() if applies]
