"""A game's share of the corpus, for the site to offer."""

from collections.abc import Sequence
from pathlib import Path

from rulebinder.export.writer import CorpusWriter
from rulebinder.model.document import Document
from rulebinder.model.settings import Settings


def write_downloads(
    documents: Sequence[Document], folder: Path, settings: Settings | None = None
) -> list[Path]:
    """Fill an empty folder with a corpus of these documents alone, and list its files."""
    with CorpusWriter(folder, settings or Settings()) as writer:
        for document in documents:
            writer.add(document)
    return sorted(path for path in folder.rglob("*") if path.is_file())
