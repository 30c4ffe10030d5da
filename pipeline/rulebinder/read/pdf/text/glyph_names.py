"""The names that an embedded TrueType font keeps for its glyphs, in its `post` table."""

import struct
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

# The first names are implied: three that are no character, the old Mac Roman, and a few more.
_MAC_ROMAN = bytes([*range(32, 127), *range(128, 256)]).decode("mac_roman").replace("€", "¤")
_IMPLIED = ["", "", "", *_MAC_ROMAN, *"ŁłŠšŽž¦ÐðÝýÞþ−×¹²³½¼¾₣ĞğİŞşĆćČčđ"]
_MISSPELT = {b"elipsis": b"ellipsis"}  # as Ghostscript writes it
_LISTED = b"\0\2\0\0"  # the one version of the table that names each glyph
_HEADER = 32  # bytes of the table before its count of glyphs


def characters_named(font: Mapping[str, Any]) -> dict[int, str]:
    """By code, for a font of a PDF whose codes are the numbers of its glyphs."""
    from pdfminer.pdftypes import resolve1

    order = resolve1(font.get("CIDToGIDMap"))
    is_direct = order is None or getattr(order, "name", "") == "Identity"
    file = resolve1((resolve1(font.get("FontDescriptor")) or {}).get("FontFile2"))
    return named_in(file.get_data()) if file and is_direct and "CIDSystemInfo" in font else {}


def named_in(file: bytes) -> dict[int, str]:
    from pdfminer.encodingdb import name2unicode

    try:
        table = _post_table(file)
        (count,) = struct.unpack_from(">H", table, _HEADER)
        numbers = struct.unpack_from(f">{count}H", table, _HEADER + 2)
    except struct.error:
        return {}
    names, at = dict(enumerate(_IMPLIED)), _HEADER + 2 + 2 * count
    for number in range(len(_IMPLIED), max(numbers, default=0) + 1):
        if at >= len(table) or at + table[at] >= len(table):
            break
        name, at = table[at + 1 : at + 1 + table[at]], at + 1 + table[at]
        with suppress(KeyError, ValueError):  # a name of the font's own, such as glyph12
            names[number] = name2unicode(_MISSPELT.get(name, name).decode("latin-1"))
    return {glyph: names[number] for glyph, number in enumerate(numbers) if names.get(number)}


def _post_table(file: bytes) -> bytes:
    (count,) = struct.unpack_from(">H", file, 4)
    for tag, _, start, length in struct.iter_unpack(">4sIII", file[12 : 12 + 16 * count]):
        if tag == b"post" and file.startswith(_LISTED, start):
            return file[start : start + length]
    return b""
