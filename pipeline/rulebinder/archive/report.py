"""What a build tells its caller, as it goes and at the end."""

from collections.abc import Callable
from dataclasses import dataclass, field

# Called with the name of a step, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


def no_progress(step: str, done: int, total: int) -> None:
    """Shows nothing."""


@dataclass
class Report:
    """The outcome of `add` or `build`. Each message names a file, a cause and a remedy."""

    works: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
