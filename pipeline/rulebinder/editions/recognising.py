"""Tells a publisher's list of what a new edition changed from a sheet of errata."""

import re
from collections.abc import Iterable, Sequence, Set

from rulebinder.model.document import Document, Work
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


def recognise_change_lists(
    documents: Sequence[Document], undeclared: Set[str], works: Iterable[Work]
) -> None:
    """Sets the kind of those in `undeclared` that amend one of several editions among `works`.

    Errata taken for such a list would go unapplied, so the sheet must say plainly what it is.
    """
    editions = {work.id for work in works if is_one_of_several(work)}
    for document in documents:
        if document.work.id in undeclared and editions.intersection(document.work.amends):
            front = _opening(document)[:_FRONT].replace("\n", " ")
            if _LISTS.search(front) and _EDITION.search(front) and not _CORRECTS.search(front):
                document.work.kind = CHANGE_LIST


def name_change_list(document: Document) -> None:
    """A list whose first line says what it is takes that line as its title."""
    work, line = document.work, _opening(document).partition("\n")[0]
    if work.kind == CHANGE_LIST and is_list_title(line) and not is_list_title(work.title):
        work.title = line.rstrip(":. ")
        document.findings = [f for f in document.findings if f.code != "title-unsure"]


def _opening(document: Document) -> str:
    records = (r for r in document.records if r.kind != "furniture" and (r.title or r.text))
    return next((f"{r.title or ''}\n{r.text}".strip() for r in records), "")


def is_list_title(text: str) -> bool:
    """Whether a line only says that changes follow, and so describes none."""
    return bool(_LISTS.search(text)) and len(text.split()) <= _LONGEST_TITLE and "\n" not in text
