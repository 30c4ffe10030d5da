"""Makes the model of a work's hand-out."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from rulebinder.export.display.player_words import language_tag
from rulebinder.export.handout.appendix import Appendix
from rulebinder.export.handout.body import Body
from rulebinder.export.handout.front import front, subtitle, version
from rulebinder.export.handout.model import Block, Group, Handout, Heading, Paragraph, plain, walk
from rulebinder.export.handout.scope import Coverage, anchor_for

_MOST_LISTED = 130  # headings, which fill a page of contents
_LONGEST_KEPT = 30  # words; moving a longer paragraph to the next column would leave a gap
_DEEPEST = 6  # levels of heading that the styles tell apart


def compose(scope: Coverage, corpus: Path) -> Handout:
    setter = Body(scope, corpus)
    body, appendix = setter.blocks(), Appendix(scope, setter).blocks()
    _rank(body)
    _keep_together(body)
    _keep_together(appendix)
    depth = _depth_of_contents(_headings(body))
    for nth, heading in enumerate(_headings([*body, *appendix])):
        heading.listed = heading.level <= depth
        heading.anchors = heading.anchors or [anchor_for("heading", str(nth))]
    work = scope.work
    return Handout(
        title=work.title or work.id,
        subtitle=subtitle(scope),
        version=version(scope),
        language=language_tag(work.language),
        paper=scope.options.paper,
        front=front(scope, body),
        body=body,
        appendix=appendix,
    )


def _headings(blocks: Sequence[Block]) -> list[Heading]:
    return [block for block in walk(blocks) if isinstance(block, Heading)]


def _keep_together(blocks: Sequence[Block]) -> None:
    """A short paragraph stays with what it introduces, and with a remark on it."""
    for block, following in pairwise(blocks):
        if (
            isinstance(block, Paragraph)
            and len((text := plain(block.runs)).split()) <= _LONGEST_KEPT
        ):
            is_remark = isinstance(following, Paragraph) and following.role == "remark"
            is_shown = isinstance(following, Group) and following.role != "note"
            block.stays_with_next = is_remark or is_shown or text.endswith(":")


def _rank(body: Sequence[Block]) -> None:
    """Renumbers the headings' levels, so that a record with no title takes up none."""
    above: list[int] = []
    for heading in _headings(body):
        above = [*(level for level in above if level < heading.level), heading.level]
        heading.level = min(len(above), _DEEPEST)


def _depth_of_contents(headings: Sequence[Heading]) -> int:
    counts = Counter(heading.level for heading in headings)
    depth = 2
    while counts[depth + 1] and sum(counts[n] for n in range(depth + 2)) <= _MOST_LISTED:
        depth += 1
    return depth
