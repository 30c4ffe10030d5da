"""Which blocks are unnumbered headings, by typography, wording and the contents list."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.model.block import Block
from rulebinder.structure import conventions
from rulebinder.structure.contents import Entry, title_key
from rulebinder.structure.notes import note_label
from rulebinder.structure.opener import is_large, is_set_off
from rulebinder.structure.wording import (
    could_be_title,
    in_capitals,
    in_title_case,
    is_bold,
    is_prose,
    is_short,
    key_of,
    reads_as_title,
)

_MARKED = re.compile(
    r"[•·▪◦‣*+–—-]|[\[(§#]?[A-Za-z]?\d{1,4}[.)\]]|\(?(?:[A-Za-z]|[IVXivx]{1,5})[.)]|\d{1,4}\b|[a-z]\d"
)
_VALUES = re.compile(r"[=|]|:\s*[-+]?\d[^:]*(?::|$)")
_SIGNATURE = re.compile(r"[-–—(]")
_STACKED = 3  # more short lines than this in a row are a list or a diagram's labels


def mark_headings(blocks: Sequence[Block], entries: Sequence[Entry]) -> list[Block]:
    """Headings get the kind `heading`, and labels inside rules lose it."""
    listed = {entry.key for entry in entries}
    flow = [at for at, block in enumerate(blocks) if _in_flow(block)]
    shown = sum(is_set_off(blocks[at]) and is_short(blocks[at].text.text) for at in flow)
    marked = list(blocks)
    stacked = 0
    for nth in reversed(range(len(flow))):
        block = blocks[flow[nth]]
        before = blocks[flow[nth - 1]] if nth else None
        after = marked[flow[nth + 1]] if nth + 1 < len(flow) else None
        if _is_label(block):
            marked[flow[nth]] = replace(block, kind="text", level=None)
        elif block.kind == "text" and after and not _MARKED.match(block.text.text):
            named = is_short(block.text.text) and title_key(block.text.text) in listed
            if named or (
                stacked < _STACKED and _is_heading(before, block, after, has_typography=shown >= 3)
            ):
                marked[flow[nth]] = replace(block, kind="heading")
        stacked = (
            stacked + 1
            if block.kind == "text"
            and is_short(block.text.text)
            and (could_be_title(block.text.text) and not _MARKED.match(block.text.text))
            else 0
        )
    return marked


def _in_flow(block: Block) -> bool:
    return block.kind not in ("furniture", "figure", "footnote") and not block.aside


def _is_label(block: Block) -> bool:
    text = block.text.text
    if block.kind != "heading" and block.kind != "text":
        return False
    return text.endswith((":", ";")) and is_short(text) and key_of(text) in conventions.LABELS


def _is_heading(before: Block | None, block: Block, after: Block, has_typography: bool) -> bool:
    text = block.text.text
    if not could_be_title(text) or _VALUES.search(text) or _SIGNATURE.match(text):
        return False
    if note_label(text):
        return False
    if is_large(block):
        return True
    introduced = before is not None and before.kind != "heading" and before.text.text.endswith(":")
    if is_bold(block.text) or block.centred:
        return reads_as_title(text) or not text.endswith(":")
    if not _opens_section(after) or (introduced and not in_capitals(text)):
        return False
    if in_capitals(text):
        return True
    if has_typography or (before and _is_loose_line(before) and not is_prose(after.text.text)):
        return False
    if text.endswith(":"):
        return in_title_case(text) and len(text.split()) <= 4 and not is_short(after.text.text)
    return reads_as_title(text)


def _is_loose_line(block: Block) -> bool:
    text = block.text.text
    return block.kind == "text" and could_be_title(text) and not in_capitals(text) and "," in text


def _opens_section(block: Block) -> bool:
    text = block.text.text
    if block.kind in ("heading", "table", "item") or _MARKED.match(text):
        return True
    return not text[:1].islower() and (is_prose(text) or text.endswith((".", ":")))
