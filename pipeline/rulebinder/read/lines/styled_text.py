"""Runs of marked-up text become traced words."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import NamedTuple
from unicodedata import normalize

from rulebinder.model.colour import Colour
from rulebinder.model.place import Place
from rulebinder.model.traced import Mark, Traced
from rulebinder.model.word import Repair, Word
from rulebinder.read.characters import WORD, cleaned
from rulebinder.read.markup.counting import raised_letters

RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
LOWERED = str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")
_LONGEST_SCRIPT = 3  # words; a longer raised phrase is only small print
_LEAST_LIFT = 2.0  # points; less only evens out a line
_BUILT_FRACTION = re.compile("[⁰¹²³⁴-⁹]+[/⁄∕][₀-₉]+")
_FRACTIONS = {normalize("NFKC", sign): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"}


@dataclass(frozen=True, slots=True)
class TextStyle:
    bold: bool = False
    italic: bool = False
    struck: bool = False
    colour: Colour | None = None
    inserted: bool = False  # these two by a tracked change
    deleted: bool = False
    raised: bool = False
    lowered: bool = False
    lift: float = 0.0  # points by which it is moved up, without being called raised
    size: float | None = None
    font: str = ""  # only if it is a font of symbols


PLAIN = TextStyle()


class StyledText(NamedTuple):
    """Text in one look. Its range is longer than the text when the source has an entity."""

    text: str
    look: TextStyle = PLAIN
    start: int | None = None
    end: int | None = None

    def cut(self, start: int, end: int) -> "StyledText":
        if self.start is None or self.end != self.start + len(self.text):
            return self._replace(text=self.text[start:end])
        end = min(end, len(self.text))
        return StyledText(self.text[start:end], self.look, self.start + start, self.start + end)


def trace(pieces: Sequence[StyledText], file: str) -> Traced:
    """The words of one line, with the spacing between them kept."""
    pieces = list(_without_small_print(pieces))
    changes = None
    if any(piece.look.deleted for piece in pieces) and not is_deleted(pieces):
        changes = _Changes(pieces)
        pieces = [piece for piece in pieces if not piece.look.deleted]
    text = "".join(piece.text for piece in pieces)
    starts = [0, *accumulate(len(piece.text) for piece in pieces)]
    parts: list[str] = []
    marks: list[Mark] = []
    length = done = 0
    for match in WORD.finditer(text):
        first, last = bisect_right(starts, match.start()) - 1, bisect_right(starts, match.end() - 1)
        runs = [
            pieces[i].cut(max(match.start() - starts[i], 0), match.end() - starts[i])
            for i in range(first, last)
        ]
        gap, done = _visible(text[done : match.start()]), match.end()
        for version in _versions(runs):
            if word := cleaned(_word(version, file, starts_line=not marks)):
                word = changes.logged(word, match.end()) if changes else word
                gap = gap or (" " if marks else "")
                marks.append(Mark(length + len(gap), word))
                parts += [gap, word.text]
                length, gap = length + len(gap) + len(word.text), ""
    return Traced("".join(parts) + _visible(text[done:]), tuple(marks))


def _without_small_print(pieces: Sequence[StyledText]) -> Iterator[StyledText]:
    """Levels long raised or lowered phrases, which are only small print, to keep their numbers."""
    before = " "
    for piece in filter(lambda each: each.text, pieces):
        look = piece.look
        if (look.raised or look.lowered) and len(piece.text.split()) > _LONGEST_SCRIPT:
            attached = 0 if before.isspace() else len(re.split(r"\s", piece.text, maxsplit=1)[0])
            yield from [piece.cut(0, attached)] if attached else []
            level = replace(look, raised=False, lowered=False)
            yield piece.cut(attached, len(piece.text))._replace(look=level)
        else:
            yield piece
        before = piece.text[-1]


def is_deleted(pieces: Sequence[StyledText]) -> bool:
    """Whether tracked changes leave nothing of these pieces."""
    shown = [piece for piece in pieces if WORD.search(piece.text)]
    return bool(shown) and all(piece.look.deleted for piece in shown)


class _Changes:
    """A line reads as if its tracked changes were accepted, and its words log what they replace."""

    def __init__(self, pieces: Sequence[StyledText]) -> None:
        self._old = [""]  # for each offset in the new text, the old text that ends there
        self._cuts: set[int] = set()
        for piece in pieces:
            if piece.look.deleted:
                self._old[-1] += piece.text
                self._cuts.add(len(self._old) - 1)
            else:
                self._old += [""] * len(piece.text) if piece.look.inserted else piece.text
        new = "".join(piece.text for piece in pieces if not piece.look.deleted)
        self._last_end = max(match.end() for match in WORD.finditer(new))
        self._done = 0

    def logged(self, word: Word, end: int) -> Word:
        stop = len(self._old) if end == self._last_end else end + 1
        start, self._done = self._done, stop
        old = " ".join("".join(self._old[start:stop]).split())
        if self._cuts.isdisjoint(range(start, stop)) or old in ("", word.text):
            return word
        return replace(word, repair=Repair(old, "normalisation", "tracked change"))


def _visible(gap: str) -> str:
    return gap if gap.isascii() else gap.replace("\u200b", "").replace("\ufeff", "")


def _versions(runs: list[StyledText]) -> Iterator[list[StyledText]]:
    """A word with a struck part gives the old word and the new, never a blend of the two."""
    if len(runs) == 1 or len({run.look.struck for run in runs}) == 1:
        yield runs
    elif _is_partly_struck(runs):
        yield runs
        yield [run for run in runs if not run.look.struck]
    else:
        yield from (list(group) for _, group in groupby(runs, lambda run: run.look.struck))


def _is_partly_struck(runs: list[StyledText]) -> bool:
    """Struck letters that end a word, or stand inside one. Those that open it were a word."""
    first = next((run for run in runs if _has_letters(run)), None)
    return first is not None and not first.look.struck


def _has_letters(run: StyledText) -> bool:
    return any(map(str.isalnum, run.text))


def _spelling(runs: list[StyledText]) -> str:
    """A word's text, in which a note's mark, a power or a fraction does not lengthen a number."""
    runs = list(_lifted(runs)) if len(runs) > 1 else runs
    if not any(run.look.raised or run.look.lowered for run in runs):
        return "".join(run.text for run in runs)
    text = ""
    for run in runs:
        is_ending = re.fullmatch(r"[^\W\d]{2,}\W*", run.text)  # as of 2nd
        is_power = run.look.raised and text[-1:].isdecimal() and not is_ending
        small = RAISED if run.look.raised else LOWERED if run.look.lowered else {}
        text += (raised_letters(run.text) if is_power else run.text).translate(small)
    return _BUILT_FRACTION.sub(
        lambda built: _FRACTIONS.get(normalize("NFKC", re.sub("[/∕]", "⁄", built[0])), built[0]),
        text,
    )


def _lifted(runs: list[StyledText]) -> Iterator[StyledText]:
    """A part of a word that stands off the line of the rest is raised or lowered."""
    line = min((run.look.lift for run in runs), key=abs)
    for run in runs:
        lift = run.look.lift - line
        if abs(lift) < _LEAST_LIFT or run.look.raised or run.look.lowered:
            yield run
        else:
            yield run._replace(look=replace(run.look, raised=lift > 0, lowered=lift < 0))


def _word(runs: list[StyledText], file: str, starts_line: bool) -> Word:
    main = runs[0] if len(runs) == 1 else max(runs, key=lambda r: (_has_letters(r), len(r.text)))
    return Word(
        _spelling(runs),
        Place(file, start=runs[0].start, end=runs[-1].end),
        size=main.look.size,
        bold=main.look.bold,
        italic=main.look.italic,
        struck=any(run.look.struck for run in runs),
        colour=main.look.colour
        or next((r.look.colour for r in runs if r.look.colour and r.text.isalnum()), None),
        starts_line=starts_line,
    )
