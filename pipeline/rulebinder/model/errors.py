"""Errors that a user can act on. Each names its cause and a remedy."""


class RulebinderError(Exception):
    """Something about `subject` (a file, an id or a folder) stops the work."""

    def __init__(self, subject: str, cause: str, remedy: str) -> None:
        super().__init__(subject, cause, remedy)
        self.subject, self.cause, self.remedy = subject, cause, remedy

    def __str__(self) -> str:
        return f"{self.subject}: {self.cause.rstrip('.')}. {self.remedy}"


class SourceError(RulebinderError):
    """A source or a stored file cannot be read. The other works still build."""


class UsageError(RulebinderError):
    """The request itself is wrong, such as an id that the archive lacks."""


class LimitError(SourceError):
    """A source is past one of the limits in `limits.py`."""
