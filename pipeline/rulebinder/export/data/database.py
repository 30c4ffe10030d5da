"""The datasets as one SQLite file, with full-text search over the rules in force."""

import errno
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rulebinder.export.cautions import held_entries
from rulebinder.export.data.datasets import DATASETS, Dataset
from rulebinder.export.in_force import in_force, plain_wording, table_in_force
from rulebinder.model.document import Document

_TYPES = {"integer": "INTEGER", "boolean": "INTEGER", "number": "REAL"}


@contextmanager
def _as_disk_error() -> Iterator[None]:
    """Raises SQLite's failure to write, such as on a full disk, as an OSError."""
    try:
        yield
    except sqlite3.OperationalError as error:
        raise OSError(errno.EIO, f"the database cannot be written ({error})") from error


class Database:
    @_as_disk_error()
    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path)
        # The file is new, and is thrown away if the build stops.
        self._connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
        for dataset in DATASETS:
            columns = [f'"{c.name}" {_TYPES.get(c.type, "TEXT")}' for c in dataset.columns]
            key = f"PRIMARY KEY ({', '.join(dataset.key)})"
            self._connection.execute(f"CREATE TABLE {dataset.name} ({', '.join(columns)}, {key})")
        self._connection.executescript(
            """
            CREATE TABLE cells (record TEXT, "row" INTEGER, "column" INTEGER, text TEXT,
                PRIMARY KEY (record, "row", "column"));
            CREATE VIRTUAL TABLE search USING fts5(id UNINDEXED, work UNINDEXED, number, title,
                text, held_errata UNINDEXED, tokenize = 'porter unicode61 remove_diacritics 2');
            """
        )

    @_as_disk_error()
    def insert(self, dataset: Dataset, rows: Sequence[Sequence[object]]) -> None:
        marks = ", ".join("?" * len(dataset.columns))
        self._connection.executemany(f"INSERT INTO {dataset.name} VALUES ({marks})", rows)

    @_as_disk_error()
    def index(self, document: Document) -> None:
        work, held = document.work.id, held_entries(document)
        self._connection.executemany(
            "INSERT INTO search VALUES (?, ?, ?, ?, ?, ?)",
            (
                (
                    r.id,
                    work,
                    r.number,
                    r.amended_title or r.title,
                    plain_wording(r),
                    json.dumps(held[r.id]),
                )
                for r in in_force(document)
            ),
        )
        self._connection.executemany(
            "INSERT INTO cells VALUES (?, ?, ?, ?)",
            (
                (record.id, row, column, cell)
                for record in document.records
                if (table := table_in_force(record))
                for row, cells in enumerate(table.grid)
                for column, cell in enumerate(cells)
            ),
        )

    @_as_disk_error()
    def commit(self) -> None:
        self._connection.commit()

    def close(self) -> None:
        self._connection.close()
