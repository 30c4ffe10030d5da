"""Which blocks are unnumbered headings, by typography, wording and the contents list."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise, takewhile

from rulebinder.model.block import Block
from rulebinder.structure import conventions
from rulebinder.structure.contents import ContentsEntry, title_key
from rulebinder.structure.elements import Element
from rulebinder.structure.labels import NUMBERED
from rulebinder.structure.line_kinds import (
    could_be_title,
    is_imprint,
    is_prose,
    is_short,
    key_of,
    reads_as_title,
)
from rulebinder.structure.outlines.markers import INITIAL, rolls_covered
from rulebinder.structure.prominence import division_of, is_bold, is_large, is_set_off
from rulebinder.structure.tree.notes import is_note
from rulebinder.text.capitals import in_capitals, in_title_case
from rulebinder.text.lists import is_bullet
from rulebinder.text.numbers import WRITTEN
from rulebinder.text.sentences import ends_clause

_ABBREVIATION = re.compile(r"[^\W\d]+(?:[-./][^\W\d]+)+\.?:?\s*")  # U.S. or A-Team
_COUNTED = re.compile(r"(?:[§¶] ?)?\d{1,4}\b|[a-z]\d")  # a quantity, or a paragraph's number
# Values, leaders, and lines that open as a signature, an aside or a quotation does.
_NO_HEADING = re.compile(
    r"[=|]|:\s*[-+]?\d[^:]*(?::|$)|\.{4}|^[-–—(“\"]|—$|^See\b|^(?:By|BY) [A-Z]\S+ [A-Z]"
    r"|^(?:This|These|It) (?:is|are) |\. \[\w"
    rf"|[-+]\d+ (?:to|or) |[a-z] [-+]?\d+ (?i:{'|'.join(sorted(conventions.UNITS))})$"
)
_INDEX_ENTRY = re.compile(r"[:.] [(\[][^()]*\d[)\]]$")  # "Fords: (4.2)"
_CITES = re.compile(rf"[(\[](?=\w+\.){WRITTEN}[)\]]$")  # as a summary's lines end
_TERM = re.compile(r"[^\W\d_][^:—.\d]{1,45}(?:: |—| [–-] )\S")  # as a glossary's entries open
_COVER_PHRASE = re.compile(rf"\b(?:{'|'.join(conventions.COVER_PHRASES)}|booklet)\b", re.IGNORECASE)
_LABELS = {label.replace(" ", "") for label in conventions.LABELS}
_CASE_LABELS = {label.replace(" ", "") for label in conventions.CASE_LABELS}
_STACKED = 3  # short lines; more in a row are a list or a diagram's labels
_LONGEST_LABEL = 40  # characters; a longer block is not looked up as a label
_NEAR = 3  # blocks on each side; enough to show what kind of text a line stands in
_SMALLEST = 0.6  # of the body's type; smaller is a picture's lettering
_DISPLAY = 1.3  # times the body's type; no list is set so large
_FEWEST_ALIKE = 3  # lines; so many set alike show the book's style
_LONGEST_FIELD = 30  # characters; the name of a form's field ends within these
_LONGEST_CITATION = 12  # characters; a bracketed rule number is no longer
_LONGEST_WITH_COLON = 4  # words; a longer line with a colon introduces a list


def mark_headings(blocks: Sequence[Block], entries: Sequence[ContentsEntry]) -> list[Block]:
    """Gives headings the kind `heading`, and takes it from labels inside rules."""
    listed = {entry.key for entry in entries}
    positions = [at for at, block in enumerate(blocks) if _in_flow(block)]
    flow = [blocks[at] for at in positions]
    judge = _HeadingJudge(flow)
    marked, lettering = list(blocks), _labels_of_figures(blocks)
    has_case_labels = not _CASE_LABELS.isdisjoint(map(_label, flow))
    for nth in reversed(range(len(flow))):
        block, text = flow[nth], flow[nth].text.text
        if not is_short(text):
            continue
        if _label(block) and (has_case_labels or text.endswith((":", ";"))):
            marked[positions[nth]] = replace(block, kind="text", level=None)
        elif block.kind in ("text", "heading") and key_of(text) in conventions.CONTENTS_TITLES:
            marked[positions[nth]] = replace(block, kind="furniture", level=None)
        elif block.kind == "text" and nth + 1 < len(flow) and not _opens_with_marker(text):
            named = not text.endswith(".") and title_key(text) in listed
            named &= key_of(text) not in conventions.COVER_PHRASES
            if positions[nth] in lettering and not named:
                continue
            named |= key_of(text) in conventions.OUTSIDE_RULES and not text.endswith(".")
            if (named and not _INDEX_ENTRY.search(text)) or judge.is_heading(
                nth, marked[positions[nth + 1]]
            ):
                marked[positions[nth]] = replace(block, kind="heading")
        elif block.kind == "text" and _heads_results(block, flow[nth + 1 : nth + 2]):
            marked[positions[nth]] = replace(block, kind="heading")
    return marked


def _heads_results(block: Block, after: Sequence[Block]) -> bool:
    """Whether it is a bold title with a range of rolls, such as "4-5 Storm", over a paragraph."""
    text = block.text.text
    titled = rolls_covered(text) > 0 and is_bold(block.text) and could_be_title(text)
    return titled and in_title_case(text) and any(not is_short(below.text.text) for below in after)


def _labels_of_figures(blocks: Sequence[Block]) -> set[int]:
    """Short lines that are set alike on both sides of a figure, and name its parts."""

    def is_near_figure(at: int) -> bool:
        block, text = blocks[at], blocks[at].text.text
        if block.kind != "text":
            return block.kind == "figure"
        return not (is_large(block) or ends_clause(text) or _opens_with_marker(text)) and is_short(
            text
        )

    labels: set[int] = set()
    if not any(block.kind == "figure" for block in blocks):
        return labels
    for is_near, group in groupby(range(len(blocks)), is_near_figure):
        run = list(group) if is_near else []
        lines = [at for at in run if blocks[at].kind == "text"]
        looks = {(is_bold(blocks[at].text), in_capitals(blocks[at].text.text)) for at in lines}
        if len(lines) > _STACKED and len(looks) == 1 and lines[-1] - lines[0] >= len(lines):
            labels.update(lines)
    return labels


def _opens_with_marker(text: str) -> bool:
    """Whether a bullet or a number opens it. Initials are no number."""
    return bool(is_bullet(text[:1]) or _COUNTED.match(text) or _is_numbered(text))


def _is_numbered(text: str) -> bool:
    label = NUMBERED.match(text)
    if not label or (label["number"].isalpha() and INITIAL.match(text, label.end())):
        return False
    return any(sign in label[0] for sign in ".)]") and not _ABBREVIATION.fullmatch(label[0])


def _in_flow(block: Block) -> bool:
    return block.kind not in ("furniture", "figure", "footnote") and not block.aside


def _label(block: Block) -> str | None:
    """The label, such as "Procedure", if that is all that the block says."""
    key = key_of(block.text.text).replace(" ", "") if len(block.text) <= _LONGEST_LABEL else ""
    return key if key in _LABELS and block.kind in ("heading", "text") else None


def _is_loose(block: Block) -> bool:
    """Whether it is a short line that is neither a sentence nor numbered."""
    text = block.text.text
    return _is_fragment(block) and not _COUNTED.match(text)


def _is_fragment(block: Block) -> bool:
    """Whether it is a loose line or a value, such as a chart's cell that was read alone."""
    text = block.text.text
    if block.kind != "text" or not is_short(text) or ends_clause(text):
        return False
    return not (is_set_off(block) or is_bullet(text[:1]) or _is_numbered(text))


def _is_italic(block: Block) -> bool:
    return is_short(block.text.text) and all(word.italic for word in block.text.words)


def _opens_with_label(block: Block) -> bool:
    """Whether bold words and a colon open it, and plain words follow."""
    bold = list(takewhile(lambda mark: mark.word.bold, block.text.marks))
    return 0 < len(bold) < len(block.text.marks) and bold[-1].word.text.endswith(":")


def _opens_in_bold(block: Block) -> bool:
    return bool(block.text.marks) and block.text.marks[0].word.bold and not is_bold(block.text)


def _run_lengths(flags: Iterable[bool]) -> list[int]:
    """For each flag, how many that are set stand together there."""
    lengths: list[int] = []
    for flag, group in groupby(flags):
        count = len(list(group))
        lengths += [count * flag] * count
    return lengths


class _HeadingJudge:
    def __init__(self, flow: Sequence[Block]) -> None:
        self.flow = flow
        short = [block for block in flow if is_short(block.text.text)]
        self.has_typography = sum(map(is_set_off, short)) >= _FEWEST_ALIKE
        self.heads_in_italics = (
            sum(
                _is_italic(block)
                and in_title_case(block.text.text)
                and not is_short(after.text.text)
                for block, after in pairwise(flow)
                if block.text.marks and block.text.marks[0].word.italic
            )
            >= _FEWEST_ALIKE
        )
        self.fields = Counter(
            b.text.text[:_LONGEST_FIELD].partition(": ")[0]
            for b in flow
            if ": " in b.text.text[:_LONGEST_FIELD]
        )
        self.stack = _run_lengths(map(_is_loose, flow))
        self.fragments = _run_lengths(map(_is_fragment, flow))
        paragraphs = (nth for nth, block in enumerate(flow) if not is_short(block.text.text))
        self.cover_end = next(islice(paragraphs, 1, None), 0)

    def is_heading(self, nth: int, after: Block) -> bool:
        block, text = self.flow[nth], self.flow[nth].text.text
        if not could_be_title(text) or self._is_other_matter(nth, after):
            return False
        if is_large(block):
            return True
        if ": " in text and self.fields[text.partition(": ")[0]] >= _FEWEST_ALIKE:
            return False
        if is_bold(block.text):
            is_label = text.endswith(":") and self._is_among_labels(nth)
            return not is_label and (reads_as_title(text) or not text.endswith(":"))
        if self.fragments[nth] > _STACKED and not self._ends_cover(nth):
            if block.centred:
                return not is_short(after.text.text) and not _COUNTED.match(after.text.text)
            if _is_fragment(after):
                return bool(division_of(text)) and _opens_section(after)
        if block.centred and not (after.centred and _is_fragment(self.flow[nth + 1])):
            return reads_as_title(text) or not text.endswith(":")
        return _opens_section(after) and self._is_plain_heading(nth, after)

    def _is_other_matter(self, nth: int, after: Block) -> bool:
        """Whether it is a value, a note, a picture's or a cover's lettering, or a list's entry."""
        block, text = self.flow[nth], self.flow[nth].text.text
        return (
            bool(_NO_HEADING.search(text) or _INDEX_ENTRY.search(text))
            or is_note(text)
            or (": " in text and key_of(text.partition(": ")[0]) in conventions.ASIDE_LABELS)
            or 2 * sum(map(str.isalnum, text)) < len(text.replace(" ", ""))
            or block.scale < _SMALLEST
            or self._is_cover_lettering(nth, after)
            or self._is_entry(nth)
            or self._is_run_in(nth)
        )

    def _is_plain_heading(self, nth: int, after: Block) -> bool:
        """Whether a line in the body's type, over the opening of a section, is its heading."""
        block, text = self.flow[nth], self.flow[nth].text.text
        stacked = self.stack[nth] > _STACKED and not self._ends_cover(nth)
        if stacked and not (is_prose(after.text.text) and in_capitals(text)):
            return bool(division_of(text))
        if self.heads_in_italics and _is_italic(block) and in_title_case(text):
            return not is_short(after.text.text)
        return in_capitals(text) or self._is_worded_as_heading(nth, after)

    def _near(self, nth: int, reach: int = _NEAR) -> list[Block]:
        return [*self.flow[max(nth - reach, 0) : nth], *self.flow[nth + 1 : nth + 1 + reach]]

    def _is_among_labels(self, nth: int) -> bool:
        """Whether the paragraphs around it open with bold words and a colon."""
        near = self._near(nth)
        alone = sum(is_bold(block.text) and block.text.text.endswith(":") for block in near)
        run_in = sum(map(_opens_with_label, near))
        return run_in > 0 and run_in + alone > 1

    def _is_run_in(self, nth: int) -> bool:
        """Whether it opens in bold and goes on in plain type, as the paragraphs round it do."""
        block = self.flow[nth]
        if is_large(block) or not _opens_in_bold(block):
            return False
        return (
            sum(_opens_in_bold(b) and not is_short(b.text.text) for b in self._near(nth))
            >= _FEWEST_ALIKE
        )

    def _ends_cover(self, nth: int) -> bool:
        return 0 < self.stack[0] - nth <= 2 and nth > 1

    def _is_cover_lettering(self, nth: int, after: Block) -> bool:
        text = self.flow[nth].text.text
        if nth == 0:  # the title, whatever it says
            return False
        in_front = nth < self.cover_end and after.kind != "heading"
        return bool(is_imprint(text) or (in_front and _COVER_PHRASE.search(text)))

    def _is_entry(self, nth: int) -> bool:
        """Whether it is one line of a glossary, an index or a summary, like those around it."""
        block, text = self.flow[nth], self.flow[nth].text.text
        cites = _CITES.search(text) and block.scale < _DISPLAY
        if cites and any(
            _CITES.search(b.text.text[-_LONGEST_CITATION:]) for b in self._near(nth, 1)
        ):
            return True
        if is_large(block) or not (_TERM.match(text) or _CITES.search(text)):
            return False
        lines = self.flow[max(nth - _NEAR, 0) : nth + _NEAR + 1]
        terms = [b.text.text[0].casefold() for b in lines if b is block or _TERM.match(b.text.text)]
        return len(terms) > _NEAR and terms == sorted(terms)

    def _is_worded_as_heading(self, nth: int, after: Block) -> bool:
        text = self.flow[nth].text.text
        if self.has_typography or self._continues(nth):
            return False
        if text.endswith(":"):
            return (
                in_title_case(text)
                and len(text.split()) <= _LONGEST_WITH_COLON
                and not is_short(after.text.text)
            )
        return reads_as_title(text)

    def _continues(self, nth: int) -> bool:
        """Whether the text above, past any loose lines, stops in the middle of a sentence."""
        above = (
            b for b in reversed(self.flow[max(nth - _STACKED - 1, 0) : nth]) if not _is_loose(b)
        )
        before = next(above, None)
        if before is None or before.kind != "text" or _opens_with_marker(before.text.text):
            return False
        text = before.text.text
        return text.endswith((":", ",", ";")) or (not is_short(text) and text[-1].isalpha())


def _opens_section(block: Block) -> bool:
    text = block.text.text
    if block.kind in ("heading", "table", "item") or _opens_with_marker(text):
        return True
    return not text.lstrip('“"')[:1].islower() and (is_prose(text) or text.endswith((".", ":")))


def with_table_titles(
    elements: Sequence[Element], entries: Sequence[ContentsEntry]
) -> list[Element]:
    """Makes the line above a table its title, unless that line heads a section."""
    listed = {entry.key for entry in entries}
    titled: list[Element] = []
    for element in elements:
        above = titled[-1] if len(titled) > 1 else None
        untitled = isinstance(element, Block) and element.kind == "table" and not element.text.text
        if (
            untitled
            and isinstance(element, Block)
            and isinstance(above, Block)
            and _is_caption(above, listed)
        ):
            titled[-1] = replace(element, text=above.text)
        else:
            titled.append(element)
    return titled


def _is_caption(block: Block, listed: set[str]) -> bool:
    text = block.text.text
    if block.kind not in ("text", "heading") or block.level or text.endswith(":"):
        return False
    named = not conventions.TABLE_WORDS.isdisjoint(key_of(text).split())
    if _opens_with_marker(text):  # a chart printed at the back under the number of its rule
        return named and block.kind == "text" and could_be_title(text)
    if not reads_as_title(text) or title_key(text) in listed:
        return False
    return named or (block.kind == "text" and (in_title_case(text) or in_capitals(text)))
