"""Tells a publisher's list of what a new edition changed from a sheet of errata."""

import re
from collections.abc import Sequence, Set

from rulebinder.model.document import Document
from rulebinder.model.editions import CHANGE_LIST, is_one_of_several

_FRONT = 200  # characters in which a sheet says what it is
_LONGEST_TITLE = 15  # words; a longer opening may describe a change as well
_LISTS = re.compile(
    r"^\W*changes in the \w+ edition\b|"
    r"\bchanges? ?(?:summary|list|log)\b|\b(?:summary|list) of (?:the )?changes\b"
    r"|\b(?:changes|differences) (?:between|from|since)\b|\bwhat(?:['’]s| is) new\b",
    re.IGNORECASE,
)
_EDITION = re.compile(r"\b(?:edition|version|printing|v\d)", re.IGNORECASE)
_CORRECTS = re.compile(r"\b(?:errat|correct|corrigend)", re.IGNORECASE)


def recognise_change_lists(group: Sequence[Document], undeclared: Set[str]) -> None:
    """Sets the kind of those in `undeclared` that are tied to one of several editions.

    Errata taken for such a list would go unapplied, so the sheet must say plainly what it is.
    """
    editions = {document.work.id for document in group if is_one_of_several(document.work)}
    for document in group:
        if document.work.id in undeclared and editions.intersection(document.work.amends):
            records = (r for r in document.records if r.kind != "furniture" and (r.title or r.text))
            front = next((f"{r.title or ''} {r.text}"[:_FRONT] for r in records), "")
            if _LISTS.search(front) and _EDITION.search(front) and not _CORRECTS.search(front):
                document.work.kind = CHANGE_LIST


def is_list_title(text: str) -> bool:
    """Whether a line only says that changes follow, and so describes none."""
    return bool(_LISTS.search(text)) and len(text.split()) <= _LONGEST_TITLE and "\n" not in text
