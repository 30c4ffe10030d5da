"""Blocks become records."""

from collections.abc import Sequence

from rulebinder.model.block import Block
from rulebinder.model.document import Work
from rulebinder.model.draft import Draft, DraftRecord
from rulebinder.model.traced import Traced


def find_structure(blocks: Sequence[Block], work: Work) -> Draft:
    """The work's outline. `work` holds only what its manifest says."""
    body = Traced.join("\n\n", (block.text for block in blocks))
    return Draft([DraftRecord("section", body=body, id=f"{work.id}/opening")])
