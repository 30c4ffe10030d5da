"""A character that a file cannot show is given by its code, and never dropped."""

import re
from collections.abc import Collection
from copy import deepcopy
from dataclasses import replace

from rulebinder.export.handout.model import Grid, Handout, Paragraph, Pictures, lines_of, said
from rulebinder.export.handout.runs import code_of, with_codes

# Controls and non-characters, most of which XML forbids; and private characters, which a font
# other than the book's would draw as something else.
UNSHOWABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\uf8ff\ufdd0-\ufdef\ufffe\uffff\U000f0000-\U0010ffff]"
)
_MOST_NAMED = 8  # characters; a longer list would bury the notice


def characters_of(handout: Handout) -> set[str]:
    texts = (run.text for line in lines_of(handout.blocks()) for run in line)
    return set().union(handout.title, handout.subtitle, handout.version, *texts)


def coded(handout: Handout, characters: Collection[str]) -> Handout:
    """A copy in which these characters are codes, and whose title page says so."""
    if not characters:
        return handout
    pattern = re.compile(f"([{re.escape(''.join(sorted(characters)))}])")

    def spelt(text: str) -> str:
        return pattern.sub(lambda match: code_of(match[0]), text)

    handout = deepcopy(handout)
    handout.title, handout.subtitle = spelt(handout.title), spelt(handout.subtitle)
    handout.version = spelt(handout.version)
    for line in lines_of(handout.blocks()):
        line[:] = with_codes(line, pattern)
    for block in handout.blocks():
        block.number = spelt(block.number)
        if isinstance(block, Pictures):
            block.pictures = [replace(p, description=spelt(p.description)) for p in block.pictures]
        for column in block.columns if isinstance(block, Grid) else ():
            column.longest_word = spelt(column.longest_word)
            column.longest_cell = spelt(column.longest_cell)
    warning = "Some characters cannot be shown, and are given by their Unicode numbers, as in "
    example = said(code_of(min(characters)), "code")
    handout.front.insert(0, Paragraph([said(warning), example, said(".")], "caution"))
    return handout


def named(characters: Collection[str]) -> str:
    codes = [code_of(character).strip("[]") for character in sorted(characters)]
    more = f" and {len(codes) - _MOST_NAMED} more" * (len(codes) > _MOST_NAMED)
    return ", ".join(codes[:_MOST_NAMED]) + more
