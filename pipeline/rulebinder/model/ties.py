"""Which works may refer to which. Sharing a game is not enough: modules reuse numbers."""

from collections.abc import Sequence

from rulebinder.model.document import Document, Work


def reachable(document: Document, group: Sequence[Document]) -> list[Document]:
    """The other works that a work's numbers may mean: those it amends, and companions."""
    boxed = {document.work.id, *document.work.amends}
    grown = True
    while grown:
        before = len(boxed)
        for other in group:
            box = {other.work.id, *other.work.companions}
            if box & boxed:
                boxed |= box
        grown = len(boxed) > before
    works = [other.work for other in group if other.work.id in boxed]
    boxed -= _other_editions({document.work.id, *document.work.amends}, works)
    return [other for other in group if other.work.id in boxed and other is not document]


def _other_editions(named: set[str], box: list[Work]) -> set[str]:
    """The editions in a box that are not meant: all but the named one, or else the latest."""
    later = {name for work in box if work.id in named for name in work.superseded_by} - named
    kept = {work.id for work in box} - later
    return (later | {work.id for work in box if kept.intersection(work.superseded_by)}) - named
