"""The lines of a text, whether a plain file or markup gave them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.model.word import Word
from rulebinder.read.lines.styled_text import PLAIN, StyledText, trace

LINE_END = re.compile(r"\r{0,2}\n|[\r\x0b\x0c\u2028\u2029]")
# Characters that never need mending, so that a line of them is only split into words.
_ORDINARY = re.compile(r"[ -~\t‘’“”–—•…½×]*")
_TAB_WIDTH = 8  # characters; the default of terminals and editors
_MOST_BLANKS = 4  # blank lines in a row; more mean nothing new


@dataclass(slots=True)
class SourceLine:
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
        self.text = " ".join([word.text for word in self.words])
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


def traced_lines(pieces: Iterable[StyledText], file: str) -> list[Traced]:
    lines: list[list[StyledText]] = [[]]
    for piece in pieces:
        for index, (start, end) in enumerate(line_ranges(piece.text)):
            lines += [[]] if index else []
            lines[-1].append(piece.cut(start, end))
    return [trace(line, file) for line in lines]


def _traced(line: str, file: str, start: int) -> Traced:
    if _ORDINARY.fullmatch(line):
        return Traced.of_source(line, file, start)
    return trace([StyledText(line, PLAIN, start, start + len(line))], file)


def split_lines(text: str, file: str) -> list[SourceLine]:
    lines: list[SourceLine] = []
    new_page, blanks = False, 0
    for start, end in line_ranges(text):
        blanks = blanks + 1 if start == end and not text.startswith("\f", end) else 0
        if blanks > _MOST_BLANKS:
            continue
        line = SourceLine(_traced(text[start:end], file, start))
        line.starts_page = new_page and bool(line.words)
        new_page = text[end : end + 1] == "\f" or (new_page and not line.words)
        lines.append(line)
    return lines
