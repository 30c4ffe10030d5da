"""`datapackage.json`: the corpus described as a Frictionless Data Package."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rulebinder.export.cautions import HELD, UNCHECKED
from rulebinder.export.data.datasets import Column, Dataset
from rulebinder.model.document import Document
from rulebinder.model.ids import digest, slug
from rulebinder.model.record import Record
from rulebinder.model.settings import Settings

Json = dict[str, Any]
_MEDIA = {
    "csv": "text/csv",
    "json": "application/json",
    "jsonl": "application/jsonl",
    "md": "text/markdown",
    "sqlite": "application/vnd.sqlite3",
    "webp": "image/webp",
}


class DataPackage:
    """Writes `datapackage.json`. Resources are kept as text, which saves memory."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._resources: list[str] = []

    def describe(self, path: str, description: str, **details: object) -> None:
        file = self._folder / path
        with file.open("rb") as stream:
            checksum = hashlib.file_digest(stream, "sha256").hexdigest()
        stem, _, extension = path.rpartition(".")
        name = stem if "/" not in stem and extension == "csv" else f"{slug(path)}-{digest(path)}"
        resource = {
            "name": name,
            "path": path,
            "description": description,
            # Given "json", frictionless takes battle-report.json for one of its own reports.
            "format": extension.upper() if extension.startswith("json") else extension,
            "mediatype": _MEDIA[extension],
            "bytes": file.stat().st_size,
            "hash": f"sha256:{checksum}",
            **details,
        }
        self._resources.append(json.dumps(resource, ensure_ascii=False))

    def describe_table(
        self, path: str, description: str, columns: Sequence[Column], **schema: object
    ) -> None:
        fields = [_field(column) for column in columns]
        details = {"type": "table", "encoding": "utf-8", "schema": {"fields": fields, **schema}}
        self.describe(path, description, dialect=_DIALECT, **details)

    def describe_dataset(self, dataset: Dataset) -> None:
        references = [(column, "records") for column in dataset.record_ids]
        references += [("work", "works")] if dataset.name != "works" else []
        keys = [
            {"fields": [column], "reference": {"resource": resource, "fields": ["id"]}}
            for column, resource in references
        ]
        path = f"{dataset.name}.csv"
        schema = {"primaryKey": dataset.key, **({"foreignKeys": keys} if keys else {})}
        self.describe_table(path, dataset.description, dataset.columns, **schema)

    def describe_chart(self, path: str, record: Record, width: int) -> None:
        """Lists a chart's file. Its columns are numbered, as printed headings may be blank."""
        columns = [Column(f"column_{nth}", "string", f"Column {nth}.") for nth in range(width)]
        schema = {"fields": [_field(column) for column in columns], "missingValues": []}
        caution = f" {HELD}" * bool(record.held_errata) + f" {UNCHECKED}" * record.unchecked
        self.describe(
            path,
            f"The table {record.id}, with its errata. Its first row is its header.{caution}",
            type="table",
            encoding="utf-8",
            dialect={**_DIALECT, "header": False},
            schema=schema,
        )

    def write(self, settings: Settings) -> None:
        schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
        schema |= Document.model_json_schema(mode="serialization")
        (self._folder / "document.schema.json").write_bytes(
            f"{json.dumps(schema, indent=1)}\n".encode()
        )
        self.describe("document.schema.json", "The JSON Schema of works/*.json.")
        head: Json = {
            "$schema": "https://datapackage.org/profiles/2.0/datapackage.json",
            "name": slug(settings.title) or "rules",
            "title": settings.title,
            "description": "Rules, errata and their provenance. A cell that a spreadsheet would "
            "run as a formula has one apostrophe put before it.",
            **({"homepage": settings.url} if settings.url else {}),
        }
        opening = json.dumps(head, ensure_ascii=False, indent=1).removesuffix("\n}")
        with (self._folder / "datapackage.json").open("w", encoding="utf-8", newline="") as file:
            file.write(f'{opening},\n "resources": [\n  ')
            file.write(",\n  ".join(self._resources))
            file.write("\n ]\n}\n")


_DIALECT: Json = {"delimiter": ",", "quoteChar": '"', "skipInitialSpace": False}


def _field(column: Column) -> Json:
    field: Json = {"name": column.name, "type": column.type, "description": column.description}
    return field | ({"constraints": {"enum": list(column.values)}} if column.values else {})
