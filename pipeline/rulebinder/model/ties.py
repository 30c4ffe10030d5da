"""Which works may refer to which. Sharing a game is not enough: modules reuse numbers."""

from collections.abc import Sequence

from rulebinder.model.document import Document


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
    return [other for other in group if other.work.id in boxed and other is not document]
