"""A site's menus, which a saved page carries round its text."""

import re
from typing import NamedTuple

from rulebinder.read.html.tree import HEADINGS, Element

_WAY_BACK = re.compile(
    r"\W*(?:(?:back|return|go) to (?:the )?)?(?:top(?: of (?:the )?page)?|home|index|contents)\W*",
    re.IGNORECASE,
)
_FEWEST_LINKS = 3
_LONGEST_LINK = 25  # characters, on average


class _Tally(NamedTuple):
    links: int
    length: int  # of the links' text
    has_prose: bool


def mark_menus(element: Element) -> _Tally:
    """Marks as navigation each element that holds only several short links to other pages."""
    text = "".join(child.text for child in element.children if not isinstance(child, Element))
    inner = [mark_menus(child) for child in element.children if isinstance(child, Element)]
    links = element.links + sum(each.links for each in inner)
    length = len(text.strip()) + sum(each.length for each in inner)
    # Links with numbers are the choices of a gamebook, or a list of rules.
    has_prose = element.has_prose or element.tag in HEADINGS or any(map(str.isdecimal, text))
    has_prose = has_prose or any(each.has_prose for each in inner)
    is_menu = links >= _FEWEST_LINKS and length <= _LONGEST_LINK * links and not has_prose
    is_way_back = element.has_anchor and not inner and length < 40 and _WAY_BACK.fullmatch(text)
    is_button = element.tag == "button" and length < _LONGEST_LINK and not re.search(r"[\d?]", text)
    if is_menu or is_button or (is_way_back and element.tag not in HEADINGS):
        element.attributes["role"] = "navigation"
    return _Tally(links, length, has_prose)
