"""Files with no signature: plain text, Markdown, a web page or a saved e-mail."""

import re
from pathlib import Path

from rulebinder.model.block import Content
from rulebinder.model.errors import SourceError
from rulebinder.model.finding import Finding
from rulebinder.model.place import Place
from rulebinder.read.encoding import text_of
from rulebinder.read.html import read_html
from rulebinder.read.markdown import is_markdown, markdown_lines
from rulebinder.read.text import mail
from rulebinder.read.text.lines import split_lines
from rulebinder.read.text.plain import blocks_of_lines

_CHARSET = re.compile(rb"""<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)=["']?([\w-]+)""", re.I)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MOST_CONTROLS = 0.02  # of the characters of a text
_PAGE = re.compile(r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|h[1-6]|tr|td|li|ul|ol|pre|table)[\s/>]", re.IGNORECASE)


def read_textual(path: Path, name: str, checksum: str) -> Content:
    data = path.read_bytes()
    declared = _CHARSET.search(data[:4096])
    text = text_of(data, declared[1].decode() if declared else None).rstrip("\x00\x1a")
    if len(_CONTROL.findall(text)) > 2 + len(text) * _MOST_CONTROLS:
        remedy = "Give a PDF, an image, a Word document or a web page, or save the text as UTF-8."
        raise SourceError(name, "it holds binary data of no known format", remedy)
    message = mail.unpack(text, name)
    if message is None:
        return _content(text, name, _is_html(text))
    content = _content(message.text, name, message.is_html)
    if message.left_out:
        finding = Finding(
            code="attachments-left-out",
            message=f"{name} has parts that are not read: {', '.join(message.left_out[:10])}",
            remedy="Save any that hold rules, and add them as files of their own.",
            place=Place(name),
        )
        content.findings.append(finding)
    return content


def _content(text: str, name: str, is_html: bool) -> Content:
    if is_html:
        return read_html(text, name)
    if text.lstrip().startswith("<?xml"):
        cause = "it is XML, which Rulebinder does not read"
        raise SourceError(name, cause, "Save it as DOCX, HTML or plain text.")
    lines = markdown_lines(text, name) if is_markdown(text) else split_lines(text, name)
    return Content(blocks_of_lines(mail.without_mail_marks(lines)), decoded=text)


def _is_html(text: str) -> bool:
    """A whole page, or a part of one. Markdown may hold a few tags, and so may rules: <d6>."""
    head = text[:4096].lstrip()
    if _PAGE.search(head if head.startswith("<") else head[:300]):
        return True
    tags = len(_BLOCK_TAG.findall(text))
    if head.startswith("<"):
        return tags > 0 and not is_markdown(text)
    return tags > max(2, text.count("\n\n") / 2) and not is_markdown(text)
