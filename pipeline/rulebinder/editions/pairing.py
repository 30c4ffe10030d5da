"""Pairs each record of an edition with the one that it was in the earlier edition."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from rapidfuzz import fuzz, process

from rulebinder.editions.compared_records import ComparedRecord
from rulebinder.export.urls import anchor_of

# Evidence is added to the share of words that two passages have in common. Wording counts for
# more than a number, which a new edition may give to another rule.
_SAME_TITLE, _OTHER_TITLE = 0.5, -0.1
_SAME_NUMBER = 0.25  # evidence; for the same printed number
_SAME_HOLDER = 0.2  # evidence; for standing under the same rule or heading
_OTHER_KIND = -0.1  # evidence; for another kind of record, such as a note for a rule
_ENOUGH = 0.65  # evidence; with less, one record was removed and another added
_NEARBY = 200  # unmatched passages, either way, among which a reworded one is looked for
_MOST_ALIKE = 4  # of those, how many are weighed


def pair(
    olds: Sequence[ComparedRecord], news: Sequence[ComparedRecord]
) -> dict[ComparedRecord, ComparedRecord]:
    """The old passage of each new one that has one."""
    partner: dict[ComparedRecord, ComparedRecord] = {}

    def unpaired() -> tuple[list[ComparedRecord], list[ComparedRecord]]:
        taken = set(partner.values())
        return [p for p in olds if p not in taken], [p for p in news if p not in partner]

    def pair_identical(place: Callable[[ComparedRecord], Hashable]) -> None:
        waiting: dict[Hashable, list[ComparedRecord]] = defaultdict(list)
        left, right = unpaired()
        for old in reversed(left):
            waiting[place(old), old.words].append(old)
        for new in right:
            if same := waiting[place(new), new.words]:
                partner[new] = same.pop()

    # Most of a book is unchanged, and needs no weighing.
    pair_identical(lambda passage: anchor_of(passage.record.id))
    pair_identical(lambda passage: (passage.record.number, _holder_names(passage)))
    weighed = [(_evidence(old, new), old, new) for old, new in _candidates(*unpaired())]
    weighed.sort(key=lambda each: (-each[0], each[2].position, each[1].position))
    taken: set[ComparedRecord] = set()
    for evidence, old, new in weighed:
        if evidence >= _ENOUGH and old not in taken and new not in partner:
            partner[new] = old
            taken.add(old)
    pair_identical(lambda passage: passage.words or passage)
    return partner


def _candidates(
    olds: list[ComparedRecord], news: list[ComparedRecord]
) -> Iterator[tuple[ComparedRecord, ComparedRecord]]:
    def keys(passage: ComparedRecord) -> Iterator[Hashable]:
        yield from filter(None, [passage.record.number, passage.name])
        yield passage.words

    known: dict[Hashable, list[ComparedRecord]] = defaultdict(list)
    for old in olds:
        for key in keys(old):
            known[key].append(old)
    for at, new in enumerate(news):
        middle = at * len(olds) // len(news)
        nearby = olds[max(0, middle - _NEARBY) : middle + _NEARBY]
        choices = [old.forms for old in nearby]
        alike = process.extract(new.forms, choices, scorer=fuzz.ratio, limit=_MOST_ALIKE)
        named = (old for key in keys(new) for old in known[key][:_NEARBY])
        for old in dict.fromkeys([*(nearby[index] for _, _, index in alike), *named]):
            yield old, new


def _evidence(old: ComparedRecord, new: ComparedRecord) -> float:
    evidence = fuzz.ratio(old.forms, new.forms) / 100 if old.forms or new.forms else 0
    if old.name and new.name:
        evidence += _SAME_TITLE if old.name == new.name else _OTHER_TITLE
    if old.record.number and old.record.number == new.record.number:
        evidence += _SAME_NUMBER
    holders = zip(_holder_names(old), _holder_names(new), strict=True)
    is_held_alike = any(ours and ours == theirs for ours, theirs in holders)
    evidence += _SAME_HOLDER * (is_held_alike or not (old.holder or new.holder))
    return evidence + _OTHER_KIND * (old.record.kind != new.record.kind)


def _holder_names(passage: ComparedRecord) -> tuple[str | None, str | None]:
    holder = passage.holder
    return (holder.record.number, holder.name) if holder else (None, None)
