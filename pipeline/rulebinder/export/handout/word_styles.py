"""An empty Word file with the hand-out's page and styles, which a keeper can then change."""

from datetime import UTC, datetime
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Length, Mm, Pt, RGBColor

from rulebinder.export.handout.model import COLOURS, Handout

RULE_NUMBER = "Rule Number"  # the running head quotes text in this style
ROLE_STYLES = {
    "text": "Body Text",
    "item": "Rule Item",
    "caption": "Caption",
    "small": "Small Print",
    "remark": "Remark",
    "caution": "Caution",
}
_PAPERS = {"a4": (Mm(210), Mm(297)), "letter": (Inches(8.5), Inches(11))}
_MARGIN = Mm(24)
# Each paragraph style's size, space before and space after in points, and its colour.
_STYLES = {
    "Normal": (11, 0, 0, None),
    "Body Text": (11, 0, 5, None),
    "Rule Item": (11, 0, 3, None),
    "Caption": (11, 8, 3, None),
    "Small Print": (9.5, 0, 3, None),
    "Remark": (9.5, 0, 4, "muted"),
    "Caution": (9.5, 4, 6, None),
    "Chart Text": (9, 2, 2, None),
    "Picture": (11, 4, 6, None),
    "Title": (28, 120, 12, "accent"),
    "Subtitle": (13, 0, 6, "muted"),
    "Header": (9, 0, 0, "muted"),
    "Footer": (9, 0, 0, "muted"),
    "TOC Heading": (15, 0, 6, "accent"),
    "Heading 1": (15, 18, 6, "accent"),
    "Heading 2": (12.5, 13, 4, "accent"),
    **{f"Heading {level}": (11, 10, 3, None) for level in range(3, 7)},
    **{f"toc {level}": (11, 5 if level == 1 else 0, 1, None) for level in range(1, 7)},
}


def new_file(handout: Handout) -> Document:
    file = docx.Document()
    section = file.sections[0]
    section.page_width, section.page_height = _PAPERS[handout.paper]
    section.left_margin = section.right_margin = _MARGIN
    section.top_margin = section.bottom_margin = _MARGIN
    section.different_first_page_header_footer = True
    width = room_of(handout)[0]
    for name, (size, before, after, colour) in _STYLES.items():
        style = _plain_style(file, name)
        style.font.name, style.font.size = "Times New Roman", Pt(size)
        style.font.color.rgb = RGBColor.from_string(COLOURS[colour]) if colour else None
        style.font.bold = "Heading" in name or name in ("Title", "toc 1") or None
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), 1.0
        layout.keep_with_next = "Heading" in name or name in ("Caption", "Caution") or None
        if name in ("Header", "Footer"):
            layout.tab_stops.clear_all()
            layout.tab_stops.add_tab_stop(width, WD_TAB_ALIGNMENT.RIGHT)
        elif name.startswith("toc"):
            layout.left_indent = Pt(12 * (int(name[-1]) - 1))
            layout.tab_stops.add_tab_stop(width, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    file.styles.add_style(RULE_NUMBER, WD_STYLE_TYPE.CHARACTER)
    for language in file.styles.element.xpath("//w:rPrDefault//w:lang"):
        language.set(qn("w:val"), handout.language)
    properties = file.core_properties
    properties.title, properties.author, properties.comments = handout.title[:255], "", ""
    properties.created = properties.modified = datetime(1980, 1, 1, tzinfo=UTC)  # not the clock's
    return file


def room_of(handout: Handout) -> tuple[Length, Length]:
    """The width and height within the margins."""
    width, height = _PAPERS[handout.paper]
    return Length(width - 2 * _MARGIN), Length(height - 2 * _MARGIN)


def element(tag: str, *children: Any, **attributes: object) -> Any:
    made = OxmlElement(f"w:{tag}", {qn(f"w:{k}"): str(v) for k, v in attributes.items()})
    made.extend(children)
    return made


def _plain_style(file: Document, name: str) -> Any:
    """The named style, without the font, colour and border of the library's template."""
    if name not in file.styles:
        style: Any = file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin="toc" in name)
        style.base_style = file.styles["Normal"]
    style = file.styles[name]
    for own in style.element.xpath("./w:rPr | ./w:pPr/w:pBdr"):
        own.getparent().remove(own)
    return style
