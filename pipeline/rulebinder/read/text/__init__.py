"""Files with no signature: plain text, Markdown, CSV, a web page or a saved e-mail."""

import re
from pathlib import Path

from rulebinder.model.block import Content
from rulebinder.model.errors import SourceError
from rulebinder.model.finding import Finding
from rulebinder.model.place import Place
from rulebinder.read.encoding import page_text
from rulebinder.read.lines.blocks import blocks_of_lines
from rulebinder.read.lines.line import split_lines
from rulebinder.read.text import mail

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MOST_CONTROLS = 0.02  # of the characters; a file with more is binary
_PAGE = re.compile(r"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|h[1-6]|tr|td|li|ul|ol|pre|table)[\s/>]", re.IGNORECASE)
_HEADING = re.compile(
    r"(?:^|(?<=\r))(?:#{2,6}[ \xa0]+\w|#[ \xa0]+(?:[A-ZÄÖÜÉ*]|\d+\.))", re.MULTILINE
)
_NUMBER_SIGN = re.compile(r"(?:^|(?<=\r))#[ \xa0]?(?:\d+(?![\d.])|of )", re.MULTILINE)
_INLINE_MARK = re.compile(
    r"(?<![\w*])\*\*\w[^*\n]{0,200}(?<! )\*\*(?!\*)|\]\((?:https?:|#)|~~\w+~~"
)
_FEWEST_MARKS = 3  # marks of Markdown; plain text may have fewer
_LONGEST_UNMARKED = 2_000  # characters, on average, between the marks of a text in Markdown
_MOST_NAMED = 10  # attachments; a finding names no more
_HEAD = 4096  # characters; a web page declares itself within these
_PREAMBLE = 300  # characters; so much text may stand before <html>


def read_text(path: Path, name: str, checksum: str) -> Content:
    return content_of(path.read_bytes(), name)


def content_of(data: bytes, name: str) -> Content:
    message = mail.unpack(data) or mail.Message(page_text(data).rstrip("\x00\x1a"))
    if len(_CONTROL.findall(message.text)) > 2 + len(message.text) * _MOST_CONTROLS:
        remedy = "Give a PDF, an image, a Word document or a web page, or save the text as UTF-8."
        raise SourceError(name, "it holds binary data of no known format", remedy)
    content = _content(message, name)
    if message.left_out:
        names = ", ".join(message.left_out[:_MOST_NAMED])
        finding = Finding(
            code="attachments-left-out",
            message=f"{name} has parts that are not read: {names}",
            remedy="Save any that hold rules, and add them as files of their own.",
            place=Place(name),
        )
        content.findings.append(finding)
    return content


def _content(message: mail.Message, name: str) -> Content:
    """Picks the reader. Only the file's name can show CSV, or Markdown with few marks."""
    text, ending = message.text, Path(name).suffix.lower()
    head = text[:_HEAD].lstrip()
    is_page = message.is_html or _PAGE.search(head if head.startswith("<") else "")
    if ending in (".csv", ".tsv") and not is_page:
        from rulebinder.read.sheets.delimited import read_delimited

        return read_delimited(text, name)
    if not is_page and (ending in (".md", ".markdown") or _is_markdown(text)):
        from rulebinder.read.markdown import read_markdown

        return read_markdown(text, name)
    if is_page or _is_part_of_page(text):
        from rulebinder.read.html import read_html

        return read_html(text, name, message.sheet)
    if head.startswith("<?xml"):
        cause = "it is XML, which Rulebinder does not read"
        raise SourceError(name, cause, "Save it as DOCX, HTML or plain text.")
    return Content(blocks_of_lines(mail.without_mail_marks(split_lines(text, name))), decoded=text)


def _is_markdown(text: str) -> bool:
    """Whether it has enough headings and marks. A hash before a plain number is no heading."""
    headings = len(_HEADING.findall(text))
    headings = headings if headings > len(_NUMBER_SIGN.findall(text)) / 2 else 0
    marks = headings + len(_INLINE_MARK.findall(text))
    if headings > 1 or (headings and _HEADING.match(text.lstrip())):
        return True
    return marks >= max(_FEWEST_MARKS, len(text) / _LONGEST_UNMARKED)


def _is_part_of_page(text: str) -> bool:
    """Whether it has enough block tags to be HTML. Rules may hold words such as <d6>."""
    tags = len(_BLOCK_TAG.findall(text))
    if text.lstrip().startswith("<") or _PAGE.search(text[:_PREAMBLE]):
        return tags > 0 or bool(_PAGE.search(text[:_PREAMBLE]))
    return tags > max(2, text.count("\n\n") / 2)
