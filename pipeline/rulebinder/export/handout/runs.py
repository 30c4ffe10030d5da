"""A text and what is known about its ranges become runs and paragraphs."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rulebinder.export.display.layers import Change, MarkedStretch, Shown
from rulebinder.export.display.texts import ITEM, LINE
from rulebinder.export.handout.model import Author, Look, Paragraph, Run, said
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.link import Link
from rulebinder.model.record import Style

DOUBT = said("?", "sign")
GAP = said("[gap]", "sign")
CUT = said("[–]", "sign", "added")
_DEEPEST_INDENT = 3  # levels; a column has no room for more
_OPPOSITES: tuple[tuple[Change, Change], ...] = (("added", "removed"), ("removed", "added"))


@dataclass(frozen=True, slots=True)
class Marking:
    anchor: Callable[[str], str | None]  # of a record, if the hand-out has it
    fixes: bool  # whether corrected misprints are marked
    author: Author | None = None

    def runs(self, shown: Shown) -> list[Run]:
        return self._between(shown.text, shown.stretches, 0, len(shown.text))

    def paragraphs(self, shown: Shown) -> list[Paragraph]:
        """A paragraph for each line of the text."""
        text, lines = shown.text, [match.span() for match in LINE.finditer(shown.text)]
        waiting = sorted(shown.stretches, key=lambda each: each.start)[::-1]
        paragraphs, running, previous_end = [], list[MarkedStretch](), 0
        for start, end in lines:
            # What lies in the space after a line, such as a deleted sentence, goes with that line.
            following = LINE.search(text, end)
            limit = following.start() if following else len(text) + 1
            while waiting and waiting[-1].start < limit:
                running.append(waiting.pop())
            gap = text[previous_end:start]
            paragraph = Paragraph(
                runs := self._between(text, running, start, end),
                "item" if ITEM.match(text, start, end) else "text",
                indent=min((len(gap.rpartition("\n")[2]) + 1) // 2, _DEEPEST_INDENT),
                close=gap.count("\n") == 1,
                changed=is_changed(runs),
            )
            if self.author:
                self._track_break(paragraph, text[end:limit], end, running)
            paragraphs.append(paragraph)
            running, previous_end = [each for each in running if each.end > limit], end
        return paragraphs

    def _track_break(
        self, paragraph: Paragraph, gap: str, start: int, stretches: Sequence[MarkedStretch]
    ) -> None:
        """Tracks a line break that only one wording has, and any space that the other has."""

        def without(change: Change) -> str:
            gone = [each for each in stretches if each.subject == change]
            kept = enumerate(gap, start)
            return "".join(c for at, c in kept if not any(s.start <= at < s.end for s in gone))

        for change, other in _OPPOSITES:
            if "\n" in gap and "\n" not in (space := without(change)):
                paragraph.ending = Run("", (change,), author=self.author)
                paragraph.runs += [Run(" ", (other,), author=self.author)] * bool(space)

    def _between(
        self, text: str, stretches: Sequence[MarkedStretch], start: int, end: int
    ) -> list[Run]:
        def inside(offset: int) -> int:
            return min(max(offset, start), end)

        cuts = sorted({start, end, *(inside(at) for each in stretches for at in each[:2])})
        runs: list[Run] = []
        for at, until in pairwise([*cuts, end]):
            ending = (each for each in stretches if inside(each.end) == at)
            runs += dict.fromkeys(sign for each in ending if (sign := _sign(each)))
            if until > at:
                run = Run(text[at:until])
                for each in stretches:
                    run = self._with(run, each) if each.start <= at < each.end else run
                if runs and replace(runs[-1], text="") == replace(run, text=""):
                    run = replace(run, text=runs.pop().text + run.text)
                runs.append(run)
        return runs

    def _with(self, run: Run, stretch: MarkedStretch) -> Run:
        subject = stretch.subject
        if isinstance(subject, Link) and subject.target:
            return replace(run, link=self.anchor(subject.target))
        if isinstance(subject, Style) and subject.colour:
            return replace(run, ink=subject.colour)
        look = _look(stretch)
        if look is None or look in run.looks or (look == "fixed" and not self.fixes):
            return run
        author = self.author if isinstance(subject, str) else run.author
        return replace(run, looks=(*run.looks, look), author=author)


def _look(stretch: MarkedStretch) -> Look | None:
    match subject := stretch.subject:
        case Link():
            return None if subject.status == "outside" else "unresolved"
        case Style():
            return None if subject.style == "coloured" else subject.style
        case Doubt() | Fix(status="proposed"):
            return "doubt"
        case Fix():
            return "fixed" if subject.kind in ("misprint", "misreading") else None
    return subject


def _sign(stretch: MarkedStretch) -> Run | None:
    """What follows a stretch, so that it shows without colour."""
    if _look(stretch) == "doubt":
        return DOUBT
    if isinstance(stretch.subject, Fix) and stretch.subject.kind == "gap":
        return GAP
    return CUT if stretch.subject == "removed" and stretch.start == stretch.end else None


def is_changed(runs: Sequence[Run]) -> bool:
    return any("added" in run.looks or "removed" in run.looks for run in runs)


def looking(runs: Sequence[Run], look: Look) -> list[Run]:
    return [run if look in run.looks else replace(run, looks=(*run.looks, look)) for run in runs]


def with_codes(runs: Sequence[Run], unshowable: re.Pattern[str]) -> Iterator[Run]:
    """Each character that the pattern's one group matches gives way to its code."""
    for run in runs:
        first, *rest = unshowable.split(run.text)
        if not rest:
            yield run
            continue
        for nth, piece in enumerate([first, *rest]):
            if nth % 2:
                yield replace(run, text=code_of(piece), looks=(*run.looks, "code"))
            elif piece:
                yield replace(run, text=piece)


def code_of(character: str) -> str:
    return f"[U+{ord(character):04X}]"
