"""The lines of a text, whether a plain file or markup gave them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.model.word import Word
from rulebinder.read.pieces import PLAIN, Piece, trace

LINE_END = re.compile(r"\r{0,2}\n|[\r\x0b\x0c\u2028\u2029]")
_TAB_WIDTH = 8


@dataclass(slots=True)
class Line:
    source: Traced = field(default_factory=Traced)  # with its spacing as it was typed
    form: Block | None = None  # what markup says of its paragraph
    block: Block | None = None  # on a line with no words: a block that markup has settled
    starts_block: bool = False
    starts_page: bool = False
    quoted: int = 0  # its depth in an e-mail's quotations
    words: list[Word] = field(init=False)
    text: str = field(init=False)  # its words, with one space between them
    width: int = field(init=False)

    def __post_init__(self) -> None:
        self.words = self.source.words
        self.text = " ".join(word.text for word in self.words)
        self.width = len(self.raw.rstrip().expandtabs(_TAB_WIDTH))

    @property
    def raw(self) -> str:
        return self.source.text

    @property
    def indent(self) -> int:
        margin = self.raw[: len(self.raw) - len(self.raw.lstrip())]
        return len(margin.expandtabs(_TAB_WIDTH))


def line_ranges(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for match in LINE_END.finditer(text):
        yield start, match.start()
        start = match.end()
    yield start, len(text)


def split_lines(text: str, file: str, placed: bool = True) -> list[Line]:
    """Words have offsets only if `placed`, that is, if `text` is the decoded source."""
    lines: list[Line] = []
    new_page = False
    for start, end in line_ranges(text):
        piece = Piece(text[start:end], PLAIN, start, end) if placed else Piece(text[start:end])
        line = Line(trace([piece], file))
        line.starts_page = new_page and bool(line.words)
        new_page = text[end : end + 1] == "\f" or (new_page and not line.words)
        lines.append(line)
    return lines
