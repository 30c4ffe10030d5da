"""Runs the stages on fixtures, with no archive."""

import hashlib
import tempfile
from pathlib import Path

from rulebinder.archive import stages
from rulebinder.decisions.schema import Decisions
from rulebinder.model.document import Source, Work
from rulebinder.model.page import ScanJob


def _read_here(items, _count):
    for item in items:
        if isinstance(item, ScanJob):
            from rulebinder.ocr import read_page

            item = read_page(item)
        yield item


def read(content, name="book.txt"):
    """The Reading of text, bytes or a path."""
    if isinstance(content, Path):
        content, name = content.read_bytes(), content.name
    data = content.encode() if isinstance(content, str) else content
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / name
        path.write_bytes(data)
        source = Source(file=name, sha256=hashlib.sha256(data).hexdigest())
        return stages.read_work([(source, path)], None, False, _read_here)


def documents(*works, decisions=None):
    """Finished documents for pairs of content and Work fields: (text, {"id": "rules"})."""
    group, decided = [], {}
    for content, fields in works:
        work, reading = Work(**fields), read(content)
        decided[work.id] = (decisions or {}).get(work.id, Decisions())
        draft = stages.draft_work(reading, work)
        group.append(stages.correct_work(draft, reading.pages, work, decided[work.id], {}))
    stages.tie_together(group, decided)
    return group


def document(content, decisions=None, **fields):
    fields = {"id": "book", **fields}
    return documents((content, fields), decisions=decisions and {fields["id"]: decisions})[0]
