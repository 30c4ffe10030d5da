"""Which blocks are unnumbered headings, by typography, wording and the contents list."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rulebinder.model.block import Block
from rulebinder.structure import conventions
from rulebinder.structure.contents import Entry, title_key
from rulebinder.structure.notes import note_label
from rulebinder.structure.opener import Piece, division_of, is_large, is_set_off
from rulebinder.structure.wording import (
    could_be_title,
    ends_sentence,
    in_capitals,
    in_title_case,
    is_bold,
    is_prose,
    is_short,
    key_of,
    reads_as_title,
)

_MARKED = re.compile(
    r"[•·▪◦‣*+–—-]|[\[(§#]?[A-Za-z]?\d{1,4}[.)\]]|\(?(?:[A-Za-z]|[IVXivx]{1,5})[.)]"
    r"|(?:[§¶] ?)?\d{1,4}\b|[a-z]\d"
)
# Values, leaders, and lines that open as a signature, an aside or a quotation does.
_NO_HEADING = re.compile(
    r"[=|]|:\s*[-+]?\d[^:]*(?::|$)|\.{4}|^[-–—(“\"]|—$|^See\b|^(?:By|BY) [A-Z]\S+ [A-Z]"
    r"|[A-Z]{4} \d+ [A-Z]{4,12} \d+$|^(?:This|These|It) (?:is|are) |\. \[\w"
)
_CITES = re.compile(r"[(\[]\w+\.[\d.]+[)\]]$")  # a summary's lines end so, one after another
_LABELS = {label.replace(" ", "") for label in conventions.LABELS}
_CASE_LABELS = {label.replace(" ", "") for label in conventions.CASE_LABELS}
_STACKED = 3  # more short lines than this in a row are a list or a diagram's labels


def mark_headings(blocks: Sequence[Block], entries: Sequence[Entry]) -> list[Block]:
    """Headings get the kind `heading`, and labels inside rules lose it."""
    listed = {entry.key for entry in entries}
    positions = [at for at, block in enumerate(blocks) if _in_flow(block)]
    flow = [blocks[at] for at in positions]
    judge = _Judge(flow)
    marked = list(blocks)
    habitual = not _CASE_LABELS.isdisjoint(map(_label, flow))
    for nth in reversed(range(len(flow))):
        block, text = flow[nth], flow[nth].text.text
        if _label(block) and (habitual or text.endswith((":", ";"))):
            marked[positions[nth]] = replace(block, kind="text", level=None)
        elif block.kind == "text" and nth + 1 < len(flow) and not _MARKED.match(text):
            named = is_short(text) and not text.endswith(".") and title_key(text) in listed
            if named or judge.is_heading(nth, marked[positions[nth + 1]]):
                marked[positions[nth]] = replace(block, kind="heading")
    return marked


def _in_flow(block: Block) -> bool:
    return block.kind not in ("furniture", "figure", "footnote") and not block.aside


def _label(block: Block) -> str | None:
    """The label, such as "Procedure", if that is all that the block says."""
    key = key_of(block.text.text[:40]).replace(" ", "")
    return key if key in _LABELS and block.kind in ("heading", "text") else None


def _is_loose(block: Block) -> bool:
    """A short line that is neither a sentence nor numbered."""
    text = block.text.text
    plain = block.kind == "text" and not is_set_off(block) and not _MARKED.match(text)
    return plain and is_short(text) and not ends_sentence(text)


class _Judge:
    def __init__(self, flow: Sequence[Block]) -> None:
        self.flow = flow
        self.has_typography = sum(is_set_off(b) and is_short(b.text.text) for b in flow) >= 3
        self.fields = Counter(
            b.text.text[:30].partition(": ")[0] for b in flow if ": " in b.text.text[:30]
        )
        self.stack: list[int] = []  # for each block, how many loose lines stand together there
        for loose, group in groupby(flow, _is_loose):
            count = len(list(group))
            self.stack += [count * loose] * count

    def is_heading(self, nth: int, after: Block) -> bool:
        block, text = self.flow[nth], self.flow[nth].text.text
        if not could_be_title(text) or _NO_HEADING.search(text) or note_label(text):
            return False
        if ": " in text and key_of(text.partition(": ")[0]) in conventions.ASIDE_LABELS:
            return False
        neighbours = self.flow[max(nth - 1, 0) : nth + 2]
        if (
            _CITES.search(text)
            and sum(bool(_CITES.search(b.text.text[-12:])) for b in neighbours) > 1
        ):
            return False
        if is_large(block):
            return True
        if ": " in text and self.fields[text.partition(": ")[0]] >= 3:
            return False
        if is_bold(block.text) or block.centred:
            return reads_as_title(text) or not text.endswith(":")
        if not _opens_section(after):
            return False
        after_cover = 0 < self.stack[0] - nth <= 2 and nth > 1
        stacked = self.stack[nth] > _STACKED and not after_cover
        if stacked and not (is_prose(after.text.text) and in_capitals(text)):
            return bool(division_of(text))
        return in_capitals(text) or self._is_worded_as_heading(nth, after)

    def _is_worded_as_heading(self, nth: int, after: Block) -> bool:
        text = self.flow[nth].text.text
        if division_of(text):
            return True
        if self.has_typography or self._continues(nth):
            return False
        if text.endswith(":"):
            return in_title_case(text) and len(text.split()) <= 4 and not is_short(after.text.text)
        return reads_as_title(text)

    def _continues(self, nth: int) -> bool:
        """Whether the text above, past any loose lines, is still waiting for its end."""
        above = (
            b for b in reversed(self.flow[max(nth - _STACKED - 1, 0) : nth]) if not _is_loose(b)
        )
        before = next(above, None)
        if before is None or before.kind != "text" or _MARKED.match(before.text.text):
            return False
        text = before.text.text
        return text.endswith((":", ",", ";")) or (not is_short(text) and text[-1].isalpha())


def _opens_section(block: Block) -> bool:
    text = block.text.text
    if block.kind in ("heading", "table", "item") or _MARKED.match(text):
        return True
    return not text.lstrip('“"')[:1].islower() and (is_prose(text) or text.endswith((".", ":")))


def with_table_titles(pieces: Sequence[Piece], entries: Sequence[Entry]) -> list[Piece]:
    """The line above a table becomes its title, unless it heads a section that the table opens."""
    listed = {entry.key for entry in entries}
    titled: list[Piece] = []
    for piece in pieces:
        above = titled[-1] if len(titled) > 1 else None
        untitled = isinstance(piece, Block) and piece.kind == "table" and not piece.text.text
        if (
            untitled
            and isinstance(piece, Block)
            and isinstance(above, Block)
            and _is_caption(above, listed)
        ):
            titled[-1] = replace(piece, text=above.text)
        else:
            titled.append(piece)
    return titled


def _is_caption(block: Block, listed: set[str]) -> bool:
    text = block.text.text
    if block.kind not in ("text", "heading") or block.level or text.endswith(":"):
        return False
    named = not conventions.TABLE_WORDS.isdisjoint(key_of(text).split())
    if _MARKED.match(text):  # a chart printed at the back under the number of its rule
        return named and block.kind == "text" and could_be_title(text)
    if not reads_as_title(text) or title_key(text) in listed:
        return False
    return named or (block.kind == "text" and (in_title_case(text) or in_capitals(text)))
