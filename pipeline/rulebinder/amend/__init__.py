"""Errata find their targets and change them."""

from collections.abc import Mapping, Sequence

from rulebinder.model.decisions import Decisions
from rulebinder.model.document import Document


def amend(group: Sequence[Document], decisions: Mapping[str, Decisions]) -> None:
    """Fill in `errata` and the amended layer of works tied by `amends` or `companions`."""
