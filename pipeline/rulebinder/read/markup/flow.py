"""What the readers of marked-up documents share: paragraphs and tables, gathered as lines.

Authors type lists, tables and headings by hand even where markup could say so. Whatever the markup
leaves open is therefore read as plain text is.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rulebinder.model import limits
from rulebinder.model.block import Block
from rulebinder.model.errors import LimitError
from rulebinder.model.traced import Traced
from rulebinder.model.word import Word
from rulebinder.read.lines.blocks import blocks_of_lines
from rulebinder.read.lines.line import SourceLine, traced_lines
from rulebinder.read.lines.styled_text import StyledText, is_deleted
from rulebinder.read.lines.tables.separated import Row, is_list, table_of
from rulebinder.read.lines.wrapping import CUT_SHARE, FEWEST_CUTS, SHORTEST_FULL, sentence_runs_on
from rulebinder.read.markup.formulas import spaced
from rulebinder.text.lists import is_marker
from rulebinder.text.numbers import is_rule_number
from rulebinder.text.sentences import ends_sentence

TEXT = Block("text")
FURNITURE = Block("furniture")
_WIDEST_SPAN = 100  # columns; bounds what a damaged file can ask for
_LONGEST_CELL = 150  # words; a longer cell lays out the page
_MOST_PARAGRAPHS = 4  # paragraphs; a cell with more lays out the page
_SHORTEST_PARAGRAPH = 4  # words; a shorter line in a cell is a value
_LONGEST_HEADING = 20  # words; a longer heading is a paragraph in a heading's style
_LONGEST_WITH_STOP = 6  # words; a longer heading with a full stop is a sentence


@dataclass(slots=True)
class MarkupCell:
    lines: list[SourceLine] = field(default_factory=list)
    columns: int = 1
    rows: int = 1


def paragraph(
    pieces: Sequence[StyledText], file: str, form: Block | None = TEXT
) -> list[SourceLine]:
    """The lines of one paragraph, in which a line end in a piece is a forced break."""
    pieces = spaced(pieces)
    form = FURNITURE if is_deleted(pieces) else form
    sources = traced_lines(pieces, file)
    if form and form.kind not in ("text", "item"):
        text = Traced.of_words(word for source in sources for word in source.words)
        return [SourceLine(block=replace(form, text=text))] if text else []
    rest = form and replace(form, kind="text", level=None)
    lines = [SourceLine(source, rest) for source in sources]
    if first := next((line for line in lines if line.words), None):
        first.form = form
    return [*lines, SourceLine(starts_block=True)]


def numbered_form(marker: str, form: Block, depth: int) -> Block:
    """A paragraph with an automatic marker is a list item, unless that is a rule's number."""
    if form.kind != "text" or is_rule_number(marker):
        return form
    return replace(form, kind="item", level=depth)


def heading_form(form: Block, rank: int, words: Sequence[str]) -> Block:
    """A heading's form, unless the words are a whole rule that was styled so for its number."""
    is_sentence = len(words) > _LONGEST_HEADING or (
        len(words) > _LONGEST_WITH_STOP and words[-1].endswith(".")
    )
    return replace(form, kind="heading", level=rank) if rank and not is_sentence else form


def table(
    rows: Sequence[Sequence[MarkupCell]], title: Traced | None = None, is_data: bool = False
) -> list[SourceLine]:
    """A table of data; or, if the cells only lay a page out, their contents in order."""
    cells = [cell for row in rows for cell in row]
    caption = [SourceLine(title or Traced()), SourceLine(starts_block=True)]
    grid = [] if not is_data and any(map(_is_passage, cells)) else _grid(rows)
    filled = [sum(map(bool, row)) for row in grid]
    if len(grid) > 1 and max(filled) > 1 and (is_data or not is_list(grid)):
        spans = any(cell.columns > 1 and words_in(cell.lines) for cell in rows[0])
        if spans and filled[0] == 1 and grid[0][0] and len(grid) > 2 and not title:
            title = grid.pop(0)[0]
        return [SourceLine(block=block) for block in data_table(grid, title)]
    return caption + [line for row in rows for line in laid_out(row)]


def data_table(grid: Sequence[Row], title: Traced | None = None) -> list[Block]:
    struck = [row for row in grid[1:] if not _is_live(row)]
    live = [*grid[:1], *(row for row in grid[1:] if _is_live(row))]
    gone = [replace(FURNITURE, text=Traced.join(" ", filter(None, row))) for row in struck]
    return [table_of(live, title), *gone]


def _is_live(row: Row) -> bool:
    """Whether some word of the row is not struck out. A cell cannot show a stroke."""
    return not all(word.struck for cell in row for word in cell.words)


def laid_out(row: Sequence[MarkupCell]) -> list[SourceLine]:
    """The cells' lines in order. A number or a bullet alone in a cell joins the next cell."""
    lines: list[SourceLine] = []
    marker: list[Word] = []
    for cell in row:
        words = words_in(cell.lines)
        first = next((index for index, line in enumerate(cell.lines) if line.words), None)
        if not marker and len(words) == 1 and is_marker(words[0].text):
            marker = words
        elif marker and first is not None and not any(line.block for line in cell.lines[:first]):
            opening = cell.lines[first]
            source = Traced.join(" ", [Traced.of_words(marker), opening.source])
            lines += [replace(opening, source=source), *cell.lines[first + 1 :]]
            marker = []
        elif words or any(line.block for line in cell.lines):
            lines += [
                SourceLine(Traced.of_words(marker)),
                SourceLine(starts_block=True),
                *cell.lines,
            ]
            marker = []
    return [*lines, SourceLine(Traced.of_words(marker)), SourceLine(starts_block=True)]


def _is_passage(cell: MarkupCell) -> bool:
    kinds = {line.block.kind for line in cell.lines if line.block}
    words = len(words_in(cell.lines))
    if (
        "table" in kinds
        or words > _LONGEST_CELL
        or ("heading" in kinds and words > _LONGEST_HEADING)
    ):
        return True
    lines = [line.words for line in cell.lines if len(line.words) >= _SHORTEST_PARAGRAPH]
    paragraphs = sum(ends_sentence(line[-1].text) for line in lines)
    entries = sum(line[0].text in ("Q.", "Q:") or is_rule_number(line[0].text) for line in lines)
    return paragraphs > _MOST_PARAGRAPHS or (entries > 0 and paragraphs > 1)


def words_in(lines: Sequence[SourceLine]) -> list[Word]:
    return [
        word for line in lines for word in (line.block.text.words if line.block else line.words)
    ]


def _grid(rows: Sequence[Sequence[MarkupCell]]) -> list[Row]:
    """The cells by position, a merged one's words in its first, less empty rows and columns."""
    placed: list[dict[int, Traced]] = []
    taken_until: dict[int, int] = {}  # by column: the first row that no cell above reaches
    for index, row in enumerate(rows):
        texts: dict[int, Traced] = {}
        column = 0
        for cell in row:
            while taken_until.get(column, 0) > index and column < _WIDEST_SPAN:
                column += 1
            texts[column] = Traced.of_words(words_in(cell.lines))
            for _ in range(min(max(cell.columns, 1), _WIDEST_SPAN)):
                taken_until[column] = index + cell.rows
                column += 1
        placed += [{column - 1: Traced()} | texts] if any(texts.values()) else []
    used = sorted({column for texts in placed for column, text in texts.items() if text})
    return [_row(texts, used) for texts in placed]


def _row(texts: dict[int, Traced], used: list[int]) -> Row:
    last = max(texts)
    return [texts.get(column, Traced()) for column in used[: bisect_right(used, last)]]


def blocks_of(lines: Sequence[SourceLine]) -> list[Block]:
    """The blocks, each with its type size over the body's."""
    blocks = blocks_of_lines(_closed_up(_with_boxes_as_body(lines)))
    sizes = Counter(word.size for block in blocks for word in block.text.words)
    body = max(sizes, key=sizes.__getitem__, default=None)
    for index, block in enumerate(blocks):
        own = Counter(word.size for word in block.text.words).most_common(1)
        if body and own and own[0][0]:
            blocks[index] = replace(block, scale=round(own[0][0] / body, 2))
    return blocks


def _with_boxes_as_body(lines: Sequence[SourceLine]) -> Sequence[SourceLine]:
    """Makes text boxes body text if they hold most of the document."""
    boxed = sum(len(line.words) for line in lines if line.form and line.form.aside)
    if boxed > sum(len(line.words) for line in lines) / 2:
        for line in lines:
            line.form = line.form and replace(line.form, aside=False)
            line.block = line.block and replace(line.block, aside=False)
    return lines


def _closed_up(lines: Sequence[SourceLine]) -> list[SourceLine]:
    """Joins the one-line paragraphs of a table typed with tabs, or of pasted wrapped text."""
    joints = {
        index: (before, after)
        for index, (before, line, after) in enumerate(
            zip(lines, lines[1:], lines[2:], strict=False), 1
        )
        if line.starts_block and before.words and after.words and not line.words
    }
    cut = sum(
        before.width > SHORTEST_FULL and sentence_runs_on(before, after)
        for before, after in joints.values()
    )
    is_pasted = cut >= max(FEWEST_CUTS, CUT_SHARE * len(joints))
    closed: set[int] = set()
    for index, (before, after) in joints.items():
        if is_pasted and before.form == after.form and (after.form or TEXT).kind == "text":
            closed.add(index)
        elif _has_columns(before) and _has_columns(after):
            after.starts_block = True
            closed.add(index)
    return [line for index, line in enumerate(lines) if index not in closed]


def _has_columns(line: SourceLine) -> bool:
    return any(gap in line.raw.strip() for gap in ("\t", "   ", "|"))


def check_depth(depth: int, file: str) -> None:
    if depth > limits.NESTING:
        raise too_deep(file)


def too_deep(file: str, limit: int = limits.NESTING) -> LimitError:
    cause = f"its parts are nested more than {limit} deep"
    return LimitError(file, cause, "Save it as plain text or as a PDF.")
