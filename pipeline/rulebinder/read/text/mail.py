"""E-mail: its headers, its quotation marks, and the encodings that it travels in."""

import email
import quopri
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message as Part
from itertools import compress
from urllib.parse import urljoin

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.read.encoding import page_text, text_of
from rulebinder.read.lines.line import SourceLine
from rulebinder.read.margins import is_game_text
from rulebinder.text.language import word_set

_HEADER = re.compile(r"([A-Za-z][A-Za-z-]{0,40}):(?: |$)|From \S+@")
_SHOWN_HEADERS = ("From", "Date", "Subject")
_SENDER = frozenset(["from", "von"])
_OTHER_HEADERS = frozenset(["to", "subject", "date", "sent", "newsgroups", "an", "betreff"])
_LESSER_HEADERS = word_set(  # and any with a hyphen in its name
    """cc bcc path lines organization references sender received status xref importance
    attachments keywords distribution precedence approved gesendet datum"""
)
_MAIL_HEADERS = _SENDER | _OTHER_HEADERS | _LESSER_HEADERS
_SUBJECT = re.compile(r"(?:subject|betreff):", re.IGNORECASE)
_RULE_NUMBER = re.compile(r"(?<![\w.])\d{1,3}\.\d")
_SENT = re.compile(
    r"(?:19[89]|20\d)\d\b.*\d:\d\d|\d:\d\d.*\b(?:19[89]|20\d)\d\b|\d:\d\d(?::\d\d| [AP]M)"
)
_ENCODED = re.compile(
    r"^content-(?:transfer-encoding: *(?:base64|quoted-printable)|type: *multipart/)",
    re.IGNORECASE | re.MULTILINE,
)
_WRAPPED_IN_TRANSIT = re.compile(rb"^.{60,75}(?<!=)=\r?$|[^\d\s]=20\r?$", re.MULTILINE)
_BARE_EQUALS = re.compile(rb"=(?![0-9A-F]{2}|\r?\n|\Z)")
_MOST_HEADER_LINES = 200  # lines; bounds the search in a text of labelled lines
_SIGNATURE_LINES = 8  # lines; a longer block after "-- " is text
_QUOTE = re.compile(r" ?(?:> ?){1,20}")
_COMPARISON = re.compile(r" ?> ?(?:=|\d+(?![\d.)]))")  # "> 6", in a column of die rolls
_QUOTE_REACH = 3  # lines; a quoted passage has one so near that opens with no number
_LONGEST_HEAD = 20_000  # bytes; a message's headers end within these
_LONGEST_DATE = 80  # characters; a line with the day and the time is no longer
_FEWEST_WRAPPED = 3  # lines that end in "="; fewer may be sums


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    is_html: bool = False
    left_out: Sequence[str] = ()  # the names of its other parts
    address: str = ""  # of a saved page
    sheets: dict[str, str] = field(default_factory=dict)  # saved with it, by their addresses

    def sheet(self, address: str) -> str:
        try:
            return self.sheets.get(address) or self.sheets.get(urljoin(self.address, address), "")
        except ValueError:
            return ""


def unpack(data: bytes) -> Message | None:
    """The body of a MIME message or a web archive, if `data` is one."""
    data = data.removeprefix(BOM_UTF8)
    head = re.split(r"\r?\n\r?\n", data[:_LONGEST_HEAD].decode("latin-1"), maxsplit=1)[0]
    if not (_HEADER.match(head) and _ENCODED.search(head)):
        return _unquoted(data)
    try:
        message = email.message_from_bytes(data)
        parts = [part for part in message.walk() if not part.is_multipart()]
    except RecursionError:
        return None
    body = next((p for p in parts if p.get_content_type() in ("text/plain", "text/html")), None)
    if body is None:
        return None
    others = [part for part in parts if part is not body]
    if body.get_content_type() == "text/html":
        return _saved_page(body, others)
    headers = [f"{key}: {_header(message[key])}" for key in _SHOWN_HEADERS if key in message]
    # The same text usually follows as a page, which has no name.
    names = [_name(p) for p in others if p.get_filename() or p.get_content_type() != "text/html"]
    return Message("\n".join([*headers, "", _text(body)]), left_out=names)


def _saved_page(page: Part, others: list[Part]) -> Message:
    """A web archive's page with its style sheets. Its pictures and scripts are not reported."""
    sheets = {_address(p): _text(p) for p in others if p.get_content_type() == "text/css"}
    names = [_name(p) for p in others if not _address(p) or p.get_content_type() == "text/html"]
    return Message(_text(page), True, names, _address(page), sheets)


def _text(part: Part) -> str:
    payload = part.get_payload(decode=True)
    return page_text(payload, part.get_content_charset()) if isinstance(payload, bytes) else ""


def _address(part: Part) -> str:
    key = str(part.get("Content-ID", "")).strip("<> ")
    return "".join(str(part.get("Content-Location", key and f"cid:{key}")).split())


def _name(part: Part) -> str:
    return part.get_filename() or _address(part) or part.get_content_type()


def _header(value: str) -> str:
    try:
        pieces = decode_header(value)
    except HeaderParseError:
        return value
    return "".join(text_of(p, charset) if isinstance(p, bytes) else p for p, charset in pieces)


def _unquoted(data: bytes) -> Message | None:
    """A body in quoted-printable with no headers, as archives of mailing lists keep it."""
    if len(_WRAPPED_IN_TRANSIT.findall(data)) < _FEWEST_WRAPPED or _BARE_EQUALS.search(data):
        return None
    return Message(text_of(quopri.decodestring(data)))


def without_mail_marks(lines: Sequence[SourceLine]) -> list[SourceLine]:
    """Quoted lines lose their marks, and each run of headers becomes furniture."""
    marked = [bool(_QUOTE.match(line.raw)) for line in lines]
    is_sure = [
        is_marked and not _COMPARISON.match(line.raw)
        for line, is_marked in zip(lines, marked, strict=True)
    ]
    result = list(lines)
    for index, line in compress(enumerate(lines), marked):
        quote = _QUOTE.match(line.raw)
        in_passage = any(is_sure[max(0, index - _QUOTE_REACH) : index + _QUOTE_REACH + 1])
        if quote and (is_sure[index] or (in_passage and "  " not in line.raw)):
            source = line.source[quote.end() :]
            result[index] = replace(line, source=source, quoted=quote[0].count(">"))
    start, is_mail = 0, False
    while start < len(result):
        end = _headers_end(result, start)
        names = {line.text.partition(":")[0].lower() for line in result[start:end]}
        if names & _SENDER and names & _OTHER_HEADERS and _has_mail_details(result[start:end]):
            result[start:end] = _without_headers(result[start:end])
            is_mail = True
        elif is_mail and result[start].text == "--" and result[start].raw.startswith("-- "):
            end = _signature_end(result, start)
            result[start:end] = map(_as_furniture, result[start:end])
        start = max(end, start + 1)
    return result


def _without_headers(lines: Sequence[SourceLine]) -> Iterator[SourceLine]:
    """A subject stays if it asks or says something, as the answer may not repeat it."""
    is_shown = False
    for line in lines:
        if subject := _SUBJECT.match(line.text):
            said = line.text[subject.end() :].strip()
            is_shown = "?" in said or bool(_RULE_NUMBER.search(said)) or is_game_text(said)
        elif not line.indent:
            is_shown = False
        yield line if is_shown else _as_furniture(line)


def _as_furniture(line: SourceLine) -> SourceLine:
    return SourceLine(block=Block("furniture", Traced.of_words(line.words)))


def _signature_end(lines: Sequence[SourceLine], start: int) -> int:
    ahead = range(start, min(start + _SIGNATURE_LINES, len(lines)) + 1)
    end = next((end for end in ahead if end == len(lines) or not lines[end].words), start)
    # A postscript may follow the name, and some writers part their points with the same mark.
    return next((at for at in range(start, end) if _says_more(lines[at].text)), end)


def _says_more(text: str) -> bool:
    return is_game_text(text) and "|" not in text and not text.startswith(('"', "“"))


def _headers_end(lines: Sequence[SourceLine], start: int) -> int:
    """The index after the last of mail's own headers. "Q:" or "Note:" may follow with no blank."""
    end = start
    for at in range(start, min(start + _MOST_HEADER_LINES, len(lines))):
        if header := _HEADER.match(lines[at].raw):
            name = (header[1] or "from").lower()
            end = at + 1 if name in _MAIL_HEADERS or "-" in name else end
        elif at > start and lines[at].words and lines[at].indent:
            end += end == at
        else:
            break
    return end


def _has_mail_details(headers: Sequence[SourceLine]) -> bool:
    """Whether they have an address or a mailer's time. A scenario's orders say From and To too."""
    return any("@" in line.text or _SENT.search(line.text[:_LONGEST_DATE]) for line in headers)
