"""Pictures of pages and the text of sources, for figures, the site and proofreading."""

from functools import lru_cache
from pathlib import Path

from rulebinder import ocr, read
from rulebinder.archive.cache import Cache, adding
from rulebinder.archive.folders import Folders
from rulebinder.archive.versions import program_version
from rulebinder.archive.works.plan import load_settings
from rulebinder.archive.works.sources import Sources
from rulebinder.export.corpus import read_document
from rulebinder.model.document import Document, Source
from rulebinder.model.errors import SourceError
from rulebinder.model.page import PageInfo

TEXT_DPI, SCAN_DPI = 130, 170  # the least at which small print is legible; scans are less sharp
_WEBP_QUALITY = 60  # of 100; keeps pictures of pages small and still legible


class ArchiveOriginals:
    """The `Originals` of the works in an archive's corpus."""

    def __init__(self, folders: Folders) -> None:
        self._folders, self._cache = folders, Cache(folders.cache)
        self._sources = Sources(folders, load_settings(folders), self._cache)
        self._document = lru_cache(2)(lambda work: read_document(folders.corpus, work))
        self.decoded = lru_cache(2)(self._decoded)

    def page_image(self, work: str, file: str, page: int) -> Path | None:
        return self.picture(self._document(work), file, page)

    def picture(self, document: Document, file: str, page: int) -> Path | None:
        info = next((i for i in document.pages if (i.file, i.page) == (file, page)), None)
        try:
            found = self._find(document, file)
            return self._rendered(*found, info) if info and found else None
        except SourceError:
            return None  # the build has reported it

    def _decoded(self, work: str, file: str) -> str | None:
        try:
            found = self._find(self._document(work), file)
            return read.read_file(found[1], file, found[0].sha256).decoded if found else None
        except SourceError:
            return None

    def _find(self, document: Document, file: str) -> tuple[Source, Path] | None:
        source = next((source for source in document.work.sources if source.file == file), None)
        path = source and self._sources.find(document.work.id, source)
        return (source, path) if source and path else None

    def _rendered(self, source: Source, path: Path, info: PageInfo) -> Path:
        geometry = info.model_dump(exclude={"proofread", "folio", "file"})
        entry = self._cache.path("pictures", (source.sha256, geometry, program_version()))
        assert entry is not None
        picture = entry.with_suffix(".webp")
        if not _is_whole(picture):
            job = read.scan_job(path, source.file, source.sha256, info.page)
            image = ocr.page_image(job, info, TEXT_DPI if info.read_by == "text" else SCAN_DPI)
            with adding(picture) as partial:
                image.save(partial, "WEBP", quality=_WEBP_QUALITY, method=2)
        return picture


def _is_whole(picture: Path) -> bool:
    """Whether a WebP file has the length that its header states."""
    data = picture.read_bytes() if picture.is_file() else b""
    header, body = data[:8], data[8:]
    return header == b"RIFF" + len(body).to_bytes(4, "little")
