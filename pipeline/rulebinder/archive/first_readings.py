"""What `add` read in checking its files, kept so that describing them does not read them again."""

from pathlib import Path

from rulebinder.model.block import Content
from rulebinder.read import read_file

_MOST_WORDS = 300_000  # in all, about ten rulebooks; a bulk import must not fill the memory


class FirstReadings:
    """Pages are not kept, as the check reads none of their words."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, str], Content] = {}
        self._words = 0

    def read(self, path: Path, name: str, checksum: str) -> Content:
        content = read_file(path, name, checksum)
        cells = (cell for block in content.blocks for row in block.rows for cell in row)
        words = sum(len(text.marks) for text in (*(b.text for b in content.blocks), *cells))
        if not content.page_count and self._words + words <= _MOST_WORDS:
            self._kept[name, checksum] = content
            self._words += words
        return content

    def take(self, path: Path, name: str, checksum: str) -> Content:
        """As `read_file`. A reading is handed out only once, because later stages may change it."""
        return self._kept.pop((name, checksum), None) or read_file(path, name, checksum)
