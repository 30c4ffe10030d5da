"""Tells the line ends that end a paragraph from those that only wrap it.

`text/line_breaks.py` judges the wording at a break. The rest is separate from
`layout/paragraphs.py`, which needs measured widths. Text copied from proportional type has only
counts of characters, and laying it out as a page cuts more sentences.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.titles import is_title, opens_with_label
from rulebinder.text.capitals import in_capitals, starts_upper
from rulebinder.text.hyphens import is_broken
from rulebinder.text.line_breaks import has_leader, leads_on, runs_on
from rulebinder.text.lists import is_bullet, is_enumerator, is_marker
from rulebinder.text.numbers import is_rule_number
from rulebinder.text.sentences import ends_clause, ends_sentence
from rulebinder.text.word_classes import MINOR_WORDS

_WIDEST = 200  # characters; no program wraps lines that are longer
_OVERRUN = 1.15  # of the margin; a short text may not show its true margin
_NEARBY = 5  # lines each way; enough to show a column's width
_LONGEST_ITEM = 12  # words, in a list whose lines have neither marks nor full stops
_SHORTEST_WRAPPED = 20  # characters; a shorter line did not end at a margin
SHORTEST_FULL = 30  # characters; a shorter line is not taken for a full one
FEWEST_CUTS = 3  # line ends inside sentences; fewer show no pattern
CUT_SHARE = 0.25  # of the lines; if blank lines cut so many sentences, the text is double-spaced
_OUTLIERS = 0.01  # of the wrapped lines; so many may overshoot the margin
_OVERLONG = 1.5  # of the margin; a longer line is an unwrapped paragraph
_EXACT_SHARE = 0.97  # of the wrapped lines; if so many had no room for a word, the margin is exact
_FEWEST_FOR_MARGIN = 5  # wrapped lines; fewer fit an exact margin by chance
_FLOWED_SHARE = 0.95  # of the wrapped lines; if so many end in a space, that marks wrapping
_SPACED_SHARE = 0.9  # of the paragraph ends; if so many have a blank line, only that ends one
_SHORT_LINE = 0.7  # of a full line; a shorter one ended for some other reason than the margin
_FULL_LINE = 0.93  # of the usual width; proportional type varies by the rest
_LONGEST_LABEL = 3  # words; a longer line before lower case is the start of a sentence
_SHORT_HEADING = 2  # words; so few capitals with no stop do not end a wrapped sentence


def sentence_runs_on(line: SourceLine, following: SourceLine) -> bool:
    """Whether a sentence plainly goes on from one line to the other."""
    if not (line.words and following.words) or following.starts_block:
        return False
    return runs_on(line.words[-1].text, following.words[0].text)


def single_spaced(lines: Sequence[SourceLine]) -> Sequence[SourceLine]:
    """Without the blank after every line, if blank lines plainly fall inside sentences."""
    if any(a.words and b.words for a, b in pairwise(lines)):
        return lines
    cut = sum(
        sentence_runs_on(a, b) and a.width > SHORTEST_FULL
        for a, b in zip(lines, lines[2:], strict=False)
    )
    if cut < max(FEWEST_CUTS, CUT_SHARE * sum(bool(line.words) for line in lines)):
        return lines
    kept = [line for before, line in pairwise(lines) if line.block or not before.words]
    return [lines[0], *kept]


@dataclass(frozen=True, slots=True)
class Wrapping:
    """How one text wraps its paragraphs, learnt from the sentences that plainly run on."""

    wrapped: bool = False
    margin: int | None = None  # the exact column, when a program wrapped fixed-width type
    spaced: bool = False  # blank lines part the paragraphs
    flowed: bool = False  # a wrapped line ends with a space

    @staticmethod
    def of(lines: Sequence[SourceLine]) -> "Wrapping":
        breaks = [
            (a, b)
            for a, b in pairwise(lines)
            if _SHORTEST_WRAPPED < a.width <= _WIDEST and sentence_runs_on(a, b)
        ]
        if not breaks:
            return Wrapping()
        widths = sorted(line.width for line, _ in breaks)
        margin = widths[-1 - int(_OUTLIERS * len(widths))]
        overlong = sum(line.width > _OVERLONG * margin for line in lines)
        exact = sum(_width_with_next_word(a, b) > margin for a, b in breaks) >= _EXACT_SHARE * len(
            breaks
        )
        unbroken = [line for line, _ in breaks if not line.raw.endswith("-")]
        flowed = (
            sum(line.raw.endswith(" ") for line in unbroken)
            > _FLOWED_SHARE * len(unbroken)
            > FEWEST_CUTS
        )
        # Paragraph ends, told by a short line that ends a sentence: is the next line blank?
        ends = [
            not following.words
            for line, following in pairwise(lines)
            if line.words
            and line.width < _SHORT_LINE * margin
            and ends_sentence(line.words[-1].text)
            and not (following.words and is_marker(following.words[0].text))
        ]
        return Wrapping(
            wrapped=len(breaks) > overlong,
            margin=margin if exact and len(breaks) >= _FEWEST_FOR_MARGIN else None,
            spaced=sum(ends) > _SPACED_SHARE * len(ends),
            flowed=flowed,
        )

    def continues(self, lines: Sequence[SourceLine], index: int, opening: SourceLine) -> bool:
        """Whether `lines[index]` goes on with the paragraph that began at `opening`."""
        previous, line = lines[index - 1], lines[index]
        last, first = previous.words[-1].text, line.words[0].text
        if line.quoted != previous.quoted or has_leader(previous.text):
            return False
        if is_broken(last) and first[0].isalnum() and not is_marker(first):
            return True
        if _closes_bracket(previous, first):
            return True
        nearby = lines[max(0, index - _NEARBY) : index + _NEARBY]
        if not self.wrapped:
            is_prose = len(previous.words) > _LONGEST_ITEM
            return sentence_runs_on(previous, line) and (is_prose or leads_on(last))
        full = partial(self._is_full, previous, line, nearby)  # slow, and often not needed
        if is_marker(first):
            is_cited = first[0] in "[(" and is_rule_number(first) and _goes_on(line)
            return (is_cited or full()) and _is_marker_in_sentence(previous, line, opening)
        if sentence_runs_on(previous, line):
            return self._sentence_goes_on(previous) or full()
        if self.flowed and not previous.raw.endswith((" ", "-", "–", "—", "/")):
            return False
        return self._paragraph_goes_on(previous, line, opening, full())

    def _is_full(
        self, previous: SourceLine, line: SourceLine, nearby: Sequence[SourceLine]
    ) -> bool:
        """Whether the next word would not have fitted."""
        if self.margin:
            return _width_with_next_word(previous, line) > self.margin >= previous.width / _OVERRUN
        widths = sorted(
            a.width
            for a, b in pairwise(nearby)
            if sentence_runs_on(a, b) and a.width > _SHORTEST_WRAPPED
        )
        usual = (
            widths[len(widths) // 2] if widths else max(SHORTEST_FULL, *(a.width for a in nearby))
        )
        return (
            previous.width <= _WIDEST and _width_with_next_word(previous, line) > _FULL_LINE * usual
        )

    def _sentence_goes_on(self, previous: SourceLine) -> bool:
        if leads_on(previous.words[-1].text):
            return True
        if self.flowed:
            return previous.raw.endswith(" ")
        return not self.margin and len(previous.words) > _LONGEST_LABEL and not _is_title(previous)

    def _paragraph_goes_on(
        self, previous: SourceLine, line: SourceLine, opening: SourceLine, full: bool
    ) -> bool:
        last = previous.words[-1].text
        if has_leader(line.text) and previous is not opening:
            return False
        if (
            _is_heading_in_capitals(line, previous)
            and line.text[-1].isalpha()
            and len(line.words) <= _SHORT_HEADING
        ):
            return False  # a line this short would end its sentence
        if not full:
            # Beside a picture, lines are short for a while.
            is_narrow = previous is not opening and _is_mid_sentence(previous, line)
            is_open = leads_on(last) and len(previous.words) > (1 if last in MINOR_WORDS else 2)
            return not self.margin and (is_narrow or is_open)
        if line.indent > previous.indent + 1 and not is_marker(previous.words[0].text):
            return not ends_sentence(last)
        if line.indent < previous.indent and previous is not opening:
            return False
        if ends_clause(last) or last.endswith((";", "]")):
            return self.spaced or not (opens_with_label(line.text) or _is_title(line))
        if previous is opening and _is_title(previous):
            return _is_title(line) and line.text.isupper() == previous.text.isupper()
        return leads_on(last) or not _is_heading_in_capitals(line, previous)


def _width_with_next_word(line: SourceLine, following: SourceLine) -> int:
    return line.width + 1 + len(following.words[0].read)


def _closes_bracket(previous: SourceLine, first: str) -> bool:
    """Whether a word closes a bracket left open above: "3.41]." does, but not the 2) of a list."""
    return not is_enumerator(first) and any(
        previous.text.rfind(left) > previous.text.rfind(right)
        and right in first
        and left not in first
        for left, right in ("()", "[]")
    )


def _goes_on(line: SourceLine) -> bool:
    return len(line.words) > 1 and line.words[1].text.islower()


def _is_mid_sentence(previous: SourceLine, line: SourceLine) -> bool:
    is_prose = _goes_on(line) and not opens_with_label(line.text)
    return previous.text[-1].isalpha() and is_prose and previous.width > _SHORT_LINE * line.width


def _is_title(line: SourceLine) -> bool:
    return is_title([word.text for word in line.words])


def _is_heading_in_capitals(line: SourceLine, previous: SourceLine) -> bool:
    return in_capitals(line.text) and _is_title(line) and not previous.text.isupper()


def _is_marker_in_sentence(previous: SourceLine, line: SourceLine, opening: SourceLine) -> bool:
    """Whether a number or dash that opens a line is only part of a wrapped sentence."""
    last, first = previous.words[-1].text, line.words[0].text
    second = line.words[1].text if len(line.words) > 1 else ""
    closed = ends_clause(last) or last.endswith(";")
    if is_bullet(first):
        return first in "-–—+" and not closed and first != opening.words[0].text
    if closed:
        return first.startswith(("[", "(")) and is_rule_number(first) and not second
    if leads_on(last) and not (last.endswith(",") and is_enumerator(first)):
        is_pair = previous.words[-2:][0].text.rstrip(",").isdecimal()  # "5 or", then "6."
        return last not in ("and", "or") or is_pair or not (second and is_enumerator(first))
    if _is_title(previous):
        return first[0] in "[(" and is_rule_number(first) and second.islower()
    if is_enumerator(first):
        return not second or (first.endswith(".") and not is_marker(opening.words[0].text))
    return not starts_upper(second) or first.endswith(("].", ")."))
