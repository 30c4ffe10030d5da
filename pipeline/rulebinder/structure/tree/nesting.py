"""Decides which opener each opener stands under."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rulebinder.model import limits
from rulebinder.model.block import Block
from rulebinder.structure import conventions
from rulebinder.structure.elements import Element, RecordOpener
from rulebinder.structure.line_kinds import key_of
from rulebinder.structure.outlines.markers import rolls_covered
from rulebinder.structure.prominence import is_large
from rulebinder.text.numbers import is_successor

_DEEPEST = limits.NESTING // 4  # levels; later stages recurse several calls for each


def find_parents(elements: Sequence[Element]) -> dict[RecordOpener, RecordOpener | None]:
    """Each opener's parent. Numbers nest by value, and headings by prominence."""
    _assign_paths([element for element in elements if isinstance(element, RecordOpener)])
    nesting = _Nesting(elements)
    return {
        element: nesting.place(element) for element in elements if isinstance(element, RecordOpener)
    }


def _assign_paths(openers: Sequence[RecordOpener]) -> None:
    """Keeps a stray number where it stands, and gives a heading a missing number's place."""
    rules = [o.path for o in openers if o.scheme.startswith("decimal") and not o.stray]
    has_parts = any(
        after[0] < before[0] or (after < before and max(after) <= 1)
        for before, after in pairwise(rules)
    )
    last: RecordOpener | None = None
    headings: list[RecordOpener] = []
    for opener in openers:
        if not opener.scheme:
            headings.append(opener)
        if not opener.scheme.startswith("decimal"):
            continue
        above, before = opener.path[:-1], last.path if last else ()
        if opener.stray and last:
            beside = (*before, 0) if last.stands_alone and not last.stray else before
            opener.path = opener.path if above and before[: len(above)] == above else beside
        elif headings and above and before[: len(above)] != above:
            opens_part = has_parts and (not before or opener.path < before)
            if len(headings) > opens_part and not headings[-1].prominence.division:
                headings[-1].scheme, headings[-1].path = opener.scheme, above
        last, headings = opener, []


class _Nesting:
    def __init__(self, elements: Sequence[Element]) -> None:
        self.open: list[RecordOpener] = []
        self.next_number: dict[RecordOpener, RecordOpener | None] = {}
        self.directly_over: dict[
            RecordOpener, RecordOpener
        ] = {}  # for headings with no body of their own
        self.titles = Counter(
            key_of(p.record.title.text) for p in elements if isinstance(p, RecordOpener)
        )
        self.holders: set[RecordOpener] = set()
        self.last_number: RecordOpener | None = None  # the last that no other number holds
        number: RecordOpener | None = None
        following: Element | None = None
        for element in reversed(elements):
            if isinstance(element, RecordOpener):
                self.next_number[element] = number
                if isinstance(following, RecordOpener):
                    self.directly_over[element] = following
                number = element if element.scheme else number
            if not (isinstance(element, Block) and element.kind in ("furniture", "figure")):
                following = element

    def place(self, opener: RecordOpener) -> RecordOpener | None:
        depth = self._depth_of_number(opener) if opener.scheme else self._depth_of_heading(opener)
        del self.open[min(depth, _DEEPEST) :]
        parent = self.open[-1] if self.open else None
        if parent and opener.scheme and (opener.scheme == "outline" or len(opener.path) == 1):
            self.holders.add(parent)
        if opener.scheme and not opener.stray and not any(above.scheme for above in self.open):
            self.last_number = opener
        self.open.append(opener)
        return parent

    def _under_number(self, opener: RecordOpener | None) -> int:
        """The depth below the deepest open number that holds this one; 0 if none does."""
        depths = (at + 1 for at, above in enumerate(self.open) if opener and above.holds(opener))
        return max(depths, default=0)

    def _open_step(self, number: RecordOpener | None) -> int | None:
        """The depth of the step that this one counts on from."""
        steps = (at for at, above in enumerate(self.open) if above.is_step)
        return next((at for at in steps if number and self.open[at].has_same_run(number)), None)

    def _depth_of_number(self, opener: RecordOpener) -> int:
        depth = self._under_number(opener)
        if opener.is_step and depth:
            steps = (at for at in range(depth, len(self.open)) if self.open[at].scheme)
            return next(steps, len(self.open))
        if depth:
            return depth
        peers = (at for at, above in enumerate(self.open) if _are_peers(above, opener))
        depth = next(peers, len(self.open))
        while depth and not self._may_hold(self.open[depth - 1], opener):
            depth -= 1
        return depth

    def _may_hold(self, above: RecordOpener, number: RecordOpener) -> bool:
        holds_rules = above in self.holders or self.directly_over.get(above) is number
        if _is_outside_rules(above) and not holds_rules:
            return False
        if above not in self.holders and self._holds_no_chapter(above, number):
            return False
        if not number.stands_alone or above in self.holders:
            return True
        rank = above.prominence.over(number.prominence)
        if above.scheme:
            return rank >= 0
        return rank > 0 or (rank == 0 and self.directly_over.get(above) is number)

    def _holds_no_chapter(self, heading: RecordOpener, number: RecordOpener | None) -> bool:
        """Whether a heading holds only its own text, though its type ranks it over a chapter.

        Examples are an introduction before the first chapter, and an example between two.
        """
        if not number or heading.scheme or number.record.kind == "paragraph":
            return False
        if number.scheme == "outline" and not is_large(number.prominence):
            return False  # it may be a mere step
        prominence = heading.prominence
        if (
            prominence.division
            or prominence.level
            or not prominence._replace(depth=None).is_set_like(number.prominence)
        ):
            return False
        if self._leads_into(heading, number):
            return False
        if not self.last_number:
            return not conventions.OPENING_WORDS.isdisjoint(_words(heading)[:1])
        if not _is_later_chapter(number, self.last_number):
            return False
        names_part = not conventions.PART_WORDS.isdisjoint(_words(heading)[-1:])
        like_part = any(
            holder.prominence == prominence and not holder.scheme for holder in self.holders
        )
        is_part = prominence.listed or names_part or like_part
        return not is_part or _is_example(heading) or _is_outside_rules(heading)

    def _leads_into(self, heading: RecordOpener, number: RecordOpener) -> bool:
        """Whether nothing but other headings stands between the two."""
        below = self.directly_over.get(heading)
        for _ in range(_DEEPEST):
            if below is None or below.scheme:
                break
            below = self.directly_over.get(below)
        return below is number

    def _depth_of_heading(self, heading: RecordOpener) -> int:
        number = self.next_number[heading]
        floor = self._under_number(number)
        if (step := self._open_step(number)) is not None:
            floor = step + 1
        elif self._is_among_entries(heading):
            floor = max(at + 1 for at, above in enumerate(self.open) if above.scheme)
        elif (
            (last := self.last_number)
            and last in self.open
            and self._holds_no_chapter(heading, number)
        ):
            chapter = self.open.index(last)
            if _is_example(heading):
                floor = max(at + 1 for at, above in enumerate(self.open) if above.scheme)
            elif peer := self._set_alike(heading, max(floor, chapter + 1)):
                return peer
            floor = max(floor, chapter)
        closed = (at for at in range(floor, len(self.open)) if self._closes(heading, self.open[at]))
        return next(closed, len(self.open))

    def _set_alike(self, heading: RecordOpener, floor: int) -> int:
        """The depth of an open heading in the same type that the contents list has; 0 if none."""
        as_listed = heading.prominence._replace(listed=True, depth=None)
        depths = range(floor, len(self.open))
        alike = (at for at in depths if self.open[at].prominence._replace(depth=None) == as_listed)
        return next((at for at in alike if not self.open[at].scheme), 0)

    def _is_among_entries(self, heading: RecordOpener) -> bool:
        """Whether it is a heading such as "4-5 Storm" among the entries of an outline."""
        last = next((above for above in reversed(self.open) if above.scheme), None)
        return bool(last and last.scheme == "outline" and rolls_covered(heading.record.title.text))

    def _is_back_matter(self, heading: RecordOpener) -> bool:
        """Whether it heads credits or the like after the last number."""
        once = self.titles[key_of(heading.record.title.text)] == 1
        return once and self.next_number[heading] is None and _is_outside_rules(heading)

    def _is_front_matter(self, heading: RecordOpener) -> bool:
        """Whether it heads a glossary or the like before the first chapter."""
        return not self.last_number and _is_outside_rules(heading)

    def _closes(self, heading: RecordOpener, above: RecordOpener) -> bool:
        rank = heading.prominence.over(above.prominence)
        by_wording = heading.prominence.is_set_like(above.prominence)
        both_listed = (
            heading.prominence.listed and above.prominence.listed and not heading.prominence.depth
        )
        if (by_wording or both_listed) and self._is_back_matter(heading):
            return True
        if not above.scheme:
            below = self.directly_over.get(heading)
            if by_wording and below and below.scheme and self._is_front_matter(above):
                return True
            if rank == 0 and not heading.prominence.level and not heading.prominence.depth:
                return (
                    self._is_bare(heading) >= self._is_bare(above)
                    and self.directly_over.get(above) is not heading
                )
            return rank >= 0
        number = self.next_number[heading]
        if number is None and heading.prominence.listed and not heading.prominence.depth:
            return True
        between_rules = number is None or self.directly_over.get(heading) is number
        if above.stands_alone:
            return rank > 0 or (
                rank == 0
                and (between_rules or heading.prominence.capitals or bool(heading.prominence.level))
            )
        return between_rules or heading.prominence.listed or not _are_peers(above, number)

    def _is_bare(self, heading: RecordOpener) -> bool:
        """Whether a heading of the same prominence stands directly under it."""
        below = self.directly_over.get(heading)
        return (
            below is not None
            and not below.scheme
            and below.prominence.over(heading.prominence) == 0
        )


def _is_later_chapter(number: RecordOpener, last: RecordOpener) -> bool:
    if number.scheme != last.scheme or number.stray:
        return False
    if number.scheme == "outline":
        return is_successor(last.path, number.path) and not last.holds(number)
    return number.path[0] > last.path[0]


def _words(heading: RecordOpener) -> list[str]:
    return key_of(heading.record.title.text).split()


def _is_example(heading: RecordOpener) -> bool:
    """Whether its title is like "Supply Examples" or "Example of Play"."""
    words = _words(heading)
    return not conventions.EXAMPLE_WORDS.isdisjoint(words[:1] + words[-1:])


def _is_outside_rules(heading: RecordOpener) -> bool:
    return not heading.scheme and key_of(heading.record.title.text) in conventions.OUTSIDE_RULES


def _are_peers(above: RecordOpener, number: RecordOpener | None) -> bool:
    """Whether two numbers are of one level. An outline may lie inside a rule."""
    if number is None or not above.scheme:
        return False
    return number.scheme != "outline" or above.scheme == "outline"
