"""The lines of a plain text, and what the look of one line says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rulebinder.model.word import Word
from rulebinder.read.characters import words_of

_LINE_END = re.compile(r"\r*\n|[\r\x0b\x0c\u2028\u2029]")
_TAB_WIDTH = 8


@dataclass(slots=True)
class Line:
    raw: str  # as in the source, without its line end
    file: str
    start: int | None
    words: list[Word] = field(default_factory=list)
    starts_page: bool = False
    quoted: int = 0  # its depth in an e-mail's quotations
    text: str = field(init=False)  # its words, with one space between them

    def __post_init__(self) -> None:
        self.text = " ".join(word.text for word in self.words)

    @staticmethod
    def of(raw: str, file: str, start: int | None) -> "Line":
        return Line(raw, file, start, words_of(raw, file, start))

    def part(self, start: int, end: int | None = None) -> "Line":
        offset = None if self.start is None else self.start + start
        return Line.of(self.raw[start:end], self.file, offset)

    @property
    def indent(self) -> int:
        margin = self.raw[: len(self.raw) - len(self.raw.lstrip())]
        return len(margin.expandtabs(_TAB_WIDTH))

    @property
    def width(self) -> int:
        return len(self.raw.rstrip().expandtabs(_TAB_WIDTH))


def split_lines(text: str, file: str, offset: int = 0) -> list[Line]:
    lines: list[Line] = []
    start, new_page = 0, False
    for match in _LINE_END.finditer(text + "\n"):
        line = Line.of(text[start : match.start()], file, offset + start)
        line.starts_page = new_page and bool(line.words)
        new_page = match[0] == "\f" or (new_page and not line.words)
        lines.append(line)
        start = match.end()
    return lines


def all_words(lines: Sequence[Line]) -> list[Word]:
    return [word for line in lines for word in line.words]
