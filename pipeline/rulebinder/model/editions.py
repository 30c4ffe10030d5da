"""How works stand to one another as editions, as far as their descriptions tell."""

from collections.abc import Iterable

from rulebinder.model.document import Work

CHANGE_LIST = "change-list"
# In `supersedes` and `superseded_by` on the site, this stands for editions that are not published.
UNPUBLISHED = "(withheld)"


def is_one_of_several(work: Work) -> bool:
    return bool(work.supersedes or work.superseded_by)


def explains_editions(sheet: Work, works: Iterable[Work]) -> bool:
    """Whether it says how two editions differ. Such a list edits neither of them."""
    amended = (work for work in works if work.id in sheet.amends)
    return sheet.kind == CHANGE_LIST and any(map(is_one_of_several, amended))


def outdated(works: Iterable[Work]) -> set[str]:
    """The ids of superseded editions, and of the errata sheets that amend only those."""
    works = list(works)
    editions = {work.id for work in works if work.superseded_by}
    sheets = (work for work in works if work.amends and work.kind != CHANGE_LIST)
    return editions | {work.id for work in sheets if editions.issuperset(work.amends)}
