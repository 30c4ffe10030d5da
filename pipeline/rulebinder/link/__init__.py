"""Records gain their references and game terms."""

from collections.abc import Sequence

from rulebinder.model.document import Document


def link(group: Sequence[Document]) -> None:
    """Fill in `links`, `terms` and backlinks of works tied by `amends` or `companions`."""
