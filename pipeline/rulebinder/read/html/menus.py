"""A site's menus, which a saved page carries round its text."""

import re
from typing import NamedTuple

from rulebinder.read.html.boxes import Box
from rulebinder.read.html.styles import HEADINGS

_WAY_BACK = re.compile(
    r"\W*(?:(?:back|return|go) to (?:the )?)?(?:top(?: of (?:the )?page)?|home|index|contents)\W*",
    re.IGNORECASE,
)
_FEWEST_LINKS = 3  # links; fewer may be references
_LONGEST_LINK = 25  # characters, on average
_LONGEST_WAY_BACK = 40  # characters; "Back to top" and the like are shorter


class _LinkCounts(NamedTuple):
    links: int
    length: int  # of the links' text
    has_prose: bool


def mark_menus(box: Box) -> _LinkCounts:
    """Marks each box that holds only several short links to other pages."""
    text = "".join(child.text for child in box.children if not isinstance(child, Box))
    inner = [mark_menus(child) for child in box.children if isinstance(child, Box)]
    links = box.links + sum(each.links for each in inner)
    length = len(text.strip()) + sum(each.length for each in inner)
    # Links with numbers are the choices of a gamebook, or a list of rules.
    has_prose = box.has_prose or box.tag in HEADINGS or any(map(str.isdecimal, text))
    has_prose = has_prose or any(each.has_prose for each in inner)
    is_menu = links >= _FEWEST_LINKS and length <= _LONGEST_LINK * links and not has_prose
    is_way_back = (
        box.has_anchor and not inner and length < _LONGEST_WAY_BACK and _WAY_BACK.fullmatch(text)
    )
    is_button = box.tag == "button" and length < _LONGEST_LINK and not re.search(r"[\d?]", text)
    is_menu = is_menu and box.tag not in ("html", "body")
    if is_menu or is_button or (is_way_back and box.tag not in HEADINGS):
        box.is_menu = True
    return _LinkCounts(links, length, has_prose)
