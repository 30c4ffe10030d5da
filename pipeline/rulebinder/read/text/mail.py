"""E-mail: its headers, its quotation marks, and the encodings that it travels in."""

import quopri
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.read.encoding import text_of
from rulebinder.read.text.lines import Line

_HEADER = re.compile(r"([A-Za-z][A-Za-z-]{0,40}):(?: |$)|From \S+@")
_SENDER = frozenset(["from", "von"])
_OTHER_HEADERS = frozenset(["to", "subject", "date", "sent", "newsgroups", "an", "betreff"])
_ENCODED = re.compile(
    r"^content-(?:transfer-encoding: *(?:base64|quoted-printable)|type: *multipart/)",
    re.IGNORECASE | re.MULTILINE,
)
_WRAPPED_IN_TRANSIT = re.compile(r"^.{60,75}(?<!=)=\r?$|[^\d\s]=20\r?$", re.MULTILINE)
_BARE_EQUALS = re.compile(r"=(?![0-9A-F]{2}|\r?\n|\Z)")
_SIGNATURE_LINES = 8
_QUOTE = re.compile(r" ?(?:> ?){1,20}")
_COMPARISON = re.compile(r" ?> ?(?:=|\d+(?![\d.)]))")  # "> 6", in a column of die rolls


class Message(NamedTuple):
    text: str
    is_html: bool
    left_out: list[str]  # the names of its other parts


def unpack(text: str, name: str) -> Message | None:
    """The body of a MIME message or a web archive, if `text` is one."""
    head = re.split(r"\r?\n\r?\n", text[:20_000], maxsplit=1)[0]
    if not (_HEADER.match(head) and _ENCODED.search(head)):
        return _unquoted(text, name)
    from email import message_from_bytes
    from email.header import decode_header

    try:
        message = message_from_bytes(text.encode())
        parts = [part for part in message.walk() if not part.is_multipart()]
    except RecursionError:
        return None
    texts = [p for p in parts if p.get_content_type() in ("text/plain", "text/html")]
    payload = texts[0].get_payload(decode=True) if texts else None
    if not isinstance(payload, bytes):
        return None
    body = text_of(payload, texts[0].get_content_charset())
    is_html = texts[0].get_content_type() == "text/html"
    others = [p.get_filename() or p.get_content_type() for p in parts if p is not texts[0]]
    if not is_html:
        headers = [
            f"{key}: "
            + "".join(
                text_of(piece, charset) if isinstance(piece, bytes) else piece
                for piece, charset in decode_header(message[key])
            )
            for key in ("From", "Date", "Subject")
            if key in message
        ]
        body = "\n".join([*headers, "", body])
    return Message(body, is_html, [other for other in others if other != "text/html"])


def _unquoted(text: str, name: str) -> Message | None:
    """Archives of mailing lists keep a body in quoted-printable, and drop its headers."""
    if len(_WRAPPED_IN_TRANSIT.findall(text)) < 3 or _BARE_EQUALS.search(text):
        return None
    return Message(text_of(quopri.decodestring(text.encode())), False, [])


def without_mail_marks(lines: Sequence[Line]) -> list[Line]:
    """Quoted lines lose their marks, and each run of headers becomes furniture."""
    marked = [bool(_QUOTE.match(line.raw)) for line in lines]
    result = list(lines)
    for index, line in enumerate(lines):
        quote = _QUOTE.match(line.raw)
        in_passage = sum(marked[max(0, index - 1) : index + 2]) > 1
        if quote and (not _COMPARISON.match(line.raw) or (in_passage and "  " not in line.raw)):
            source = line.source[quote.end() :]
            result[index] = replace(line, source=source, quoted=quote[0].count(">"))
    start, is_mail = 0, False
    while start < len(result):
        end = _headers_end(result, start)
        names = {line.text.partition(":")[0].lower() for line in result[start:end]}
        if names & _SENDER and names & _OTHER_HEADERS and _has_mail_details(result[start:end]):
            result[start:end] = map(_as_furniture, result[start:end])
            is_mail = True
        elif is_mail and result[start].text == "--" and result[start].raw.startswith("-- "):
            end = _signature_end(result, start)
            result[start:end] = map(_as_furniture, result[start:end])
        start = max(end, start + 1)
    return result


def _as_furniture(line: Line) -> Line:
    return Line(block=Block("furniture", Traced.of_words(line.words)))


def _signature_end(lines: Sequence[Line], start: int) -> int:
    ahead = range(start, min(start + _SIGNATURE_LINES, len(lines)) + 1)
    return next((end for end in ahead if end == len(lines) or not lines[end].words), start)


def _headers_end(lines: Sequence[Line], start: int) -> int:
    end = start
    while end < len(lines) and (
        _HEADER.match(lines[end].raw) or (end > start and lines[end].words and lines[end].indent)
    ):
        end += 1
    return end


def _has_mail_details(headers: Sequence[Line]) -> bool:
    """A scenario's orders, too, can say From and To."""
    return any("@" in line.text or re.search(r"\d:\d\d", line.text) for line in headers)
