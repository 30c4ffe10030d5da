"""What an errata entry asks for, and what came of it."""

from typing import Literal

from rulebinder.model.stored import Stored

Action = Literal[
    "replace_all", "replace_sentence", "replace_words", "append", "delete", "new_rule", "note"
]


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
    status: Literal["applied", "already_applied", "attached", "held", "no_target"] = "no_target"
    """Attached calls for no edit; held calls for one that is optional or unsafe."""
    cut_off: bool = False
    """Whether the entry's wording breaks off."""
    reason: str = ""
    """Why it has this status."""
    proposed: str | None = None
    """The target's body as it would read if a held edit were applied."""
    date: str | None = None
    """The date of its sheet."""
    counter: Counter | None = None
    """The details of a counter correction."""
