"""Bytes become text, whatever program saved them."""

import codecs
import re

from rulebinder.model.errors import SourceError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 65_536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_WESTERN = ("cp1252", "mac_roman", "cp850", "cp437")
# Where characters outside ASCII stand in Western prose. A wrong code page puts them elsewhere.
_WELL_PLACED = re.compile(
    r"(?<=[A-Za-z])[àâäçéèêëîïíñóôöùûúüáßœ]|(?<![A-Za-z])[ÄÖÜÉÀàéèêäöü](?=[a-z ])"
    r"|(?<=[A-Z])[ÄÖÜÉÈ](?![a-z])|(?<=\w)’|(?<!\w)[“‘„«](?=\w)|(?<=\S)[”»](?!\w)"
    r"|(?<!\S)[•–—·§](?!\S)|(?<=\d)[–½¼¾°×]|(?<=\w\w)[—…]|[─│═║]{2}"
    r"|\xa0|(?<=\w\w)[™®](?!\w)|(?<=\w)–(?=\w)|(?<!\S)©"
)


def decode(data: bytes, name: str, declared: str | None = None) -> str:
    """The text of a file. What the bytes show outranks the encoding that it `declared`."""
    text = _decoded(data, declared).removeprefix("\ufeff").rstrip("\x00\x1a")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 2 + len(sample) / 50:
        raise SourceError(
            name,
            "it holds binary data of no known format",
            "Give a PDF, an image, a Word document, a web page or plain text.",
        )
    return text


def _decoded(data: bytes, declared: str | None) -> str:
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace")
    text = data.decode("utf-8", "surrogateescape")
    strays = len(_STRAY_BYTE.findall(text))
    sound = len(text) - len(text.encode("ascii", "ignore")) - strays
    if sound >= strays:  # UTF-8, perhaps with a line pasted in from a Windows file
        return _STRAY_BYTE.sub(lambda m: _single_byte(bytes([ord(m[0]) - 0xDC00])), text)
    if strays > len(text) / 4 and not declared:
        from charset_normalizer import from_bytes

        if best := from_bytes(data).best():
            return str(best)
    if declared and (text_as_declared := _as_declared(data, declared)):
        return text_as_declared
    sample = data[:_SAMPLE]
    return _single_byte(
        data, max(_WESTERN, key=lambda page: len(_WELL_PLACED.findall(_single_byte(sample, page))))
    )


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:4096]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 3 and min(even, odd) < len(sample) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _as_declared(data: bytes, declared: str) -> str | None:
    """None for the labels that programs write whatever the bytes are."""
    try:
        encoding = codecs.lookup(declared).name
        if encoding.startswith(("utf", "ascii")) or encoding == "iso8859-1":
            return None
        return data.decode(encoding) if b"a\\n+".decode(encoding) == "a\\n+" else None
    except (LookupError, ValueError):
        return None


def _single_byte(data: bytes, code_page: str = "cp1252") -> str:
    return data.decode(code_page, "replace")
