"""A person's decisions, as `fixes.toml` stores them."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from rulebinder.model.stored import FORMAT


class Decision(BaseModel):
    model_config = ConfigDict(extra="forbid")

    by: str
    when: str
    why: str


class Anchored(Decision):
    """A decision about a record, which holds only while the record has the quoted words."""

    record: str
    quote: str


class ErratumDecision(Anchored):
    """Settles an entry. `old` and `new` spell out an edit that the entry only implies."""

    verdict: Literal["apply", "hold", "attach"]
    target: str | None = None
    old: str | None = None
    new: str | None = None


class Dismissal(Decision):
    code: str
    record: str | None = None
    quote: str = ""  # words of the finding's message


class Decisions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = FORMAT
    erratum: list[ErratumDecision] = []
    dismiss: list[Dismissal] = []
