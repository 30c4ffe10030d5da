"""A file becomes blocks, or pages of positioned words."""

import re
from pathlib import Path

from rulebinder.model.block import Block, Content
from rulebinder.model.traced import Traced


def read_file(path: Path, name: str, checksum: str) -> Content:
    """The content of the file at `path`, whose places call it `name`."""
    text = path.read_text("utf-8")
    lines = re.finditer(r"\S(?:[^\n]*\S)?", text)
    return Content(
        [Block("text", Traced.of_source(m[0], name, m.start())) for m in lines], decoded=text
    )
