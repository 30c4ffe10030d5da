"""Reading the documents of a corpus."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from rulebinder.model.document import Document
from rulebinder.model.errors import SourceError, UsageError
from rulebinder.model.ids import is_safe_id
from rulebinder.model.stored import FORMAT


def document_json(document: Document) -> str:
    return document.model_dump_json(indent=1) + "\n"


def document_path(corpus: Path, work_id: str) -> Path:
    return corpus / "works" / f"{work_id}.json"


def no_such_work(work_id: str) -> UsageError:
    remedy = "Check the id, or run `rulebinder build`."
    return UsageError(work_id, "the corpus has no such work", remedy)


def read_document(corpus: Path, work_id: str) -> Document:
    path = document_path(corpus, work_id)
    if not is_safe_id(work_id) or not path.is_file():
        raise no_such_work(work_id)
    data = path.read_bytes()
    try:
        return Document.model_validate_json(data)
    except ValidationError as error:
        if error.errors()[0]["loc"] == ("format",):
            cause = f"its format, {json.loads(data)['format']}, is newer than this Rulebinder's"
            raise SourceError(str(path), f"{cause} {FORMAT}", "Upgrade Rulebinder.") from error
        raise SourceError(str(path), "it is damaged", "Run `rulebinder build`.") from error


class ListedWork(NamedTuple):
    game: str
    id: str
    amends: list[str]
    publish: bool


def listed_works(corpus: Path) -> list[ListedWork]:
    """The works by game, from `works.csv`, so that no document has to be read."""
    listing = corpus / "works.csv"
    if not listing.is_file():
        raise UsageError(str(corpus), "nothing has been built yet", "Run `rulebinder build`.")
    # One cell lists all of a work's sources, and a thousand page images outgrow the usual limit.
    csv.field_size_limit(max(csv.field_size_limit(), listing.stat().st_size))
    with reading_built(listing), listing.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file)
        return sorted(
            ListedWork(row["game"], row["id"], json.loads(row["amends"]), row["publish"] == "true")
            for row in rows
        )


@contextmanager
def reading_built(path: Path) -> Iterator[None]:
    """A file of the corpus that is gone, or was saved in another form, becomes a message."""
    try:
        yield
    except (FileNotFoundError, ValueError, KeyError, TypeError, csv.Error) as error:
        cause = "it is damaged" if path.exists() else "it is missing"
        raise SourceError(str(path), cause, "Run `rulebinder build`.") from error


def games(corpus: Path) -> dict[str, list[str]]:
    """The ids of each game's works."""
    found: dict[str, list[str]] = defaultdict(list)
    for work in listed_works(corpus):
        found[work.game].append(work.id)
    return dict(found)


def read_games(corpus: Path) -> Iterator[list[Document]]:
    """Each game's documents in turn, so that memory does not grow with the archive."""
    for work_ids in games(corpus).values():
        yield [read_document(corpus, work_id) for work_id in work_ids]
