"""The parts of a ZIP file, unpacked within limits and parsed without fetching anything."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from rulebinder.model import limits
from rulebinder.model.errors import LimitError, SourceError
from rulebinder.read.markup.flow import check_depth, too_deep

Element = etree._Element
AGAIN = "Copy it again, or open it in the program that made it and save it again."
_MARKUP = (".xml", ".rels", ".xhtml", ".html", ".htm", ".css", ".opf")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_MOST_DIGITS = 8  # digits; a longer number is damage


class Zipped:
    """A ZIP file's parts. XML loses its namespaces, in which a format's dialects differ."""

    def __init__(self, source: Path | bytes, name: str) -> None:
        self.name = name
        self.data = source.read_bytes() if isinstance(source, Path) else source
        with self._telling_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(self.data))
        entries = self._archive.infolist()
        self.parts = {entry.filename for entry in entries}
        markup = [entry for entry in entries if entry.filename.endswith(_MARKUP)]
        # zipfile reads no more of an entry than the size that it declares.
        for chosen, limit in ((entries, limits.UNPACKED_BYTES), (markup, limits.MARKUP_BYTES)):
            if sum(entry.file_size for entry in chosen) > limit:
                raise self._too_large(limit)
        if any(entry.flag_bits & 1 for entry in entries):
            raise SourceError(name, "it needs a password", "Save a copy without one.")

    def read(self, part: str) -> bytes:
        if part not in self.parts:
            raise SourceError(self.name, f"its part {part} is missing", AGAIN)
        entry = self._archive.getinfo(part)
        if entry.file_size > limits.MARKUP_BYTES:
            raise self._too_large(limits.MARKUP_BYTES)
        with self._telling_damage():
            if entry.compress_type > zipfile.ZIP_DEFLATED:
                raise zipfile.BadZipFile("documents use no other compression")
            with self._archive.open(entry) as file:
                return file.read(entry.file_size)

    def xml(self, part: str) -> Element:
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(self.read(part), parser)
        except etree.XMLSyntaxError as error:
            if "depth" in str(error):
                raise too_deep(self.name) from error
            raise SourceError(self.name, f"its part {part} is damaged", AGAIN) from error
        if next(root.iter(etree.Entity), None) is not None:
            raise SourceError(self.name, f"its part {part} defines entities", AGAIN)
        self._drop_namespaces(root, 1)
        return root

    def _drop_namespaces(self, element: Element, depth: int) -> None:
        check_depth(depth, self.name)
        element.tag = element.tag.rpartition("}")[2]
        for key, value in element.items():
            element.set(str(key).rpartition("}")[2], value)
        for child in element:
            self._drop_namespaces(child, depth + 1)

    def _too_large(self, limit: int) -> LimitError:
        cause = f"it unpacks to more than the limit of {limit // 1024**2} MB"
        return LimitError(self.name, cause, "Split it into several files.")

    @contextmanager
    def _telling_damage(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise SourceError(self.name, "it is a damaged or truncated ZIP file", AGAIN) from error


def part_at(address: str, source: str) -> str:
    """The part that an address in the part `source` points to."""
    path = unquote(address.partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), path)).lstrip("/")


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else found.get(attribute, "")


def whole(text: str | None, default: int = 0) -> int:
    digits = (text or "").removeprefix("-")
    return int(text) if text and digits.isdecimal() and len(digits) <= _MOST_DIGITS else default


def text_in(element: Element, *tags: str) -> str:
    return "".join(map(str, element.itertext(*tags, with_tail=not tags)))
