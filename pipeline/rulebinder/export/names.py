"""File names for records."""

import re

from rulebinder.model.ids import digest, slug


def file_name(record_id: str) -> str:
    """`work/name`: safe, and distinct even where a file system ignores case."""
    work, _, rest = record_id.partition("/")
    if re.fullmatch(r"[a-z0-9]+(?:[.-][a-z0-9]+)*", rest) and len(rest) < 100:
        return record_id
    return f"{work}/{slug(rest, 80)}_{digest(rest, length=6)}"
