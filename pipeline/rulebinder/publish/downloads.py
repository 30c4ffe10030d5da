"""The files that a game and each of its works offer: the most useful singly, and all in a zip."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from rulebinder.export.data.csv_files import append_rows
from rulebinder.export.data.datasets import DATASETS
from rulebinder.export.data.writer import LINES, CorpusWriter
from rulebinder.export.urls import game_url
from rulebinder.model.document import Document
from rulebinder.model.settings import Settings
from rulebinder.publish.handouts import Handouts
from rulebinder.publish.project import Project
from rulebinder.publish.views.game import GameView

_OF_A_SHEET = {"errata": "The errata", "counters": "The corrections to counters"}
_OF_A_GAME = {"records": "Every record", **_OF_A_SHEET, "fixes": "The provenance log"}
_DATASETS = {dataset.name: dataset for dataset in DATASETS}


class Download(NamedTuple):
    title: str
    name: str
    url: str  # from the site's root
    size: int


class Downloads(NamedTuple):
    of_game: list[Download]
    of_work: dict[str, list[Download]]


def offer_downloads(
    project: Project,
    game: GameView,
    documents: Sequence[Document],
    corpus: Path,
    handouts: Handouts,
) -> Downloads:
    """Writes a game's downloads from the documents, because `corpus` also has what is withheld."""

    def offer(title: str, file: Path) -> Download:
        # MkDocs would make a page of a Markdown file. The link gives back its true name.
        url = game_url(game.id, "downloads/") + quote(file.name) + ".txt" * (file.suffix == ".md")
        project.copy(file, url)
        return Download(title, file.name, url, file.stat().st_size)

    with tempfile.TemporaryDirectory(dir=project.root.parent) as scratch:
        folder = Path(scratch)
        with CorpusWriter(folder, Settings(title=project.title, url=project.url)) as writer:
            for document in documents:
                _copy_figures(document, corpus, folder)
                writer.add(document)
        package = _zip(folder, folder / f"{game.id}.zip")
        of_game = [offer(*each) for each in _files_of_game(documents, folder)]
        of_game.append(offer("Everything, as a data package with figures and SQLite", package))
        of_work = {
            document.work.id: [offer(*each) for each in _files_of_work(document, folder)]
            for document in documents
        }
        for document in documents:
            if pdf := handouts.pdf(document, game.tied):
                (file := folder / f"{document.work.id}.pdf").write_bytes(pdf)
                of_work[document.work.id].insert(0, offer("The rules in force, to print", file))
    return Downloads(of_game, of_work)


def _files_of_game(documents: Sequence[Document], folder: Path) -> Iterator[tuple[str, Path]]:
    for name, title in _OF_A_GAME.items():
        if any(next(_DATASETS[name].cells(document), None) for document in documents):
            yield title, folder / f"{name}.csv"
    if (folder / LINES).stat().st_size:
        yield "The rules in force, with citations", folder / LINES


def _files_of_work(document: Document, folder: Path) -> Iterator[tuple[str, Path]]:
    work = document.work.id
    if document.records:
        yield "The text in force", folder / f"markdown/{work}.md"
    for name, title in _OF_A_SHEET.items():
        if rows := list(_DATASETS[name].cells(document)):
            file = folder / f"{work}.{name}.csv"
            append_rows(file, [[column.name for column in _DATASETS[name].columns], *rows])
            yield title, file
    yield "All its data", folder / f"works/{work}.json"


def _copy_figures(document: Document, corpus: Path, folder: Path) -> None:
    for image in filter(None, (record.image for record in document.records)):
        (folder / image).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(corpus / image, folder / image)


def _zip(folder: Path, path: Path) -> Path:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    with zipfile.ZipFile(path, "w") as archive:
        for file in files:
            entry = zipfile.ZipInfo(f"{path.stem}/{file.relative_to(folder).as_posix()}")  # undated
            entry.create_system, entry.external_attr = 3, 0o644 << 16  # Unix, on any machine
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    return path
