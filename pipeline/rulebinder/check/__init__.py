"""Records are checked, and their faults become findings."""

from rulebinder.model.decisions import Decisions
from rulebinder.model.document import Document


def check(document: Document, decisions: Decisions) -> None:
    """Add to the earlier stages' findings, give each an id, and mark the dismissed ones."""
