"""The text of one Word paragraph, with the notes, text boxes and objects anchored in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulebinder.model.word import UNREADABLE
from rulebinder.read.characters import symbols
from rulebinder.read.docx.equations import equation
from rulebinder.read.docx.fields import Fields
from rulebinder.read.docx.notes import Notes
from rulebinder.read.docx.styles import DocxStyles, is_on, setting
from rulebinder.read.lines.styled_text import StyledText, TextStyle
from rulebinder.read.markup.colours import stated_colour
from rulebinder.read.markup.zipped import Element, text_in, value, whole
from rulebinder.read.omissions import Omitted

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CHANGES = {"ins": "ins", "moveTo": "ins", "del": "del", "moveFrom": "del"}
_PICTURES = ("blip", "imagedata", "chart", "relIds")
_DEFAULT_SIZE = 20  # half points; Word's own default


@dataclass(slots=True)
class AnchoredContent:
    """What hangs on a paragraph without being part of its text."""

    notes: list[tuple[str, Element]] = field(default_factory=list)  # each with its mark
    boxes: list[Element] = field(default_factory=list)
    objects: list[Element] = field(default_factory=list)


@dataclass(slots=True)
class _Field:
    code: str = ""
    saved: str | None = None  # its result; None while its code is being read


class Runs:
    def __init__(self, styles: DocxStyles, notes: Notes, omitted: Omitted) -> None:
        self.fields = Fields(omitted)
        self.anchored = AnchoredContent()
        self._styles, self._notes, self._omitted = styles, notes, omitted
        self._open: list[_Field] = []  # a field may run over several paragraphs

    def read(self, paragraph: Element, styles: Sequence[Element]) -> list[StyledText]:
        is_gone = any(row.find("trPr/del") is not None for row in paragraph.iterancestors("tr"))
        pieces = list(self._inside(paragraph, styles, "del" if is_gone else ""))
        while self._open and self._open[-1].saved is None:  # never ended, so it is no field
            self._omitted.texts["a broken field"].append(self._open.pop().code)
        return pieces

    def _inside(
        self, parent: Element, styles: Sequence[Element], change: str
    ) -> Iterator[StyledText]:
        for element in parent:
            if element.tag == "r":
                owners = [element, *self._styles.chain(value(element, "rPr/rStyle")), *styles]
                yield from self._shown(self._run(owners, change), owners)
            elif element.tag in ("oMath", "oMathPara"):
                self._omitted.texts["deleted parts of an equation"] += [
                    text_in(each, "t", "delText") for each in element.iter("del")
                ]
                yield StyledText(equation(element), look_of(styles, change))
            elif element.tag == "fldSimple":
                saved = list(self._inside(element, styles, change))
                text = self.fields.shown(element.get("instr", ""), "".join(p.text for p in saved))
                yield from self._shown(
                    iter([*saved, StyledText(text, look_of(styles, change))]), styles
                )
            elif element.tag not in ("pPr", "sdtPr"):
                inner = change if change == "del" else _CHANGES.get(element.tag, change)
                yield from self._inside(element, styles, inner)

    def _shown(
        self, pieces: Iterator[StyledText], owners: Sequence[Element]
    ) -> Iterator[StyledText]:
        """The pieces that show. Text inside a field's code is added to that code."""
        hidden = ""
        for piece in pieces:
            if unread := [each for each in self._open if each.saved is None]:
                unread[-1].code += piece.text
                continue
            for each in self._open:
                each.saved = each.saved or piece.text
            if is_on(owners, "rPr/vanish"):
                hidden += piece.text
            else:
                yield piece
        self._omitted.texts["hidden text"] += [hidden] if hidden else []

    def _run(self, owners: Sequence[Element], change: str) -> Iterator[StyledText]:
        look = look_of(owners, change)
        for part in owners[0]:
            if part.tag in ("t", "delText"):
                font = setting(owners, "rPr/rFonts", "ascii") or ""
                text = symbols((part.text or "").replace("\n", " "), font)
                yield StyledText(text.upper() if is_on(owners, "rPr/caps") else text, look)
            elif part.tag in _CHARACTERS or part.tag == "sym":
                yield StyledText(_CHARACTERS.get(part.tag) or _symbol(part), look)
            elif part.tag in ("fldChar", "instrText", "delInstrText"):
                yield StyledText(self._field_part(part), look)
            elif part.tag in ("footnoteReference", "endnoteReference"):
                is_live = not (look.deleted or is_on(owners, "rPr/vanish"))
                mark, note = self._notes.called(part, counts=not look.deleted)
                self._anchor_note(mark, note, is_live)
                yield StyledText(mark, replace(look, raised=True))
            elif part.tag == "ruby":
                yield from self._ruby(part, owners[1:], change)
            elif look.deleted or is_on(owners, "rPr/vanish"):
                self._omitted.texts["hidden text"].append(text_in(part, "t", "delText"))
            elif self._collect(part):
                yield StyledText(f" {UNREADABLE} ", look)

    def _ruby(self, ruby: Element, styles: Sequence[Element], change: str) -> Iterator[StyledText]:
        for base in ruby.iterfind("rubyBase"):
            yield from self._inside(base, styles, change)
        for gloss in ruby.iterfind("rt"):
            yield StyledText(f" ({text_in(gloss, 't')})", look_of(styles, change))

    def _anchor_note(self, mark: str, note: Element | None, is_live: bool) -> None:
        if note is not None and is_live:
            self.anchored.notes.append((mark, note))
        elif note is not None:
            self._omitted.texts["hidden text"].append(text_in(note, "t", "delText"))

    def _field_part(self, part: Element) -> str:
        kind = part.get("fldCharType")
        if kind == "begin":
            self._open.append(_Field())
        elif self._open and kind == "separate":
            self._open[-1].saved = ""
        elif self._open and kind == "end":
            ended = self._open.pop()
            return self.fields.shown(ended.code, ended.saved or "")
        elif self._open and part.tag == "instrText":
            self._open[-1].code += part.text or ""
        return ""

    def _collect(self, element: Element) -> bool:
        """Takes what a drawing holds, and says whether it is an equation that cannot be read."""
        if element.tag == "txbxContent":
            self.anchored.boxes.append(element)
        elif element.tag in _PICTURES:
            self._omitted.pictures += 1
        elif element.tag == "OLEObject":
            self.anchored.objects.append(element)
            return element.get("ProgID", "").startswith("Equation")
        elif element.tag in ("t", "textpath"):
            self._omitted.texts["words in a drawing"].append(
                element.text or element.get("string", "")
            )
        else:
            return any(list(map(self._collect, element)))
        return False


def look_of(owners: Sequence[Element], change: str = "") -> TextStyle:
    return TextStyle(
        bold=is_on(owners, "rPr/b"),
        italic=is_on(owners, "rPr/i"),
        struck=change == "del" or is_on(owners, "rPr/strike") or is_on(owners, "rPr/dstrike"),
        colour=stated_colour(setting(owners, "rPr/color")),
        inserted=change == "ins",
        deleted=change == "del",
        raised=setting(owners, "rPr/vertAlign") == "superscript",
        lowered=setting(owners, "rPr/vertAlign") == "subscript",
        lift=whole(setting(owners, "rPr/position")) / 2,
        size=whole(setting(owners, "rPr/sz"), _DEFAULT_SIZE) / 2,
    )


def _symbol(element: Element) -> str:
    try:
        return symbols(chr(int(element.get("char", ""), 16)), element.get("font", ""))
    except (ValueError, OverflowError):
        return UNREADABLE
