"""Opens a section at each unnumbered heading that has something under it."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.structure.contents import Entry, title_key
from rulebinder.structure.nesting import find_parents
from rulebinder.structure.opener import Opener, Piece
from rulebinder.structure.prominence import Look, is_large
from rulebinder.structure.run_in import with_run_in_heads


def open_sections(pieces: Sequence[Piece], entries: Sequence[Entry]) -> list[Piece]:
    opened = [_opened(piece) for piece in pieces]
    _note_listed(opened, entries)
    titles = {title_key(p.record.title.text) for p in opened if isinstance(p, Opener)}
    empty = _empty_sections(opened)
    return with_run_in_heads(
        [
            replace(block, kind="text")
            if isinstance(block, Block) and isinstance(piece, Opener) and piece in empty
            else piece
            for block, piece in zip(pieces, opened, strict=True)
        ],
        {entry.key for entry in entries if not entry.number} - titles,
    )


def _opened(piece: Piece) -> Piece:
    if not isinstance(piece, Block) or piece.kind != "heading" or piece.aside or not piece.text:
        return piece
    title = piece.text[: len(piece.text.text.rstrip(": "))] or piece.text
    return Opener(DraftRecord("section", title=title), Look.of(piece, title))


def _note_listed(pieces: Sequence[Piece], entries: Sequence[Entry]) -> None:
    """Records on each opener whether the contents list has it, and at what level."""
    depths: dict[tuple[str, bool], deque[int | None]] = defaultdict(deque)
    for entry in entries:
        depths[entry.key, bool(entry.number)].append(entry.depth)
    openers = [piece for piece in pieces if isinstance(piece, Opener)]
    bearers = {(title_key(opener.record.title.text), bool(opener.scheme)) for opener in openers}
    for opener in openers:
        key = title_key(opener.record.title.text)
        # One of the two may lack the number, unless another heading fits the entry better.
        own = bool(opener.scheme)
        order = (own,) if (key, not own) in bearers else (own, not own)
        if listed := next(filter(None, (depths.get((key, kind)) for kind in order)), None):
            opener.look = opener.look._replace(listed=True, depth=listed.popleft())


def _is_figure(piece: Piece) -> bool:
    return isinstance(piece, Block) and piece.kind == "figure"


def _empty_sections(pieces: Sequence[Piece]) -> set[Opener]:
    """Headings with nothing under them, which are a diagram's labels or names on a cover."""
    parents = find_parents([replace(p) if isinstance(p, Opener) else p for p in pieces])
    openers = [piece for piece in pieces if isinstance(piece, Opener)]
    above = {id(o.record): id(parent.record) if parent else None for o, parent in parents.items()}
    filled: set[int | None] = {id(opener.record) for opener in openers[:1]}
    has_body = False
    lone = {
        piece
        for above_it, piece, below in zip(pieces, pieces[1:], pieces[2:], strict=False)
        if isinstance(piece, Opener) and isinstance(below, Opener) and below.scheme
        if not isinstance(above_it, Opener)
        if not _is_figure(above_it) or piece.look.bold or is_large(piece.look)  # else its label
    }
    for piece in reversed(pieces):
        if isinstance(piece, Opener):
            look, own = piece.look, id(piece.record)
            vouched = piece.scheme or look.level or look.listed or look.division
            if vouched or piece in lone or has_body or own in filled:
                filled |= {own, above[own]}
            has_body = False
        elif not (isinstance(piece, Block) and piece.kind in ("figure", "furniture")):
            has_body = True
    return {opener for opener in openers if id(opener.record) not in filled}
