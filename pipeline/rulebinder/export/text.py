"""A document as plain text or Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from rulebinder.export.cautions import HELD, SUPERSEDED, UNCHECKED, WITHHELD, lapsed_entries
from rulebinder.export.doubts import doubted_words, shortfalls
from rulebinder.export.in_force import is_added, is_deleted, struck_spans, table_in_force
from rulebinder.model.document import Document
from rulebinder.model.record import Record, Table
from rulebinder.text.lists import PLAIN_BULLETS

_MARKUP = re.compile(r"[\\`*_\[\]<>|~{}#$&]")
_LINE_MARKUP = re.compile(r"^(?:([-+=:])|(\d+)([.)])(?=\s|$))")
# Only the marks that mean nothing, since Markdown replaces them with its own.
_BULLET = re.compile(rf"^( *)[{PLAIN_BULLETS}-] +")


@dataclass(frozen=True)
class _Piece:
    """A record's heading with its first lines, or lines that follow one of its children."""

    record: Record
    depth: int
    body: str
    opens: bool


def printed_text(document: Document, furniture: bool = False) -> str:
    """The printed layer in reading order, a block to a paragraph."""
    blocks = []
    for piece in _pieces(document, printed=True):
        record = piece.record
        if record.kind == "furniture" and not furniture:
            continue
        if piece.opens:
            number = record.label or record.printed_number or record.number
            title = record.printed_title or record.title
            blocks.append(" ".join(filter(None, [number, title])) + (record.heading_mark or ""))
        blocks.append(piece.body)
        if piece.opens and (table := record.printed_table or record.table):
            blocks.append("\n".join("\t".join(row) for row in table.grid))
    return "\n\n".join(filter(str.strip, blocks)) + "\n"


def consolidated_markdown(document: Document) -> str:
    """The rules in force."""
    blocks = [f"# {_escaped(document.work.title)}"]
    lapsed, doubted = lapsed_entries(document), doubted_words(document)
    for piece in _pieces(document, printed=False):
        record = piece.record
        if record.kind == "furniture":
            continue
        title = record.amended_title or record.title
        heading = _escaped(" ".join(filter(None, [record.number, title])))
        if piece.opens and heading and blocks != [f"# {heading}"]:
            minor = record.kind in ("table", "footnote", "note", "figure")
            blocks.append(
                f"**{heading}**" if minor else f"{'#' * min(piece.depth + 2, 6)} {heading}"
            )
        if record.replaced_by and piece.opens:
            blocks.append(f"*Replaced by {_escaped(record.replaced_by)}.*")
            continue
        if piece.opens and record.held_errata:
            entries = ", ".join(_escaped(name) for name in record.held_errata if name != WITHHELD)
            blocks.append(f"> **{HELD}**" + f" See {entries}." * bool(entries))
        if piece.opens and record.id in lapsed:
            blocks.append(f"> **{lapsed[record.id]}**")
        if piece.opens and (words := doubted.get(record.id)):
            named = ", ".join(f"“{_escaped(word)}”" for word in dict.fromkeys(words))
            blocks.append(f"> May be misread or misprinted: {named}.")
        if piece.opens and record.image:
            blocks.append(f"![Figure](../{quote(record.image)})")
        if piece.opens and record.unchecked:
            blocks.append(f"> **{UNCHECKED}**")
        blocks += _markdown_body(piece.body)
        if piece.opens and (table := table_in_force(record)):
            blocks.append(_markdown_table(table))
        if piece.opens and record.history:
            errata = ", ".join(_escaped(revision.erratum) for revision in record.history)
            blocks.append(f"*{'Deleted' if is_deleted(record) else 'Amended'} by {errata}.*")
    cautions = [SUPERSEDED] * bool(document.work.superseded_by) + list(shortfalls(document))
    blocks[1:1] = [f"> **{_escaped(caution)}**" for caution in cautions]
    return "\n\n".join(blocks) + "\n"


def _pieces(document: Document, printed: bool) -> Iterator[_Piece]:
    children: dict[str | None, list[Record]] = defaultdict(list)
    for record in document.records:
        children[record.parent].append(record)

    def walk(record: Record, depth: int) -> Iterator[_Piece]:
        if printed and is_added(record):
            return
        body = record.printed if printed else _with_struck_marked(record)
        starts = [match.start() for match in re.finditer(r"(?m)^.*\S", body)]
        done, opens = 0, True
        for child in children[record.id]:
            line = len(starts) if child.follows_line is None else child.follows_line
            end = max(done, starts[line] if line < len(starts) else len(body))
            yield _Piece(record, depth, body[done:end].strip("\n"), opens)
            yield from walk(child, depth + 1)
            done, opens = end, False
        yield _Piece(record, depth, body[done:].strip("\n"), opens)

    for record in children[None]:
        yield from walk(record, 0)


def _with_struck_marked(record: Record) -> str:
    """Struck wording is fenced by private characters, which `_escaped` turns into marks."""
    text = record.in_force
    for start, end in reversed(struck_spans(record)):
        struck = re.sub(r"\S.*", "\ufdd0\\g<0>\ufdd0", text[start:end])
        text = text[:start] + struck + text[end:]
    return text


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("\ufdd0", "~~").replace("\n", " ")


def _markdown_body(body: str) -> list[str]:
    paragraphs = [
        list(map(_markdown_line, p.splitlines())) for p in body.split("\n\n") if p.strip()
    ]
    return ["  \n".join(lines) for lines in paragraphs]


def _markdown_line(line: str) -> str:
    """A line in Markdown. Only bullets make a list, since a renderer renumbers numbered ones."""
    bullet = _BULLET.match(line)
    text = _escaped(line[bullet.end() :] if bullet else line.strip())
    text = _LINE_MARKUP.sub(lambda m: f"\\{m[1]}" if m[1] else f"{m[2]}\\{m[3]}", text)
    return f"{bullet[1]}- {text}" if bullet else text


def _markdown_cell(cell: str) -> str:
    """A row must stay on one line, so only HTML can part a cell's lines."""
    return "<br>".join(map(_escaped, cell.split("\n")))


def _markdown_table(table: Table) -> str:
    width = max(map(len, table.grid))
    rows = [[*map(_markdown_cell, row), *[""] * (width - len(row))] for row in table.grid]
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * width, *rows[1:]])
