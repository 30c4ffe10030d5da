"""Files that are text: plain, Markdown, HTML or a saved e-mail."""

from pathlib import Path

from rulebinder.model.block import Content
from rulebinder.read.decoding import decode
from rulebinder.read.text.lines import split_lines
from rulebinder.read.text.plain import blocks_of_lines


def read_text(path: Path, name: str, checksum: str) -> Content:
    text = decode(path.read_bytes(), name)
    return Content(blocks_of_lines(split_lines(text, name)), decoded=text)
