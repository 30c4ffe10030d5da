"""What a club has ruled on a rule. It is unofficial, and changes no wording."""

from typing import Literal

from rulebinder.model.stored import Stored

RulingKind = Literal["ruling", "house-rule"]


class ClubRuling(Stored):
    """A keeper's own ruling or house rule."""

    record: str
    """The id of the rule that it stands beside."""
    kind: RulingKind = "ruling"
    """A ruling says how the rule is read. A house rule departs from it."""
    text: str
    by: str
    """Its author."""
    when: str
    """Its date."""

    @property
    def label(self) -> str:
        return f"Unofficial {self.kind.replace('-', ' ')}"
