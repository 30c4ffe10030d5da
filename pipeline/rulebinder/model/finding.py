"""Something that a person should look at."""

from rulebinder.model.place import Place
from rulebinder.model.stored import Stored


class Finding(Stored):
    """A fault or a doubt that the pipeline reports and does not settle."""

    code: str
    """A stable name for the kind of finding, such as dangling-reference."""
    record: str | None = None
    """The record concerned, if any."""
    message: str
    """What is wrong."""
    remedy: str = ""
    """What to do about it."""
    place: Place | None = None
    """Where it stands in the source."""
    id: str = ""
    """A stable id."""
    line: int | None = None
    """For a finding about a decision, its line in fixes.toml."""
    dismissed: str | None = None
    """An editor's reason for setting it aside."""
