"""What a comparison holds. These are the fields of `diff --json`."""

from typing import Literal

from pydantic import Field

from rulebinder.editions.word_runs import DiffRun
from rulebinder.model.stored import Stored

Status = Literal["added", "removed", "renumbered", "changed", "moved"]


class RuleChange(Stored):
    """A renumbered rule whose words changed too is `renumbered`, and has `words`."""

    status: Status
    old: str | None = None
    """The id of its record in the earlier edition."""
    new: str | None = None
    old_number: str | None = None
    new_number: str | None = None
    title: str | None = None
    words: list[DiffRun] = Field(default_factory=list)
    label: str = ""
    """What to call it. A note or a table is named after the rule that holds it."""
    rule_number: str | None = None
    """The number of the nearest numbered rule that is it or holds it."""
    position: int | None = None
    """How many compared records come before it in the later edition."""
    cautions: list[str] = Field(default_factory=list)
    """Why one side's wording may be wrong."""
    entries: list[str] = Field(default_factory=list)
    """The ids of the change list's entries that describe it."""


class ListEntry(Stored):
    """An entry of a publisher's list of changes."""

    record: str
    part: str | None = None
    """The heading that it stands under."""
    text: str


class Comparison(Stored):
    old: str
    new: str
    unchanged: int
    changes: list[RuleChange]
    change_lists: list[str] = Field(default_factory=list)
    """The ids of the works that say what changed."""
    entries: list[ListEntry] = Field(default_factory=list)
    """All of their entries, with or without a difference to describe."""

    def entries_on(self, change: RuleChange) -> list[ListEntry]:
        return [entry for entry in self.entries if entry.record in change.entries]

    def is_unmentioned(self, change: RuleChange) -> bool:
        return bool(self.change_lists) and not change.entries

    @property
    def unplaced(self) -> list[ListEntry]:
        """The entries for which no difference was found."""
        placed = {name for change in self.changes for name in change.entries}
        return [entry for entry in self.entries if entry.record not in placed]
