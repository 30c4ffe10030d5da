"""What a build tells its caller, as it goes and at the end."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from rulebinder.model.document import Document, Work
from rulebinder.model.finding import Finding
from rulebinder.model.tally import Tally

# Called with the name of a step, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


def no_progress(step: str, done: int, total: int) -> None:
    """Shows nothing."""


@dataclass(frozen=True)
class Suggestion:
    """A likely title or tie for a work, or another work that it may be a new version of."""

    work: str
    cause: str
    remedy: str  # for the command line
    replaces: str | None = None  # the id of that other work

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}"


@dataclass
class Report:
    """The result of a call. Each message names a file, a cause and a remedy."""

    works: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    described: dict[str, Work] = field(default_factory=dict)  # what `add` took each work for
    tallies: dict[str, Tally] = field(default_factory=dict)  # by work, for those with errata
    suggestions: list[Suggestion] = field(default_factory=list)  # each is among the notices too

    def suggest(self, *suggestions: Suggestion) -> None:
        self.suggestions += suggestions
        self.notices += map(str, suggestions)

    @classmethod
    def of(cls, document: Document) -> "Report":
        """For a converted document: the pages that were not read, and the missing OCR engines."""
        return cls([document.work.id], unread_pages(document.findings), engine_notices(document))


def engine_notices(document: Document) -> list[str]:
    """What to install for a better reading, said once for a work and not for each page."""
    codes = ("missing-tesseract", "missing-language-pack")
    first = {found.code: found for found in reversed(document.findings) if found.code in codes}
    return [
        f"{found.place.file if found.place else document.work.id}: {_advice(found)}"
        for found in first.values()
    ]


def unread_pages(findings: Iterable[Finding]) -> list[str]:
    """A failure for each page that OCR could not read."""
    return [_advice(found) for found in findings if found.code == "unread-page"]


def _advice(finding: Finding) -> str:
    return f"{finding.message.rstrip('.')}. {finding.remedy}"
