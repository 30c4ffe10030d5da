"""A ZIP file is told by its parts: a Word document, a workbook, an EPUB or an OpenDocument."""

from pathlib import Path

from rulebinder.model.block import Content
from rulebinder.model.errors import SourceError
from rulebinder.read.markup.zipped import Zipped


def read_container(path: Path, name: str, checksum: str) -> Content:
    zipped = Zipped(path, name)
    if "META-INF/container.xml" in zipped.parts:
        from rulebinder.read.epub import read_epub

        return read_epub(zipped)
    if "content.xml" in zipped.parts:
        from rulebinder.read.odf import read_odf

        return read_odf(zipped)
    if "xl/workbook.xml" in zipped.parts:
        from rulebinder.read.sheets.xlsx import read_xlsx

        return read_xlsx(zipped)
    if any(part.startswith("word/") for part in zipped.parts):
        from rulebinder.read.docx import read_docx

        return read_docx(zipped)
    cause = "it is a ZIP archive, but not a Word document, a workbook or an EPUB"
    raise SourceError(name, cause, "Unpack it, or save the document as DOCX or PDF.")
