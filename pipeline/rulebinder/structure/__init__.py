"""Blocks become records."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from rulebinder.model.block import Block
from rulebinder.model.document import Work
from rulebinder.model.draft import Draft, DraftRecord
from rulebinder.model.finding import Finding
from rulebinder.structure.about import describe, find_title, with_cover
from rulebinder.structure.contents import Entry, mark_contents, title_key
from rulebinder.structure.errata import find_entries
from rulebinder.structure.headings import mark_headings, with_table_titles
from rulebinder.structure.ids import assign_ids
from rulebinder.structure.numbered import open_numbered
from rulebinder.structure.opener import Look, Opener, Piece
from rulebinder.structure.outlines import open_outlines
from rulebinder.structure.records import gather, is_replacement


def find_structure(blocks: Sequence[Block], work: Work) -> Draft:
    """The work's outline. `work` holds only what its manifest says."""
    blocks, entries = mark_contents(blocks)
    blocks, name = with_cover(mark_headings(blocks, entries))
    pieces, doubted = open_numbered(find_entries(blocks, work))
    pieces = with_table_titles(open_outlines(pieces), entries)
    pieces = list(_open_headings(pieces, entries))
    title = find_title(pieces)
    opening = title.record if title else DraftRecord("section")
    draft = Draft(gather([piece for piece in pieces if piece is not title], opening))
    assign_ids(draft, work.id)
    _mark_replaced(draft)
    describe(draft, blocks, name if title else None)
    draft.findings += map(_doubtful_number, doubted)
    return draft


def _open_headings(pieces: Sequence[Piece], entries: Sequence[Entry]) -> Iterator[Piece]:
    """Headings become openers, and each opener learns its level in the contents list."""
    depths: dict[str, deque[int | None]] = defaultdict(deque)
    for entry in entries:
        depths[entry.key].append(entry.depth)
    for piece in pieces:
        if (
            isinstance(piece, Block)
            and piece.kind == "heading"
            and piece.text.text
            and not piece.aside
        ):
            title = (
                piece.text[: len(piece.text.text.rstrip(": "))]
                if len(piece.text) > 1
                else piece.text
            )
            piece = Opener(DraftRecord("section", title=title), Look.of(piece, title))
        if isinstance(piece, Opener) and (listed := depths.get(title_key(piece.record.title.text))):
            piece.look = piece.look._replace(listed=True, depth=listed.popleft())
        yield piece


def _mark_replaced(draft: Draft) -> None:
    latest: dict[str, DraftRecord] = {}
    for record in draft.walk():
        if record.kind in ("rule", "paragraph") and (number := record.number.text):
            if number in latest and is_replacement(record):
                latest[number].replaced_by = record.id
            latest[number] = record


def _doubtful_number(record: DraftRecord) -> Finding:
    return Finding(
        code="doubtful-number",
        record=record.id,
        message=f"{record.number.text} may be misread; the sequence proves no other number",
        remedy="Compare it with the page, and correct it if it is wrong.",
        place=record.number.places()[0],
    )
