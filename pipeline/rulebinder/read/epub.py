"""An EPUB: the pages of its spine, in order."""

import html
import re
from functools import partial

from rulebinder.model.block import Content
from rulebinder.model.errors import SourceError
from rulebinder.read.encoding import page_text, text_of
from rulebinder.read.html import html_lines
from rulebinder.read.lines.line import SourceLine
from rulebinder.read.markup import flow
from rulebinder.read.markup.zipped import Zipped, part_at, value
from rulebinder.read.omissions import Omitted

# HTML's parser would take <title/> or <sup/> for an element that is never closed.
_EMPTY_ELEMENT = re.compile(r"<(?!br\b)([a-zA-Z][\w:-]*+)([^<>]*)/>")
# It would take a CDATA section for a comment, except in a script or a style sheet.
_CDATA = re.compile(r"<(script|style)\b.*?(?:</\1|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)


def read_epub(zipped: Zipped) -> Content:
    index = value(zipped.xml("META-INF/container.xml"), ".//rootfile", "full-path") or ""
    package = zipped.xml(index)
    items = {item.get("id"): item for item in package.iter("item")}
    omitted, locked = Omitted(), _encrypted(zipped)
    lines: list[SourceLine] = []
    for key in dict.fromkeys(each.get("idref", "") for each in package.iter("itemref")):
        part = part_at(items[key].get("href", ""), index) if key in items else key
        if part in locked:
            cause = "its text is locked by DRM"
            raise SourceError(zipped.name, cause, "Ask its publisher for a copy without a lock.")
        data = zipped.read(part)
        if key in items and items[key].get("media-type", "").startswith("image/"):
            omitted.pictures += 1
            continue
        page = _EMPTY_ELEMENT.sub(r"<\1\2></\1>", page_text(data))
        page = _CDATA.sub(lambda found: found[0] if found[1] else html.escape(found[2]), page)
        lines += html_lines(page, zipped.name, omitted, sheets=partial(_sheet, zipped, part))
    title = package.findtext(".//title") or ""
    return Content(flow.blocks_of(lines), findings=omitted.findings(zipped.name), title=title)


def _sheet(zipped: Zipped, page: str, address: str) -> str:
    part = part_at(address, page)
    return text_of(zipped.read(part)) if part in zipped.parts else ""


def _encrypted(zipped: Zipped) -> set[str]:
    if "META-INF/encryption.xml" not in zipped.parts:
        return set()
    references = zipped.xml("META-INF/encryption.xml").iter("CipherReference")
    return {part_at(each.get("URI", ""), "") for each in references}
