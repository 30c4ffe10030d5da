"""What antiword writes, as blocks.

Its plain text has every word, but no styles and no ends of table rows. Its DocBook has those, but
runs lines together and drops list numbers. So words come from the one, and form from the other.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lxml import etree

from rulebinder.model.block import Block, Content
from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.styled_text import PLAIN, StyledText, TextStyle
from rulebinder.read.markup import flow
from rulebinder.read.markup.zipped import Element
from rulebinder.read.omissions import Omitted

_PICTURE = "[pic]"
NOTES_RULE = "\n-----------------------\n"
_NOTE = re.compile(r"^\[(\d+)\]", re.MULTILINE)
_SURROGATE = re.compile(r"&#(?:x0*d[89a-f][0-9a-f]{2}|0*5[5-7]\d{3});", re.IGNORECASE)
_LOOK_AHEAD = 5_000  # letters of DocBook; a line is not sought further, for speed
_LONGEST_TITLE = 15  # words; antiword often lets bold run on through the next paragraph


def content_of(text: str, with_unseen: str, docbook: str, name: str, omitted: Omitted) -> Content:
    omitted.pictures += text.count(_PICTURE)
    unseen = Counter(with_unseen.split()) - Counter(text.split())
    omitted.texts["hidden or deleted text"] += filter(_letters, unseen)
    body, _, notes = text.replace(_PICTURE, " " * len(_PICTURE)).partition(NOTES_RULE)
    reader = _AntiwordReader(name, docbook.replace(_PICTURE, ""), set(_NOTE.findall(notes)))
    lines = list(reader.lines(body.splitlines()))
    for note in notes.splitlines():
        form = Block("footnote") if _NOTE.match(note) else Block("text", aside=True)
        lines += flow.paragraph(reader.raised_marks([StyledText(note)], opening=True), name, form)
    if reader.unnumbered:
        omitted.numberings.add(f"antiword gave none for {reader.unnumbered} paragraphs")
    return Content(flow.blocks_of(lines), findings=omitted.findings(name))


def with_notes_apart(text: str) -> str:
    """Rules off the notes. If it loses their marks, antiword runs them into the last rule."""
    for mark in ("\n[1]", "\n[i]"):
        body, found, notes = text.rpartition(mark)
        if found:
            return f"{body}{NOTES_RULE}{mark.lstrip()}{notes}"
    return text


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _in_looks(token: str, looks: list[TextStyle]) -> Iterator[StyledText]:
    """A token in the style of its first letter, cut where a strike-out starts or ends."""
    places = (at for at, character in enumerate(token) if character.isalnum())
    start, look = 0, looks[0] if looks else PLAIN
    for at, own in zip(places, looks, strict=False):
        if own.struck != look.struck:
            yield StyledText(token[start:at], look)
            start, look = at, own
    yield StyledText(token[start:], look)


class _AntiwordReader:
    def __init__(self, file: str, docbook: str, notes: set[str]) -> None:
        self.file, self.notes = file, notes
        self.unnumbered = 0
        self._looks: list[TextStyle] = []  # one for each letter of the DocBook
        self._parts: list[str] = []
        self._headings: dict[int, int] = {}  # levels, by the position of the first letter
        self._numbered: set[int] = set()
        self._rows: list[int] = []  # the letters in each row of a table
        self._table_words: set[str] = set()
        parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
        # A recovering parser lets through a reference to half a character, and then fails on it.
        root = etree.fromstring(_SURROGATE.sub("", docbook).encode() or b"<book/>", parser)
        if root is not None:
            self._gather(root, PLAIN)
        self._rows.reverse()
        self._stream, self._cursor = "".join(self._parts), 0

    def _gather(self, element: Element, look: TextStyle) -> None:
        role = element.get("role")
        look = replace(
            look,
            bold=look.bold or role == "bold",
            italic=look.italic or (element.tag == "emphasis" and role is None),
            struck=look.struck or role == "strikethrough",
            raised=look.raised or element.tag == "superscript",
        )
        self._add(element.text, look)
        for child in element:
            start, first_part = len(self._looks), len(self._parts)
            if child.tag == "row":
                cells = " ".join("".join(map(str, cell.itertext())) for cell in child)
                self._rows += [len(_letters(cells))] if _letters(cells) else []
                self._table_words.update(cells.split())
            elif child.tag not in ("bookinfo", "footnote"):
                self._gather(child, look)
            if child.tag == "title" and any(self._parts[first_part:]):
                depth = re.search(r"\d", element.tag)
                self._headings[start] = int(depth[0]) + 1 if depth else 1
            elif element.tag == "orderedlist" and len(self._looks) > start:
                self._numbered.add(start)
            self._add(child.tail, look)

    def _add(self, text: str | None, look: TextStyle) -> None:
        self._parts.append(_letters(text or ""))
        self._looks += [look] * len(self._parts[-1])

    def lines(self, texts: Sequence[str]) -> Iterator[SourceLine]:
        table: list[str] = []
        for text in [*texts, ""]:
            if text.startswith("|") and text.endswith("|"):
                table.append(text)
                continue
            if table:
                yield from flow.table([self._cells(row) for row in self._table_rows(table)])
                table = []
            yield from self._paragraph(text)

    def _paragraph(self, text: str) -> list[SourceLine]:
        """A line in its DocBook styles. DocBook lacks list markers, so it is sought both ways."""
        unmarked = re.sub(r"\[(\d+)\]", lambda m: "" if m[1] in self.notes else m[0], text)
        marker, _, rest = unmarked.strip().partition(" ")
        whole, start = self._find(unmarked), self._find(rest)
        if whole >= 0 and (start < 0 or whole <= start):
            start, marker = whole, ""
        if start < 0:
            return flow.paragraph(self.raised_marks([StyledText(text)]), self.file, None)
        self._cursor = start
        self.unnumbered += start in self._numbered and not marker
        pieces = [StyledText(text[: text.find(marker) + len(marker)])]
        for token in re.findall(r"\[\d+\]|\S[^\s\[]*|\s+", text[len(pieces[0].text) :]):
            count = 0 if token[0] == "[" and token[1:-1] in self.notes else len(_letters(token))
            pieces += _in_looks(token, self._looks[self._cursor : self._cursor + count])
            self._cursor += count
        worded = [piece for piece in pieces[1:] if _letters(piece.text)]
        if len(worded) > _LONGEST_TITLE and all(piece.look.bold for piece in worded):
            pieces = [piece._replace(look=replace(piece.look, bold=False)) for piece in pieces]
        level = self._headings.get(start) if len(worded) <= _LONGEST_TITLE else None
        form = Block("heading", level=level) if level else None
        return flow.paragraph(self.raised_marks(pieces), self.file, form)

    def _find(self, text: str) -> int:
        letters = _letters(text)
        end = self._cursor + len(letters) + min(_LOOK_AHEAD, len(letters) ** 2)
        return self._stream.find(letters, self._cursor, end) if letters else -1

    def raised_marks(self, pieces: list[StyledText], opening: bool = False) -> list[StyledText]:
        """Raises each footnote mark, written [1], so that it is not read as a reference."""
        before = "x" if opening else " "
        marked = []
        for piece in pieces:
            for part in filter(None, re.split(r"(\[\d+\])", piece.text)):
                is_mark = part[0] == "[" and part[1:-1] in self.notes and not before.isspace()
                raised = StyledText(part[1:-1], TextStyle(raised=True))
                marked.append(raised if is_mark else StyledText(part, piece.look))
                before = part[-1]
        return marked

    def _table_rows(self, texts: list[str]) -> Iterator[list[str]]:
        """The lines of each row, which ends when it has the letters of the DocBook's row."""
        row: list[str] = []
        missing = 0
        for text in texts:
            letters = len(_letters(text))
            if not letters and missing <= 0 and row and not text.split("|")[1].strip():
                row.append(text)
            elif not letters and missing <= 0:  # a row of dashes or signs
                yield from [row] if row else []
                row = [text]
            else:
                if missing <= 0:
                    yield from [row] if row else []
                    row, missing = [], self._rows.pop() if self._rows else 0
                row.append(text)
                missing -= letters
        yield from [row] if row else []

    def _cells(self, row: list[str]) -> list[flow.MarkupCell]:
        split = [text[1:-1].split("|") for text in row]
        cells = []
        for column in range(max(map(len, split))):
            parts = [each[column] for each in split if column < len(each)]
            text = "".join(part if self._is_cut(part) else f"{part.strip()} " for part in parts)
            cells.append(flow.MarkupCell(flow.paragraph([StyledText(text)], self.file)))
        return cells

    def _is_cut(self, part: str) -> bool:
        """Whether a word was too long for its column, and goes on below."""
        return " " not in part and part not in self._table_words
