"""What an errata entry asks for, and what came of it."""

from typing import Literal

from rulebinder.model.stored import Stored, TextField

Action = Literal[
    "replace_all", "replace_sentence", "replace_words", "append", "delete", "new_rule", "note"
]
Status = Literal["applied", "already_applied", "attached", "held", "no_target"]
About = Literal["rule", "chart", "counter", "card", "map", "other"]


class WordChange(Stored):
    """Words that an entry replaces, adds or deletes."""

    record: str
    """The id of the record that has them: the target, or a table or rule under it."""
    field: TextField = "text"
    """The text that they stand in."""
    row: int | None = None
    """A table cell's row; the header is 0."""
    column: int | None = None
    """A table cell's column, from 0."""
    before: str
    """The words until then; empty for an addition."""
    after: str
    """The new words; empty for a deletion."""


class Signature(Stored):
    """An editor's signing off of an entry."""

    by: str
    """Who did it."""
    when: str
    """The date."""
    why: str
    """The reason."""


class Counter(Stored):
    """A correction to a playing piece."""

    side: str | None = None
    """The side that the piece belongs to."""
    unit: str
    """Its designation."""
    values: str | None = None
    """The values printed on it, such as 3-2-8."""
    change: str
    """The correction."""


class Erratum(Stored):
    """One entry's bearing on one target."""

    record: str
    """The id of the entry's record."""
    number: str | None = None
    """The target's number, or its name."""
    part: str | None = None
    """The heading that the entry stands under."""
    labels: list[str] = []
    """What the entry calls itself, such as correction."""
    action: Action = "note"
    """The edit that it asks for."""
    target: str | None = None
    """The id of the record that it concerns."""
    status: Status = "no_target"
    """Attached calls for no edit; held may call for one that is optional, unsafe or unclear."""
    about: About = "rule"
    """What it corrects."""
    cut_off: bool = False
    """Whether the entry's wording breaks off."""
    code: str = ""
    """A stable name for the reason, such as place-unclear."""
    reason: str = ""
    """Why it has this status, in the one sentence that goes with the code."""
    changes: list[WordChange] = []
    """What it changed or, when it is held, what the best proposal would change."""
    settled: Signature | None = None
    """Who signed it off, if an editor did."""
    proposed: str | None = None
    """The target's body as it would read if a held edit were applied."""
    date: str | None = None
    """The date of its sheet."""
    counter: Counter | None = None
    """The details of a counter correction."""
