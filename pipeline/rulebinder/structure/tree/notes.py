"""Text that stands beside the rules: notes and footnotes."""

import re

from rulebinder.model.block import Block
from rulebinder.model.draft import DraftRecord
from rulebinder.structure import conventions
from rulebinder.structure.line_kinds import words_of

_NOTE = re.compile(
    rf"[\[(]?(?:(?:{'|'.join(conventions.NOTE_AUTHORS)})(?:['’]?s['’]?)? notes?"
    rf"|{'|'.join(conventions.NOTE_PHRASES)})(?:\.|\b[^:.]{{0,40}}(?::|—| [-–] ))",
    re.IGNORECASE,
)
_MARK = re.compile(
    r"""[(\[](?P<bracketed>\d{1,2}|[a-z])[)\]]\s*
      | \[\^(?P<named>\w{1,20})\]:?\s*
      | ["“]?(?P<sign>\*{1,4}|[†‡]{1,3}|[¹²³⁴⁵⁶⁷⁸⁹⁰]{1,2}|\+(?=["”]))["”]?\s*""",
    re.VERBOSE,
)
_PLAIN_MARK = re.compile(r"(?P<plain>\d{1,2}|[a-z])[.)]?\s+")
_OPENING = 200  # characters; a transcriber names the paper at once


def is_note(text: str) -> bool:
    """Whether a paragraph says that it is somebody's note, and goes on to give it."""
    match = _NOTE.match(text)
    return bool(match and text[match.end() :].strip())


def describes_paper(text: str) -> bool:
    """Whether a transcriber is speaking of the printed page."""
    return not conventions.PAPER_WORDS.isdisjoint(words_of(text[:_OPENING].casefold()))


def as_footnote(block: Block, table: DraftRecord | None, body: str) -> DraftRecord | None:
    """A footnote, if markup says so or its mark is called for by the table or text above it."""
    text = block.text.text
    match = _MARK.match(text)
    if block.kind == "footnote":
        match = match or _PLAIN_MARK.match(text)
    elif not match or match.end() == len(text) or not _is_called_for(match, block, table, body):
        return None
    if not match or not match.lastgroup:
        return DraftRecord("footnote", body=block.text)
    number, label = block.text[slice(*match.span(match.lastgroup))], match[0].strip()
    return DraftRecord(
        "footnote",
        number=number,
        label=label if label != number.text else None,
        body=block.text[match.end() :],
    )


def _is_called_for(mark: re.Match[str], block: Block, table: DraftRecord | None, body: str) -> bool:
    cells = [text.text for _, text in table.texts()] if table else []
    if mark["bracketed"]:
        return bool(table and table.children) or any(mark[0].strip() in cell for cell in cells)
    if mark["named"]:
        return True
    called = re.compile(rf"\S ?{re.escape(mark['sign'])}")
    if any(mark["sign"] in cell for cell in cells):
        return True
    is_bullet = block.kind == "item" or mark[0] == "* "
    return not is_bullet and (table is not None or bool(called.search(body)))
