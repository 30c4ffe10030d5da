"""The files that a game's page offers: the most useful ones singly, and all in one archive."""

import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rulebinder.export.urls import game_url
from rulebinder.export.writer import CorpusWriter
from rulebinder.model.document import Document
from rulebinder.model.settings import Settings
from rulebinder.publish.project import Project

_DATASETS = {
    "records.csv": "Every record",
    "errata.csv": "The errata",
    "fixes.csv": "The provenance log",
    "rules.jsonl": "The rules in force, with citations",
}


class Download(NamedTuple):
    title: str
    name: str
    file: str  # its name on the site
    size: int


def offer_downloads(project: Project, game: str, documents: Sequence[Document]) -> list[Download]:
    titles = {f"markdown/{d.work.id}.md": f"{d.work.title}: the text in force" for d in documents}
    titles |= {f"works/{d.work.id}.json": f"{d.work.title}: all its data" for d in documents}
    titles |= _DATASETS
    titles[f"{game}.zip"] = "Everything, as a data package with tables and SQLite"
    downloads = []
    with tempfile.TemporaryDirectory(dir=project.root.parent) as scratch:
        folder = Path(scratch)
        with CorpusWriter(folder, Settings(title=project.title, url=project.url)) as writer:
            for document in documents:
                writer.add(document)
        _zip(folder, folder / f"{game}.zip")
        for path, title in titles.items():
            source = folder / path
            # MkDocs would make a page of a Markdown file. The link gives back its true name.
            file = source.name + ".txt" * (source.suffix == ".md")
            project.copy(source, game_url(game, "downloads/") + file)
            downloads.append(Download(title, source.name, file, source.stat().st_size))
    return downloads


def _zip(folder: Path, path: Path) -> None:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    with zipfile.ZipFile(path, "w") as archive:
        for file in files:
            entry = zipfile.ZipInfo(f"{path.stem}/{file.relative_to(folder).as_posix()}")  # undated
            entry.create_system, entry.external_attr = 3, 0o644 << 16  # Unix, on any machine
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
