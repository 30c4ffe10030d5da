"""Finds the entries of errata sheets, FAQs, addenda and change lists."""

from collections.abc import Sequence

from rulebinder.errata.split.gather import gather
from rulebinder.errata.split.regions import errata_regions
from rulebinder.model.block import Block
from rulebinder.model.document import Work
from rulebinder.model.draft import DraftRecord


def find_entries(blocks: Sequence[Block], work: Work) -> list[Block | DraftRecord]:
    """The blocks, with each entry's run of them replaced by its record."""
    found: list[Block | DraftRecord] = []
    end = 0
    for region in errata_regions(blocks, work):
        found += blocks[end : region.start]
        found += gather(blocks[region.start : region.stop], len(region) == len(blocks))
        end = region.stop
    return [*found, *blocks[end:]]
