"""Writing a corpus a document at a time, so that memory stays flat."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from rulebinder.export.corpus import document_json, document_path
from rulebinder.export.data import ocr_words
from rulebinder.export.data.csv_files import append_rows
from rulebinder.export.data.database import Database
from rulebinder.export.data.datasets import DATASETS, Column
from rulebinder.export.data.package import DataPackage
from rulebinder.export.file_names import file_name
from rulebinder.export.in_force import json_lines, table_in_force
from rulebinder.export.text import consolidated_markdown
from rulebinder.model.document import Document
from rulebinder.model.settings import Settings

DATABASE, LINES = "rules.sqlite", "rules.jsonl"


class CorpusWriter:
    """Fills an empty folder. The corpus is whole once the `with` block ends."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self._folder, self._settings = folder, settings
        self._package = DataPackage(folder)
        for name in ("works", "markdown"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        (folder / LINES).touch()
        for dataset in DATASETS:
            append_rows(folder / f"{dataset.name}.csv", [[c.name for c in dataset.columns]])
        self._database = Database(folder / DATABASE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _trace: object) -> None:
        try:
            if error is None:
                self._finish()
        finally:
            self._database.close()

    def add(self, document: Document, word_rows: Sequence[Sequence[str]] = ()) -> None:
        work = document.work.id
        document_path(self._folder, work).write_bytes(document_json(document).encode())
        self._package.describe(f"works/{work}.json", f"All of {work}.")
        markdown = f"markdown/{work}.md"
        (self._folder / markdown).write_bytes(consolidated_markdown(document).encode())
        self._package.describe(markdown, f"The rules of {work}, in force.")
        with (self._folder / LINES).open("a", encoding="utf-8", newline="") as file:
            file.writelines(json_lines(document, self._settings))
        for dataset in DATASETS:
            if rows := list(dataset.cells(document)):
                append_rows(self._folder / f"{dataset.name}.csv", rows)
                self._database.insert(dataset, rows)
        self._database.index(document)
        self._add_charts(document)
        for record in document.records:
            if record.image and (self._folder / record.image).is_file():
                self._package.describe(record.image, f"The figure {record.id}.")
        if word_rows:
            path = ocr_words.words_file(work)
            append_rows(self._folder / path, [list(ocr_words.COLUMNS), *word_rows])
            columns = [Column(name, *details) for name, details in ocr_words.COLUMNS.items()]
            self._package.describe_table(path, f"Each word that OCR read in {work}.", columns)

    def _add_charts(self, document: Document) -> None:
        for record in document.records:
            if table := table_in_force(record):
                path = f"tables/{file_name(record.id)}.csv"
                append_rows(self._folder / path, table.grid)
                self._package.describe_chart(path, record, max(map(len, table.grid)))

    def _finish(self) -> None:
        self._database.commit()
        for dataset in DATASETS:
            self._package.describe_dataset(dataset)
        self._package.describe(LINES, "One record in force a line.")
        self._package.describe(DATABASE, "The datasets, with full-text search.")
        self._package.write(self._settings)
