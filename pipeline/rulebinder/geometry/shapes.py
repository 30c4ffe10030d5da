"""Rectangles, words and lines, in points from a page's top left."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import TypeVar

from rulebinder.geometry.text_cues import ends_in_leader
from rulebinder.model.word import Word

# No gutter is narrower than this, in ems, unless a rule runs down it.
PHRASE_GAP = 0.7
_LEADER_GAP = 4.0  # from a contents entry's dots to its page number
LINE_REACH = 0.55  # ems of white between the lines of one passage, at most
NARROWEST_COLUMN = 8.0  # ems; about three words, the least that prose is set in

_LEVEL_SHARE = 0.55  # of the lower thing's height; two lines of type overlap by less
_OVERLAP = 0.5  # ems by which two words of one phrase may overlap
_BETWEEN_SHARE = 0.25  # of a label's height, that overlaps the line above when it is set between
_BAND = 8  # points of height in which a word looks for its phrase
_OPEN_PHRASES = 3  # the latest of a band, which are the only ones that a word can adjoin
LONG_WORD = 12  # letters; a longer word, such as a row of dots, weighs no more

_EDGES = attrgetter("left", "top", "right", "bottom")
_LEFT, _RIGHT, _SIZE, _TEXT = map(attrgetter, ["left", "right", "size", "text"])
_TOP, _WIDTH, _Y = map(attrgetter, ["top", "width", "y"])
_Item = TypeVar("_Item", bound="Rect")


@dataclass(slots=True, eq=False)
class Rect:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: "Rect") -> bool:
        """Whether the other's centre lies inside."""
        return self.top <= other.y <= self.bottom and self.left <= other.x <= self.right

    def shared_width(self, other: "Rect") -> float:
        """Negative when they stand apart, by the gap between them."""
        # Without `min` and `max`, which take twice as long in the commonest call of layout.
        right = self.right if self.right < other.right else other.right
        return right - (self.left if self.left > other.left else other.left)

    def shared_height(self, other: "Rect") -> float:
        bottom = self.bottom if self.bottom < other.bottom else other.bottom
        return bottom - (self.top if self.top > other.top else other.top)

    def distance(self, other: "Rect") -> float:
        """The gap across plus the gap down."""
        return max(-self.shared_width(other), 0) + max(-self.shared_height(other), 0)

    def is_near(self, other: "Rect", reach: float) -> bool:
        return self.shared_height(other) >= -reach and self.shared_width(other) >= -reach


def edges(rects: Iterable[Rect]) -> tuple[float, float, float, float]:
    lefts, tops, rights, bottoms = zip(*map(_EDGES, rects), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def around(rects: Iterable[Rect]) -> Rect:
    return Rect(*edges(rects))


@dataclass(slots=True, eq=False)
class PlacedWord(Rect):
    """Words that layout never parts: one word, a drop cap with its word, or a sideways phrase."""

    words: list[Word]
    size: float
    text: str
    order: int  # its position among the page's words, which a PDF gives as it paints them


@dataclass(slots=True, eq=False)
class TextLine(Rect):
    """Tokens side by side. Its top, bottom and size are those of its main type."""

    tokens: list[PlacedWord]
    size: float
    text: str
    _gaps: list[float] | None = None

    @staticmethod
    def of(tokens: Iterable[PlacedWord]) -> "TextLine":
        row = sorted(tokens, key=_LEFT)
        main = _main_token(row) if len(row) > 1 else row[0]
        right, text = max(map(_RIGHT, row)), " ".join(map(_TEXT, row))
        return TextLine(row[0].left, main.top, right, main.bottom, row, main.size, text)

    @property
    def words(self) -> list[Word]:
        return [word for token in self.tokens for word in token.words]

    @property
    def angle(self) -> int:
        return self.tokens[0].words[0].angle

    @property
    def order(self) -> int:
        return self.tokens[0].order

    @property
    def is_scanned(self) -> bool:
        return self.tokens[0].words[0].confidence is not None

    @property
    def gaps(self) -> list[float]:
        if self._gaps is None:
            self._gaps = [second.left - first.right for first, second in pairwise(self.tokens)]
        return self._gaps

    @property
    def bold(self) -> bool:
        return all(word.bold for word in self.words if any(map(str.isalpha, word.text))) and any(
            word.bold for word in self.words
        )

    @property
    def italic(self) -> bool:
        return all(word.italic for word in self.words)

    def pieces(self, gap: float) -> list["TextLine"]:
        """The line cut wherever this much white, in ems, parts two words."""
        if max(self.gaps, default=0) < gap * self.size:
            return [self]
        groups = [[self.tokens[0]]]
        for token, white in zip(self.tokens[1:], self.gaps, strict=True):
            if white >= gap * self.size:
                groups.append([])
            groups[-1].append(token)
        return [TextLine.of(group) for group in groups]


def _main_token(row: list[PlacedWord]) -> PlacedWord:
    """The one with the median size, letter by letter."""
    by_size = sorted(row, key=_SIZE)
    if by_size[0].size == by_size[-1].size and len(set(map(_TOP, row))) == 1:
        return row[0]
    letters = list(accumulate([min(len(token.text), LONG_WORD) for token in by_size]))
    return by_size[bisect_right(letters, letters[-1] // 2)]


def phrases(tokens: Iterable[PlacedWord], walls: Sequence[Rect] = ()) -> list[TextLine]:
    """Stretches of words so close that they must belong to one line of one column."""
    found: list[list[PlacedWord]] = []
    open_at: dict[int, list[list[PlacedWord]]] = defaultdict(list)
    for token in sorted(tokens, key=_LEFT):
        band = int(token.y // _BAND)
        own = open_at[band][-_OPEN_PHRASES:]
        for phrase in own:
            if _adjoins(phrase[-1], token, walls):
                break
        else:
            nearby = open_at[band - 1][-_OPEN_PHRASES:] + open_at[band + 1][-_OPEN_PHRASES:]
            phrase = next((p for p in nearby if _adjoins(p[-1], token, walls)), [])
            if not phrase:
                found.append(phrase)
            open_at[band].append(phrase)
        phrase.append(token)
    return [TextLine.of(phrase) for phrase in found]


def _adjoins(first: PlacedWord, second: PlacedWord, walls: Sequence[Rect]) -> bool:
    gap = (second.left - first.right) / (first.size if first.size > second.size else second.size)
    if not -_OVERLAP < gap < _LEADER_GAP:
        return False
    if gap >= PHRASE_GAP and not (second.text.isdecimal() and ends_in_leader(first.text)):
        return False
    if not ((first.top == second.top and first.height > 0) or level(first, second)):
        return False
    left, right, y = first.x, second.x, first.y
    return not walls or not any(w.top < y < w.bottom and left < w.x < right for w in walls)


def level(first: Rect, second: Rect) -> bool:
    """Whether two things stand on one line."""
    return first.shared_height(second) > _LEVEL_SHARE * min(first.height, second.height)


def rows(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    """The items that stand level, from top to bottom, each row from left to right."""
    row: list[_Item] = []
    for item in sorted(items, key=_Y):
        if row and not (level(row[-1], item) and level(max(row, key=_WIDTH), item)):
            yield sorted(row, key=_LEFT)
            row = []
        row.append(item)
    if row:
        yield sorted(row, key=_LEFT)


def lines_of(parts: Iterable[TextLine]) -> list[TextLine]:
    """The lines that these phrases of one column make.

    A label that stands halfway between two lines, as in a chart's row, goes with the upper one.
    """
    groups: list[list[TextLine]] = []
    for row in rows(parts):
        above = around(groups[-1]) if groups else None
        between = above and above.shared_height(row[0]) / row[0].height > _BETWEEN_SHARE
        if (
            between
            and above
            and row[-1].right < above.left
            and row[-1].right - row[0].left < above.width
        ):
            groups[-1] += row
        else:
            groups.append(row)
    return [
        group[0]
        if len(group) == 1
        else TextLine.of(token for part in group for token in part.tokens)
        for group in groups
    ]


def parted(items: Iterable[_Item], box: Rect) -> tuple[list[_Item], list[_Item]]:
    """The items inside the box, and the rest."""
    inside: list[_Item] = []
    outside: list[_Item] = []
    for item in items:
        (inside if box.holds(item) else outside).append(item)
    return inside, outside


def clusters(
    items: Iterable[_Item], reach: float, across: float | None = None
) -> list[list[_Item]]:
    """Groups of items that touch one another, directly or through others.

    `across` is the reach sideways, when that differs.
    """
    across = reach if across is None else across
    leader: dict[_Item, _Item] = {}

    def find(item: _Item) -> _Item:
        while leader[item] is not item:
            leader[item] = item = leader[leader[item]]
        return item

    passing: list[_Item] = []
    for item in sorted(items, key=lambda item: item.top):
        leader[item] = item
        passing = [other for other in passing if other.bottom + reach >= item.top]
        for other in passing:
            if item.left - across <= other.right and other.left - across <= item.right:
                leader[find(item)] = find(other)
        passing.append(item)
    groups: dict[_Item, list[_Item]] = defaultdict(list)
    for item in leader:
        groups[find(item)].append(item)
    return list(groups.values())
