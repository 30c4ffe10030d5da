"""The text of one OpenDocument paragraph, with what is anchored in it."""

from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from rulebinder.model.word import UNREADABLE
from rulebinder.read.characters import symbols
from rulebinder.read.html.dom import descendants, parse
from rulebinder.read.html.mathml import formula
from rulebinder.read.lines.styled_text import StyledText, TextStyle
from rulebinder.read.markup.counting import raised_letters
from rulebinder.read.markup.zipped import Element, Zipped, part_at, text_in, whole
from rulebinder.read.odf.styles import OdfStyles, Properties, restyled
from rulebinder.read.omissions import Omitted

_CHARACTERS = {"tab": "\t", "line-break": "\n", "s": " "}
_MOST_SPACES = 200  # spaces in a row; bounds what a damaged file can ask for


class Spans:
    def __init__(self, zipped: Zipped, body: Element, styles: OdfStyles, omitted: Omitted) -> None:
        self.notes: list[tuple[str, Element]] = []  # these two wait for their paragraph's end
        self.boxes: list[Element] = []
        self._zipped, self._styles, self._omitted = zipped, styles, omitted
        self._changes = {e.get("id"): e[0] for e in body.iter("changed-region") if len(e)}
        self._open: dict[str | None, str] = {}  # the kind of each change that has begun

    def read(
        self, element: Element, look: TextStyle, properties: Properties
    ) -> Iterator[StyledText]:
        look = restyled(look, properties)
        if properties.get("display") == "none":
            self._omitted.texts["hidden text"].append(text_in(element))
            return
        yield self._piece(element.text, look, properties)
        for child in element:
            yield from self._child(child, look, properties)
            yield self._piece(child.tail, look, properties)

    def mark(self, element: Element) -> None:
        """Takes note of the start or end of a tracked change."""
        key = element.get("change-id")
        if element.tag == "change-start" and key in self._changes:
            self._open[key] = self._changes[key].tag
        elif element.tag == "change-end":
            self._open.pop(key, None)

    def deleted(self, mark: Element) -> list[StyledText]:
        """The words that a tracked change took from this place."""
        paragraphs = self._changes.pop(mark.get("change-id"), mark).iter("p", "h")
        texts = (text_in(p) for p in paragraphs if not list(p.iterancestors("change-info")))
        return [StyledText(" ".join(texts), TextStyle(struck=True, deleted=True))]

    def _piece(self, text: str | None, look: TextStyle, properties: Properties) -> StyledText:
        text = symbols((text or "").replace("\n", " ").replace("\t", " "), look.font)
        is_deleted = "deletion" in self._open.values()
        look = replace(look, deleted=is_deleted, inserted="insertion" in self._open.values())
        is_capitals = properties.get("text-transform") == "uppercase"
        return StyledText(
            text.upper() if is_capitals else text, replace(look, struck=look.struck or is_deleted)
        )

    def _child(
        self, child: Element, look: TextStyle, properties: Properties
    ) -> Iterator[StyledText]:
        self.mark(child)
        if child.tag in _CHARACTERS:
            yield StyledText(
                _CHARACTERS[child.tag] * min(max(whole(child.get("c")), 1), _MOST_SPACES), look
            )
        elif child.tag == "change":
            yield from self.deleted(child)
        elif child.tag == "note":
            mark = raised_letters(child.findtext("note-citation") or "")
            self.notes += [(mark, body) for body in child.iterfind("note-body")]
            yield StyledText(mark, replace(look, raised=True))
        elif child.tag == "annotation":
            self._omitted.texts["comments"] += map(text_in, child.iter("p"))
        elif child.tag == "hidden-text" and child.get("is-hidden") == "true":
            self._omitted.texts["hidden text"].append(child.get("string-value", ""))
        elif is_drawing(child):
            yield StyledText(self.drawing(child), look)
        elif child.tag == "ruby-text":
            yield StyledText(f" ({text_in(child)})", look)
        elif child.tag != "number":  # a copy of the automatic one
            own = (
                self._styles.properties("text", child.get("style-name"))
                if child.get("style-name")
                else {}
            )
            yield from self.read(
                child, look, {"text-transform": properties.get("text-transform", "")} | own
            )

    def drawing(self, element: Element) -> str:
        """Takes what a drawing holds, and gives the equation that it shows, if any."""
        if (inner := element.find("object")) is not None:
            return self._object(inner)
        if element.find("p") is not None or element.tag == "text-box":
            self.boxes.append(element)
        self._omitted.pictures += element.find("image") is not None
        holders = (
            e for e in element if e.tag not in ("p", "h", "list", "table", "image", "section")
        )
        return "".join(map(self.drawing, holders))

    def _object(self, reference: Element) -> str:
        part = part_at(f"{reference.get('href', '')}/content.xml", "")
        root = self._zipped.xml(part) if part in self._zipped.parts else None
        if root is None or root.tag != "math":
            self._omitted.texts["an embedded document"].append(reference.get("href") or "its text")
            return ""
        page = parse("<math>" + "".join(etree.tostring(e, encoding="unicode") for e in root))
        return next((formula(e) for e in descendants(page) if e.name == "math"), UNREADABLE)


def is_drawing(element: Element) -> bool:
    return element.get("anchor-type") is not None or element.tag in ("frame", "custom-shape", "g")
