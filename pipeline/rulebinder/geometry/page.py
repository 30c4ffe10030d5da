"""A page, or half of a spread, measured in points and ready to be laid out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulebinder.geometry.fills import Fills
from rulebinder.geometry.scanned_sizes import even_sizes
from rulebinder.geometry.shapes import (
    LINE_REACH,
    LONG_WORD,
    NARROWEST_COLUMN,
    PHRASE_GAP,
    PlacedWord,
    Rect,
    TextLine,
    around,
    clusters,
    edges,
    level,
    phrases,
    rows,
)
from rulebinder.geometry.specks import parted_at_specks
from rulebinder.geometry.typography import FLUSH, HALF, WIDE_GAP
from rulebinder.model.page import Page
from rulebinder.model.place import Box, Place, enclosing
from rulebinder.model.word import Repair, Word
from rulebinder.read.characters import cleaned

_SMALLEST_CAP = 14  # points; a drop cap is as tall as two lines of the smallest type
_LONGEST_CELL = 4  # words; most lines of prose have more
_AID_SHARE = 0.3  # of a page's words; a page of rules with a chart or two has fewer in cells
_SHORTEST_RULE = 5.0  # points; shorter strokes are dots and corners
_THROUGH_TYPE = 0.25  # of a line's height; a rule so near its middle strikes it
_LABEL_LEADING = 0.25  # ems between two lines of one sideways label
_CAP_SCALE = 1.7  # times the text's size; a drop cap is about two lines tall
_CAP_OVERHANG = 0.15  # of a drop cap's size, by which its word may be kerned under it
_STROKE_GAP = 1.2  # points; the strokes of one rule meet within a line's thickness


@dataclass(slots=True, eq=False)
class MeasuredPage:
    """Each step takes the phrases that it accounts for, so no word is used twice."""

    source: Page
    box: Rect
    em: float  # the size of the book's body type
    phrases: list[TextLine]
    across: list[Rect]  # level rules
    down: list[Rect]  # upright rules
    shades: list[Rect]
    pictures: list[Rect]
    fills: Fills
    short_share: float = 0.0  # of its words, that stand in short phrases with another on their line
    floats: list[Rect] = field(default_factory=list)  # what the text flows round

    @property
    def scanned(self) -> bool:
        return self.source.info.read_by != "text"

    @property
    def is_aid(self) -> bool:
        """Whether the page is mostly charts, as a player aid is."""
        return self.short_share > _AID_SHARE

    def place(self, rect: Rect) -> Place:
        info = self.source.info
        width, height = info.width, info.height
        box = rect.left / width, rect.top / height, rect.right / width, rect.bottom / height
        return Place(info.file, info.page, box)

    def stacks(self, phrases: Iterable[TextLine]) -> list[list[TextLine]]:
        """Groups of phrases that stand one under another, as a paragraph's lines do."""
        return clusters(phrases, LINE_REACH * self.em, across=0.0)

    def barriers(self) -> list[Rect]:
        """Long rules and the edges of tints, unless they run through the type."""
        rims = [Rect(s.left, y, s.right, y) for s in self.shades for y in (s.top, s.bottom)]
        lines = (
            line for line in _mended(self.across + rims) if line.width > NARROWEST_COLUMN * self.em
        )
        walls = [wall for wall in self.down if wall.height > NARROWEST_COLUMN * self.em]
        loose = (line for line in lines if not any(self._bounds(f, line) for f in self.floats))
        return [line for line in loose if self._is_clear(line)] + walls

    def _bounds(self, item: Rect, line: Rect) -> bool:
        """Whether the line is only the frame, or a part, of something that is set apart."""
        return item.is_near(line, FLUSH * self.em) and line.width < item.width + 2 * self.em

    def _is_clear(self, line: Rect) -> bool:
        return not any(
            abs(line.y - phrase.y) < _THROUGH_TYPE * phrase.height and line.shared_width(phrase) > 0
            for phrase in self.phrases
        )

    def take(self, taken: Iterable[TextLine]) -> None:
        gone = set(taken)
        self.phrases = [phrase for phrase in self.phrases if phrase not in gone]


def body_size(pages: Sequence[Page]) -> float:
    """The median size of the type, letter by letter."""
    sizes: Counter[float] = Counter()
    for source in pages:
        for word in source.words:
            sizes[_size(word, source)] += min(len(word.text), LONG_WORD)
    passed, half = 0, sizes.total() / 2
    for size in sorted(sizes):
        if (passed := passed + sizes[size]) >= half:
            return size
    return 10.0


def _size(word: Word, source: Page) -> float:
    if word.size and word.size > 1.0:
        return word.size
    return max(word.size or round((word.box[3] - word.box[1]) * source.info.height, 1), 1.0)


def measure_page(source: Page, em: float) -> Iterator[MeasuredPage]:
    info = source.info

    width, height = info.width, info.height

    def scaled(box: Box) -> Box:
        return box[0] * width, box[1] * height, box[2] * width, box[3] * height

    def rect(box: Box) -> Rect:
        return Rect(*scaled(box))

    tokens = []
    for order, word in enumerate(source.words):
        word = cleaned(word) or word
        tokens.append(PlacedWord(*scaled(word.box), [word], _size(word, source), word.text, order))
    tokens = _with_drop_caps(_with_whole_phrases(tokens))
    if info.read_by == "ocr":
        even_sizes(tokens, em)
    rules = [rect(box) for box in source.rules]
    across = _mended([rule for rule in rules if rule.width > rule.height])
    down = _mended([rule for rule in rules if rule.width <= rule.height])
    shades, pictures = list(map(rect, source.shades)), list(map(rect, source.pictures))
    fills = Fills(source)
    fold = info.width * (info.gutter or 1.0)
    for side in (False, True) if info.gutter else (False,):
        box = Rect(fold, 0, info.width, info.height) if side else Rect(0, 0, fold, info.height)
        own = [token for token in tokens if not info.gutter or (token.x > fold) == side]
        drawn = ([r for r in rects if box.holds(r)] for rects in (across, down, shades, pictures))
        level_rules, upright, tints, art = drawn
        page = MeasuredPage(
            source, box, em, phrases(own, down), level_rules, upright, tints, art, fills
        )
        if page.scanned:
            page.phrases = parted_at_specks(page.phrases)
        page.short_share = _short_share(page.phrases)
        yield page


def _short_share(phrases: Sequence[TextLine]) -> float:
    short = (phrase for phrase in phrases if len(phrase.tokens) <= _LONGEST_CELL)
    cells = sum(len(phrase.tokens) for row in rows(short) if len(row) > 1 for phrase in row)
    return cells / max(sum(len(phrase.tokens) for phrase in phrases), 1)


def _mended(rules: list[Rect]) -> list[Rect]:
    """Programs draw a chart's rules cell by cell; these are the whole lines."""
    whole = (around(group) for group in clusters(rules, _STROKE_GAP))
    return [rule for rule in whole if max(rule.width, rule.height) >= _SHORTEST_RULE]


def _with_whole_phrases(tokens: list[PlacedWord]) -> list[PlacedWord]:
    """Sideways words keep their order, and a leader's dots their line, as one token."""
    joined: list[PlacedWord] = []
    for token in tokens:
        if (
            joined
            and (token.text == "." or token.words[0].angle)
            and _reads_on(last := joined[-1], token)
        ):
            last.left, last.top, last.right, last.bottom = edges([last, token])
            last.words += token.words
            last.text += f" {token.text}"
        else:
            joined.append(token)
    return joined


def _reads_on(first: PlacedWord, second: PlacedWord) -> bool:
    angle = second.words[0].angle
    if angle != first.words[0].angle:
        return False
    if not angle:
        dots = second.text == "." == first.words[-1].text
        return (
            dots and level(first, second) and 0 < second.left - first.right < WIDE_GAP * second.size
        )
    if angle % 180 == 90 and first.shared_width(second) < HALF * second.size:
        return first.is_near(
            second, _LABEL_LEADING * second.size
        )  # the next line of the same label
    return first.is_near(second, PHRASE_GAP * second.size)


def _with_drop_caps(tokens: list[PlacedWord]) -> list[PlacedWord]:
    large = [token for token in tokens if token.size >= _SMALLEST_CAP]
    for cap in [t for t in large if len(t.text.lstrip("\"“‘'«")) == 1 and t.text.isupper()]:
        beside = [
            token
            for token in tokens
            if _CAP_SCALE * token.size < cap.size
            and -_CAP_OVERHANG * cap.size < token.left - cap.right < token.size
            and cap.top < token.y < cap.bottom
        ]
        first = min(beside, key=lambda token: token.top, default=None)
        if first and first.text[0].isalpha():
            for token in beside:  # the lines beside a drop cap are not indented
                token.left = cap.left
            _add_cap(
                cap,
                first,
                {token.text.lower().strip(".,;:") for token in tokens if token is not first},
            )
            tokens.remove(cap)
    return tokens


def _add_cap(cap: PlacedWord, first: PlacedWord, vocabulary: set[str]) -> None:
    letter, rest = cap.words[0], first.words[0]
    tail = rest.text.lower().strip(".,;:")
    if (
        letter.text[-1] in "AIO"
        and tail in vocabulary
        and letter.text.lower() + tail not in vocabulary
    ):
        first.words = [replace(letter, size=rest.size), *first.words]
    else:
        first.words[0] = replace(
            rest,
            text=letter.text + rest.text,
            place=replace(rest.place, box=enclosing([letter.box, rest.box])),
            doubtful=letter.doubtful or rest.doubtful,
            repair=Repair(f"{letter.read} {rest.read}", "normalisation", "drop cap"),
        )
    first.text = " ".join(word.text for word in first.words)
