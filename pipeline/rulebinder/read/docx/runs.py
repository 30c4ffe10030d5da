"""The text of one Word paragraph, with the notes, text boxes and pictures anchored in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rulebinder.read.characters import symbols
from rulebinder.read.docx.package import Element, value, whole
from rulebinder.read.docx.styles import Styles, is_on, setting
from rulebinder.read.pieces import Look, Piece

_CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
}
_PICTURES = ("blip", "imagedata", "chart", "relIds")
_FRAMES = ("drawing", "pict", "object")


@dataclass(slots=True)
class Anchored:
    """What hangs on a paragraph without being part of its text."""

    notes: list[tuple[str, str]] = field(default_factory=list)  # the key and the mark of each
    boxes: list[Element] = field(default_factory=list)
    pictures: int = 0
    hidden: list[str] = field(default_factory=list)


class Runs:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._note_count = 0

    def read(
        self, paragraph: Element, styles: Sequence[Element], anchored: Anchored
    ) -> list[Piece]:
        pieces: list[Piece] = []
        pending = [(child, "") for child in reversed(paragraph)]
        while pending:
            element, change = pending.pop()
            if element.tag == "r":
                owners = [element, *self._styles.chain(value(element, "rPr/rStyle")), *styles]
                pieces += self._run(owners, change, anchored)
            elif element.tag == "f":  # a fraction in an equation
                slash = element.makeelement("r")
                slash.append(element.makeelement("t"))
                slash[0].text = "/"
                parts = [*element.findall("num"), slash, *element.findall("den")]
                pending += [(part, change) for part in reversed(parts)]
            elif element.tag not in ("pPr", "sdtPr", "Fallback"):
                if change != "del" and element.tag in ("ins", "moveTo", "del", "moveFrom"):
                    change = "ins" if element.tag in ("ins", "moveTo") else "del"
                pending += [(child, change) for child in reversed(element)]
        return pieces

    def _run(self, owners: Sequence[Element], change: str, anchored: Anchored) -> list[Piece]:
        look = look_of(owners, change)
        pieces: list[Piece] = []
        for part in owners[0]:
            if part.tag in ("t", "delText"):
                text = (part.text or "").replace("\n", " ")
                font = setting(owners, "rPr/rFonts", "ascii") or ""
                text = symbols(text, font)
                pieces.append(Piece(text.upper() if is_on(owners, "rPr/caps") else text, look))
            elif part.tag in _CHARACTERS:
                pieces.append(Piece(_CHARACTERS[part.tag], look))
            elif part.tag == "sym":
                pieces.append(Piece(_symbol(part), look))
            elif part.tag in ("footnoteReference", "endnoteReference"):
                pieces += self._note(part, look, anchored)
            elif part.tag in (*_FRAMES, "AlternateContent"):
                _collect(part, anchored)
        if is_on(owners, "rPr/vanish"):
            anchored.hidden += "".join(piece.text for piece in pieces).split()
            return []
        return pieces

    def _note(self, reference: Element, look: Look, anchored: Anchored) -> list[Piece]:
        mark = ""
        if reference.get("customMarkFollows") not in ("1", "true"):
            self._note_count += 1
            mark = str(self._note_count)
        key = f"{reference.tag.removesuffix('Reference')} {reference.get('id')}"
        anchored.notes.append((key, mark))
        return [Piece(mark, replace(look, raised=True))]


def look_of(owners: Sequence[Element], change: str = "") -> Look:
    return Look(
        bold=is_on(owners, "rPr/b"),
        italic=is_on(owners, "rPr/i"),
        struck=change == "del" or is_on(owners, "rPr/strike") or is_on(owners, "rPr/dstrike"),
        inserted=change == "ins",
        deleted=change == "del",
        raised=setting(owners, "rPr/vertAlign") == "superscript",
        size=whole(setting(owners, "rPr/sz"), 20) / 2,
    )


def _symbol(element: Element) -> str:
    try:
        return symbols(chr(int(element.get("char", ""), 16)), element.get("font", ""))
    except (ValueError, OverflowError):
        return "\ufffd"


def _collect(element: Element, anchored: Anchored) -> None:
    """A drawing comes twice, for new programs and for old. The first form is read."""
    if element.tag == "txbxContent":
        anchored.boxes.append(element)
    elif element.tag in _PICTURES:
        anchored.pictures += 1
    elif element.tag != "Fallback":
        for child in element:
            _collect(child, anchored)
