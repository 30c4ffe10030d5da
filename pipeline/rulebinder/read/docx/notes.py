"""Footnotes and endnotes, each kind with its own count."""

from collections import Counter

from rulebinder.read.docx.package import DocxPackage
from rulebinder.read.docx.styles import setting
from rulebinder.read.markup.counting import note_mark
from rulebinder.read.markup.zipped import Element, whole

_USUAL_COUNTING = {"footnote": "decimal", "endnote": "lowerRoman"}


class Notes:
    """Numbers footnotes and endnotes. Give it the references and sections' ends in order."""

    def __init__(self, package: DocxPackage) -> None:
        self._notes = {
            (kind, note.get("id")): note
            for kind in _USUAL_COUNTING
            for part in package.related(f"{kind}s")
            for note in part
        }
        self._sections = [
            *package.body.iterfind(".//p/pPr/sectPr"),
            *package.body.iterfind("sectPr"),
        ]
        self._settings = package.related("settings")
        self._counts: Counter[str] = Counter()

    def called(self, reference: Element, counts: bool) -> tuple[str, Element | None]:
        """The mark of a reference, and its note unless that has been given."""
        kind = reference.tag.removesuffix("Reference")
        note = self._notes.pop((kind, reference.get("id")), None)
        if reference.get("customMarkFollows") in ("1", "true") or not counts:
            return "", note
        number = whole(self._setting(kind, "numStart"), 1) + self._counts[kind]
        self._counts[kind] += 1
        return note_mark(number, self._setting(kind, "numFmt") or _USUAL_COUNTING[kind]), note

    def end_section(self) -> None:
        del self._sections[:1]
        for kind in _USUAL_COUNTING:
            if self._setting(kind, "numRestart") == "eachSect":
                self._counts[kind] = 0

    def _setting(self, kind: str, name: str) -> str | None:
        return setting([*self._sections[:1], *self._settings], f"{kind}Pr/{name}")
