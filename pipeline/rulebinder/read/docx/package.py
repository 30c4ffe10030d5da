"""The parts of a DOCX file, unpacked within limits and parsed without fetching anything."""

import posixpath
import zipfile
import zlib
from pathlib import Path

from lxml import etree

from rulebinder.model import limits
from rulebinder.model.errors import LimitError, SourceError
from rulebinder.read.flow import check_depth

Element = etree._Element
_AGAIN = "Copy it again, or open it in a word processor and save it as DOCX."


class Package:
    """Tags and attributes lose their namespaces, in which the dialects of DOCX differ."""

    def __init__(self, path: Path, name: str) -> None:
        self.name = name
        self._parts: dict[str, bytes] = {}
        try:
            with zipfile.ZipFile(path) as archive:
                self._unpack(archive)
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            OSError,
            ValueError,
            RuntimeError,
        ) as error:
            raise SourceError(name, "it is a damaged or truncated ZIP file", _AGAIN) from error
        self._main = next(iter(self._targets("", "officeDocument")), "word/document.xml")
        document = self._parsed(self._main)
        body = None if document is None else document.find("body")
        if body is None:
            cause = "it is a ZIP archive, but not a Word document"
            raise SourceError(name, cause, "Unpack it, or save the document as DOCX or PDF.")
        self.body = body

    def _unpack(self, archive: zipfile.ZipFile) -> None:
        entries = archive.infolist()
        wanted = [entry for entry in entries if entry.filename.endswith((".xml", ".rels"))]
        # zipfile reads no more of an entry than the size that it declares.
        for chosen, limit in ((entries, limits.UNPACKED_BYTES), (wanted, limits.MARKUP_BYTES)):
            if sum(entry.file_size for entry in chosen) > limit:
                cause = f"it unpacks to more than the limit of {limit // 1024**2} MB"
                raise LimitError(self.name, cause, "Split it into several files.")
        if any(entry.flag_bits & 1 for entry in wanted):
            raise SourceError(self.name, "it needs a password", "Save a copy without one.")
        if any(entry.compress_type > zipfile.ZIP_DEFLATED for entry in wanted):
            raise zipfile.BadZipFile("Word uses no other compression")
        for entry in wanted:
            with archive.open(entry) as part:
                self._parts[entry.filename] = part.read(entry.file_size)

    def related(self, kind: str) -> list[Element]:
        """The document's parts of one kind, such as styles or header."""
        parts = map(self._parsed, self._targets(self._main, kind))
        return [part for part in parts if part is not None]

    def _targets(self, source: str, kind: str) -> list[str]:
        folder, file = posixpath.split(source)
        relations = self._parsed(posixpath.join(folder, "_rels", f"{file}.rels"))
        targets = {
            posixpath.normpath(posixpath.join(folder, each.get("Target", ""))).lstrip("/")
            for each in ([] if relations is None else relations)
            if each.get("Type", "").endswith(f"/{kind}")
        }
        return sorted(targets)

    def _parsed(self, part: str) -> Element | None:
        if part not in self._parts:
            return None
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(self._parts[part], parser)
        except etree.XMLSyntaxError as error:
            check_depth(limits.NESTING + ("depth" in str(error)), self.name)
            raise SourceError(self.name, f"its part {part} is damaged", _AGAIN) from error
        if root.getroottree().docinfo.internalDTD is not None:
            raise SourceError(self.name, f"its part {part} defines entities", _AGAIN)
        self._drop_namespaces(root, 1)
        return root

    def _drop_namespaces(self, element: Element, depth: int) -> None:
        check_depth(depth, self.name)
        element.tag = element.tag.rpartition("}")[2]
        for key, value in element.items():
            element.set(str(key).rpartition("}")[2], value)
        for child in element:
            self._drop_namespaces(child, depth + 1)


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else found.get(attribute, "")


def whole(text: str | None, default: int = 0) -> int:
    digits = (text or "").removeprefix("-")
    return int(text) if text and digits.isdecimal() and len(digits) < 9 else default
