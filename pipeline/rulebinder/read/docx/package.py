"""The parts of a DOCX file, and what they point to."""

import posixpath

from rulebinder.model.errors import SourceError
from rulebinder.read.markup.zipped import AGAIN, Element, Zipped, part_at

# Extensions whose own form is read: shapes with their text boxes, and Word 2010's additions.
_UNDERSTOOD = {"wps", "wpg", "wpc", "wp14", "w14", "a14"}


class DocxPackage:
    def __init__(self, zipped: Zipped) -> None:
        self.zipped, self.name = zipped, zipped.name
        main = next(iter(self._targets("", "officeDocument").values()), "word/document.xml")
        self._main = main
        body = self._parsed(main).find("body")
        if body is None:
            raise SourceError(self.name, f"its part {main} is damaged", AGAIN)
        self.body = body
        self._embedded = self._targets(main, "aFChunk", "package")

    def related(self, kind: str) -> list[Element]:
        """The document's parts of one kind, such as styles or header."""
        return [part for _, part in self.related_by_keys(kind)]

    def related_by_keys(self, kind: str) -> list[tuple[set[str | None], Element]]:
        """The same, each with the ids by which the document points to it."""
        keys: dict[str, set[str | None]] = {}
        for key, part in self._targets(self._main, kind).items():
            keys.setdefault(part, set()).add(key)
        return [(keys[part], self._parsed(part)) for part in sorted(keys)]

    def take_embedded(self, key: str | None) -> bytes | None:
        """A document inside this one. Each is given once, however often it is pointed to."""
        part = self._embedded.get(key)
        self._embedded = {other: p for other, p in self._embedded.items() if p != part}
        return self.zipped.read(part) if part else None

    def _targets(self, source: str, *kinds: str) -> dict[str | None, str]:
        folder, file = posixpath.split(source)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        return {
            each.get("Id"): part
            for each in (self.zipped.xml(listing) if listing in self.zipped.parts else [])
            if each.get("Type", "").rpartition("/")[2] in kinds
            and (part := part_at(each.get("Target", ""), source)) in self.zipped.parts
        }

    def _parsed(self, part: str) -> Element:
        root = self.zipped.xml(part)
        for alternatives in list(root.iter("AlternateContent")):
            _choose(alternatives)
        return root


def _choose(alternatives: Element) -> None:
    """Content comes twice, for new programs and for old. One form takes the place of both."""
    understood = (
        each for each in alternatives if set(each.get("Requires", "").split()) <= _UNDERSTOOD
    )
    chosen = next(understood, alternatives[0] if len(alternatives) else alternatives)
    parent = alternatives.getparent()
    if parent is not None:
        at = parent.index(alternatives)
        parent[at : at + 1] = list(chosen)
