"""What a file is, by its first bytes."""

import re
from typing import Literal

from rulebinder.model.errors import SourceError

Format = Literal["pdf", "image", "container", "doc", "text"]
HEAD_BYTES = 1024  # bytes; a PDF's signature may stand anywhere in these

_SIGNATURES: tuple[tuple[bytes, Format], ...] = (
    (rb"\x89PNG|\xff\xd8\xff|II[*+]\x00|MM\x00[*+]|GIF8[79]a|RIFF....WEBP", "image"),
    (rb"BM....\x00{4}|\x00\x00\x00\x0cjP  |\xff\x4f\xff\x51", "image"),
    (rb"....ftyp(?:hei[cmsx]|hev[cx]|m[is]f1|avi[fs])", "image"),
    (rb"P[1-6]\s(?:#[^\n]*\n)*\d+ \d+\s", "image"),
    (rb"(?:\xef\xbb\xbf)?\s*\{\\rtf", "doc"),
    (rb"PK\x03\x04|PK\x05\x06", "container"),
    (rb"\xd0\xcf\x11\xe0", "doc"),
    (rb"(?:.*[^ -~])?\s*%PDF-\d", "pdf"),  # viewers allow a preamble
)
_UNSUPPORTED = (
    (rb"%!PS", "a PostScript file", "Convert it to PDF."),
    (rb"AT&TFORM", "a DjVu document", "Convert it to PDF."),
    (rb"\xffWPC", "a WordPerfect document", "Save it as DOCX."),
    (rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY", "a compressed archive", "Unpack it."),
    (rb"version https://git-lfs", "a Git LFS pointer", "Fetch the file with `git lfs pull`."),
)


def sniff(head: bytes, name: str) -> Format:
    """A file's format. One with no signature is taken for text, until decoding shows otherwise."""
    for signature, found in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            return found
    for signature, description, remedy in _UNSUPPORTED:
        if re.match(signature, head, re.DOTALL):
            raise SourceError(name, f"it is {description}, which Rulebinder does not read", remedy)
    return "text"
