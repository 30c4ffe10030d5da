"""Blanks the deleted and hidden characters of a Word 97 file, which antiword would print as live.

The layout is that of Microsoft's [MS-DOC]: the Fib, the piece table and the pages of Chpx.
"""

import io
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field

import olefile

_FIRST_VERSION = 0xC1  # Word 97
_PAGE = 512  # bytes; fixed by the format
_RUNS_AT, _PIECES_AT = 0xFA, 0x1A2  # in the Fib: where each table lies, and its size
_IN_TABLE_1 = 0x0200  # the flag that says the stream 1Table is used, and not 0Table
_NARROW = 0x40000000  # a piece with one byte to a character
_NOTES_AT = (0x50, 0x60)  # in the Fib: the lengths of the footnotes and the endnotes
_LENGTHS_AT = 0x4C  # in the Fib: the lengths of the body, the footnotes and the margins, in turn
_DELETED, _HIDDEN, _SHIFT, _POSITION = 0x0800, 0x083C, 0x2A48, 0x4845  # properties' codes
_LEAST_MOVE = 4  # half points; less only evens out a line
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, 0, 3)  # by a property's top three bits; 0 if it states its own
_NOTHING = "\x1f"  # an optional hyphen, which shows nothing
_FIELD_CODE = re.compile(
    r"\x13[^\x13-\x15]*|[\x00-\x06\x08\x14\x15\x1f]"
)  # and other unshown marks
_STRUCTURE = "\x02\x07\r\x0c\x13\x14\x15"  # note marks, ends of cells and paragraphs, and fields


@dataclass(slots=True)
class Accepted:
    data: bytes
    blanked: list[str] = field(default_factory=list)
    loses_numbers: bool = False  # by a deleted paragraph's mark, or a raised or lowered digit
    has_notes: bool = False
    margins: list[str] = field(default_factory=list)  # the paragraphs of its headers and footers


def accepted(data: bytes) -> Accepted | None:
    """The file as it shows, or None if it is damaged. An earlier version comes back unchanged."""
    copy = io.BytesIO(data)
    try:
        with olefile.OleFileIO(copy, write_mode=True) as file:
            stream = bytearray(file.openstream("WordDocument").read())
            version, flags = struct.unpack_from("<H6xH", stream, 2)
            if version < _FIRST_VERSION:
                return Accepted(data)
            table = file.openstream("1Table" if flags & _IN_TABLE_1 else "0Table").read()
            result = _blanked(stream, table)
            file.write_stream("WordDocument", bytes(stream))
            result.has_notes = any(struct.unpack_from("<I", stream, at)[0] for at in _NOTES_AT)
            result.margins = _margins(stream, table)
            result.data = copy.getvalue()
    except (OSError, ValueError, IndexError, struct.error):
        return None
    return result


def _blanked(stream: bytearray, table: bytes) -> Accepted:
    result, pieces = Accepted(b""), list(_pieces(stream, table))
    for start, end, properties in list(_runs(stream, table)):
        is_unshown = any(properties.get(key) in (b"\x01", b"\x81") for key in (_DELETED, _HIDDEN))
        is_shifted = properties.get(_SHIFT, b"\0") != b"\0"
        move = int.from_bytes(properties.get(_POSITION, b""), "little", signed=True)
        is_moved = abs(move) >= _LEAST_MOVE
        for first, last, encoding in pieces if is_unshown or is_shifted or is_moved else []:
            first, last = max(first, start), min(last, end)
            text = stream[first:last].decode(encoding, "replace") if first < last else ""
            if is_unshown:
                result.blanked.append("".join(c if c >= " " else " " for c in text))
                result.loses_numbers |= properties.get(_DELETED, b"\0") != b"\0" and "\r" in text
                new = "".join(c if c in _STRUCTURE else _NOTHING for c in text)
            elif is_shifted or _follows_digit(stream, first, encoding):
                # A note's mark must not lengthen the number before it.
                is_above = properties[_SHIFT] == b"\x01" if is_shifted else move > 0
                new = text.translate(_raised(encoding, is_above))
                result.loses_numbers |= any(map(str.isdecimal, new))
            else:
                continue
            if text:
                written = new.encode(encoding, "replace")
                filler = _NOTHING.encode(encoding) * (last - first)
                stream[first:last] = (written + filler)[: last - first]
    return result


def _margins(stream: bytearray, table: bytes) -> list[str]:
    body, notes, length = struct.unpack_from("<3I", stream, _LENGTHS_AT)
    pieces = _pieces(stream, table) if length else ()
    text = "".join(stream[start:end].decode(encoding, "replace") for start, end, encoding in pieces)
    margins = _FIELD_CODE.sub("", text[body + notes : body + notes + length])
    return re.split(r"[\r\x07\x0b]", margins)


def _follows_digit(stream: bytearray, at: int, encoding: str) -> bool:
    return stream[at - len("0".encode(encoding)) : at].decode(encoding, "replace").isdecimal()


def _raised(encoding: str, is_above: bool) -> dict[int, int]:
    if encoding == "cp1252":
        return str.maketrans("123", "¹²³") if is_above else {}
    return str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹" if is_above else "₀₁₂₃₄₅₆₇₈₉")


def _pieces(stream: bytearray, table: bytes) -> Iterator[tuple[int, int, str]]:
    """Where each stretch of text lies in the stream, and its encoding."""
    (at,) = struct.unpack_from("<I", stream, _PIECES_AT)
    while table[at] == 1:
        at += 3 + struct.unpack_from("<H", table, at + 1)[0]
    count = (struct.unpack_from("<I", table, at + 1)[0] - 4) // 12
    positions = struct.unpack_from(f"<{count + 1}I", table, at + 5)
    for index in range(count):
        (start,) = struct.unpack_from("<I", table, at + 5 + 4 * (count + 1) + 8 * index + 2)
        length = positions[index + 1] - positions[index]
        if start & _NARROW:
            yield (start - _NARROW) // 2, (start - _NARROW) // 2 + length, "cp1252"
        else:
            yield start, start + 2 * length, "utf-16-le"


def _runs(stream: bytearray, table: bytes) -> Iterator[tuple[int, int, dict[int, bytes]]]:
    at, size = struct.unpack_from("<II", stream, _RUNS_AT)
    count = (size - 4) // 8
    for number in set(struct.unpack_from(f"<{count}I", table, at + 4 * (count + 1))):
        page = bytes(stream[number * _PAGE : (number + 1) * _PAGE])
        ends = struct.unpack_from(f"<{page[-1] + 1}I", page)
        for index in range(page[-1]):
            if offset := 2 * page[4 * len(ends) + index]:
                yield ends[index], ends[index + 1], _properties(page[offset + 1 :][: page[offset]])


def _properties(data: bytes) -> dict[int, bytes]:
    found, at = {}, 0
    while at + 2 < len(data):
        key = int.from_bytes(data[at : at + 2], "little")
        size = _OPERAND_BYTES[key >> 13] or data[at + 2] + 1
        found[key] = data[at + 2 : at + 2 + size]
        at += 2 + size
    return found
