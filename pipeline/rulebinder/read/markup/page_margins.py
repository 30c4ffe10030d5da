"""The headers and footers of a word processor's pages, which may hold more than running heads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rulebinder.model.block import Block
from rulebinder.read.lines.line import SourceLine
from rulebinder.read.margins import Margin, is_game_text, is_imprint, names_book, without_folio
from rulebinder.read.markup import flow
from rulebinder.text.page_numbers import names_page, page_number, running_head_key


@dataclass(slots=True)
class Section:
    """A run of pages with headers and footers of its own, each as blocks of furniture."""

    lines: list[SourceLine]
    heads: list[Block] = field(default_factory=list)
    feet: list[Block] = field(default_factory=list)


def blocks_in(lines: Sequence[SourceLine]) -> list[Block]:
    return [line.block for line in lines if line.block]


def blocks_with_margins(sections: Sequence[Section]) -> list[Block]:
    """What only one section's margins say joins its text, as a scenario's name and length do."""
    own = _own_keys(sections)
    lines: list[SourceLine] = []
    shared: list[Block] = []
    for section in sections:
        heads: list[SourceLine] = []
        feet: list[SourceLine] = []
        waiting = set(own)  # facing pages repeat a header
        for blocks, kept in ((section.heads, heads), (section.feet, feet)):
            for block in blocks:
                key = without_folio(block.text.text)
                if key in waiting and (kept is heads or is_game_text(block.text.text)):
                    kept += [SourceLine(block.text, flow.TEXT), SourceLine(starts_block=True)]
                    waiting.remove(key)
                elif key not in own or key in waiting:
                    shared.append(block)
        lines += [*heads, *section.lines, *feet]
    margin = Margin()
    shared = [margin.block(block.text) for block in shared]
    notes = [block for block in shared if block.aside]
    body = flow.blocks_of([*(SourceLine(block=b) for b in shared if not b.aside), *lines])
    # A rule that is on every page stands under the title, and not under any one rule.
    first = next((at for at, block in enumerate(body) if block.kind != "furniture"), len(body))
    return [*body[: first + 1], *notes, *body[first + 1 :]]


def _own_keys(sections: Sequence[Section]) -> set[str]:
    """The lines by which sections' margins differ, less those that repeat the text's headings."""
    keys = [{without_folio(b.text.text) for b in (*s.heads, *s.feet)} for s in sections]
    uses = Counter(key for each in keys for key in each)
    # A line that every scenario has is shown once. One that only some have is theirs.
    dressed = sum(map(bool, keys))
    own = {
        key for key, count in uses.items() if count == 1 or (count < dressed and is_game_text(key))
    }
    own = {key for key in own if not (is_imprint(key) or names_page(key) or page_number(key))}
    if sum(not own.isdisjoint(each) for each in keys) < 2:
        return set()
    lines = (line for section in sections for line in section.lines)
    texts = [text for line in lines if (text := line.block.text.text if line.block else line.text)]
    said = set(map(running_head_key, texts))
    names = (
        key for key in own if running_head_key(key) not in said and not names_book(key, texts[:1])
    )
    return {*names, *filter(is_game_text, own)}
