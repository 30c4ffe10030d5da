"""One file becomes a document, with no archive."""

from pathlib import Path

from rulebinder.archive import stages
from rulebinder.archive.cache import Cache
from rulebinder.archive.files import checksum_within_limit
from rulebinder.archive.folders import shared_cache
from rulebinder.archive.report import Progress
from rulebinder.archive.workers import Workers, rare_collections
from rulebinder.archive.works.manifest import files_in, id_for
from rulebinder.decisions.schema import Decisions
from rulebinder.model.document import Document, Source, Work
from rulebinder.model.errors import SourceError
from rulebinder.model.faults import explaining


def convert(
    path: Path, language: str | None, fast: bool, jobs: int | None, progress: Progress, linked: bool
) -> Document:
    paths = files_in(path) if path.is_dir() else [path]
    if not paths:
        raise SourceError(
            str(path), "this folder has no files", "Name a file or a folder of pages."
        )
    sources = [(Source(file=file.name, sha256=checksum_within_limit(file)), file) for file in paths]
    name = path.resolve().name if path.is_dir() else path.stem
    work = Work(id=id_for(name), language=language, sources=[source for source, _ in sources])
    with explaining(str(path)), rare_collections():
        with Workers(Cache(shared_cache()), jobs, progress=progress) as workers:
            content = stages.read_work(sources, language, fast, workers.read_pages)
        draft = stages.draft_work(content, work)
        document = stages.correct_work(draft, content.pages, work, Decisions(), {})
        if linked:
            stages.tie_together([document], {work.id: Decisions()})
    return document
