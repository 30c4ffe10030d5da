import pytest

from rulebinder.correct import correct
from rulebinder.decisions.schema import Decisions
from rulebinder.model.document import Work
from rulebinder.model.draft import Draft, DraftRecord
from rulebinder.model.traced import Traced


@pytest.fixture(scope="session")
def record():
    """Makes a draft record, so that these tests do not depend on the structure stage."""

    def make(body="", kind="rule", number="", title="", children=()):
        number, title, body = (
            text if isinstance(text, Traced) else Traced.of_source(text, "book.txt")
            for text in (number, title, body)
        )
        name = number.text or title.text or kind
        return DraftRecord(kind, number, title, body, children=list(children), id=f"book/{name}")

    return make


@pytest.fixture(scope="session")
def corrected():
    def run(*records, language="eng", usage=None):
        work = Work(id="book", language=language)
        return correct(Draft(list(records)), work, Decisions(), usage or {})

    return run
