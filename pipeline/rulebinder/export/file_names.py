"""File names for records."""

import re

from rulebinder.model.ids import digest, slug

_LONGEST_NAME = 100  # characters; Windows limits a whole path to 260


def file_name(record_id: str) -> str:
    """`work/name`: safe, and distinct even where a file system ignores case."""
    work, _, rest = record_id.partition("/")
    if re.fullmatch(r"[a-z0-9]+(?:[.-][a-z0-9]+)*", rest) and len(rest) < _LONGEST_NAME:
        return record_id
    return f"{work}/{slug(rest, 80)}_{digest(rest, length=6)}"
