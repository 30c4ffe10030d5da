"""Numbers that only echo a rule defined elsewhere: in a summary, or in a chapter's own contents."""

from collections.abc import Sequence

from rulebinder.model.block import Block
from rulebinder.structure.candidates import STRONG, TRAILING, Candidate
from rulebinder.structure.contents import title_key
from rulebinder.structure.opener import Piece
from rulebinder.structure.wording import is_short
from rulebinder.text.numbers import parse_defined


def without_echoes(candidates: Sequence[Candidate], pieces: Sequence[Piece]) -> list[Candidate]:
    leading = [c for c in candidates if not c.after_title and c.evidence >= STRONG]
    numbers = {candidate.number for candidate in leading}
    # "Roads 4.1" is a heading only in a book that sets most of its numbers so.
    trailing = sum(candidate.bracket == TRAILING for candidate in candidates)
    habit = trailing >= 3 and trailing > sum("." in number for number in numbers)
    names = {c: name for c in leading if "." in c.number and (name := _name(c, pieces))}
    listed = _listed(names, len(pieces))
    defined = {name for candidate, name in names.items() if candidate not in listed}

    def is_echo(candidate: Candidate) -> bool:
        if candidate.after_title:
            return candidate.number in numbers or (candidate.bracket == TRAILING and not habit)
        return candidate in listed and names[candidate] in defined

    return [candidate for candidate in candidates if not is_echo(candidate)]


def _name(candidate: Candidate, pieces: Sequence[Piece]) -> tuple[str, str] | None:
    """The number and title of a block that has nothing else."""
    block = pieces[candidate.piece]
    assert isinstance(block, Block)
    if candidate.start or not candidate.titled or not is_short(block.text.text):
        return None
    return candidate.number, title_key(block.text.text[candidate.label[1] :])


def _listed(names: dict[Candidate, tuple[str, str]], count: int) -> set[Candidate]:
    """Titles with nothing under them but more such titles."""
    by_piece = {candidate.piece: candidate for candidate in names}
    listed: set[Candidate] = set()
    for candidate in reversed(names):
        below = by_piece.get(candidate.piece + 1)
        ends = candidate.piece + 1 == count
        if ends or (below and (below in listed or not _holds(candidate, below))):
            listed.add(candidate)
    lasts = ((candidate, by_piece.get(candidate.piece + 1)) for candidate in listed)
    return listed | {last for above, last in lasts if last and _path(above) < _path(last)}


def _path(candidate: Candidate) -> tuple[int, ...]:
    number = parse_defined(candidate.number)
    return number.case_path if number else ()


def _holds(above: Candidate, below: Candidate) -> bool:
    outer, inner = _path(above), _path(below)
    return len(outer) < len(inner) and inner[: len(outer)] == outer
