"""What a site sets round a page's text: its menus, buttons and footer.

Rules use the same markup for a card's last line, a list of linked units or a gamebook's choices, so
a box is also judged by its words and by where it stands.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rulebinder.read.html.boxes import Box
from rulebinder.read.html.dom import descendants, text_in
from rulebinder.read.html.styles import HEADINGS
from rulebinder.read.margins import is_game_text, is_imprint, sent_to
from rulebinder.text.sentences import ends_sentence

UNSHOWN_ROLE = "furniture"  # on a page that was made from another format
_WAY_BACK = re.compile(
    r"\W*(?:(?:back|return|go) to (?:the )?)?(?:top(?: of (?:the )?page)?|home|index|contents)\W*",
    re.IGNORECASE,
)
_MARGIN_ROLES = ("header", "footer")  # LibreOffice's
_SECTIONS = ("article", "section", "aside", "figure", "blockquote", "li", "details", "fieldset")
_LISTS = ("ul", "ol", "dl", "table")
_UNFOLDS = re.compile(r"aria-(?:expanded|controls)|toggle|accordion|collaps")
_NUMBERED_ANCHOR = re.compile(r"#\D{0,10}\d{1,4}")
_FEWEST_LINKS = 3  # links; fewer may be references
_LONGEST_LINK = 25  # characters, on average
_LONGEST_WAY_BACK = 40  # characters; "Back to top" and the like are shorter
_SHORTEST_SENTENCE = 3  # words; fewer before a stop are a label


class _Contents(NamedTuple):
    """What a box holds, with its inner boxes."""

    links: int
    length: int  # of its text
    has_prose: bool
    start: int  # how many boxes of running text come before it
    end: int  # and before its end


def role_of(box: Box) -> str:
    attributes = box.node.attrs or {}
    title = attributes.get("title") if box.tag == "div" else ""
    return attributes.get("role") or attributes.get("epub:type") or title or ""


def mark_furniture(root: Box, has_menus: bool) -> None:
    """Without `has_menus`, as in a book's own pages, links and buttons are always text."""
    _Page(root, has_menus).mark(root, in_heading=False)
    for box in _with_inner(root):
        for child in _inner(box) if box.is_furniture else ():
            child.is_furniture = True  # a table's cells are read without their row


class _Page:
    def __init__(self, root: Box, has_menus: bool) -> None:
        self.root, self.has_menus = root, has_menus
        self.contents: dict[int, _Contents] = {}
        self.with_footers: Counter[tuple[str, str]] = Counter()
        self.passages = 0
        self._measure(root, is_margin=False)

    def _measure(self, box: Box, is_margin: bool) -> _Contents:
        text, start = _own_text(box), self.passages
        is_margin = is_margin or box.tag in ("nav", "footer", "noscript")
        self.passages += not is_margin and _is_running_text(box, text)
        self.with_footers[_kind(box)] += any(child.tag == "footer" for child in _inner(box))
        inner = [self._measure(child, is_margin) for child in _inner(box)]
        # Links with numbers are the choices of a gamebook, or a list of rules.
        has_prose = box.has_prose or box.tag in HEADINGS or any(map(str.isdecimal, text))
        self.contents[id(box)] = found = _Contents(
            box.links + sum(each.links for each in inner),
            len(text) + sum(each.length for each in inner),
            has_prose or any(each.has_prose for each in inner),
            start,
            self.passages,
        )
        return found

    def mark(self, parent: Box, in_heading: bool) -> None:
        inner = _inner(parent)
        for at, box in enumerate(inner):
            role = role_of(box)
            if box.tag == "title" or role in ("doc-toc", UNSHOWN_ROLE):
                box.is_furniture = True
            elif box.tag == "nav" or role == "navigation":
                if not self._offers_choices(box):
                    _mark_margin(box, is_navigation=True)
            elif role in _MARGIN_ROLES or (box.tag == "footer" and self._ends_page(box, parent)):
                _mark_margin(box, is_navigation=False)
            elif box.tag in ("footer", "noscript") and _speaks_of_site(box):
                box.is_furniture = True
            elif self.has_menus and box.tag == "button":
                box.is_furniture = not (in_heading or self._is_text(box, inner[at + 1 : at + 2]))
            elif self.has_menus and self._is_links(box):
                box.is_furniture = not self._is_introduced(
                    box, inner[at - 1] if at else None, parent
                )
            elif self.has_menus and _is_way_back(box):
                box.is_furniture = True
            else:
                self.mark(box, in_heading or box.tag in HEADINGS)

    def _ends_page(self, footer: Box, parent: Box) -> bool:
        """Whether it is the page's own footer, and not a card's."""
        is_last = self.contents[id(footer)].end == self.passages
        is_card = parent.tag in _SECTIONS or self.with_footers[_kind(parent)] > 1
        return parent.tag == "body" or (is_last and not is_card)

    def _offers_choices(self, nav: Box) -> bool:
        """Whether it follows text and leads to numbered paragraphs, in words that head none."""
        links = [node for node in descendants(nav.node) if node.name == "a"]
        if not (links and self.contents[id(nav)].start):
            return False
        if not all(_NUMBERED_ANCHOR.fullmatch(link.attrs.get("href") or "") for link in links):
            return False
        names = [_name(text_in(link)) for link in links]
        return all(" " in name and name not in self._titles for name in names)

    @cached_property
    def _titles(self) -> set[str]:
        """The wording of each box that is no link, as a contents list would name it."""
        boxes = (box for box in _with_inner(self.root) if box.has_prose or box.tag in HEADINGS)
        return {_name(_own_text(box)) for box in boxes if box.tag in HEADINGS or not box.has_anchor}

    def _is_text(self, button: Box, following: list[Box]) -> bool:
        """Whether it asks or counts something, or is the title of the text that it unfolds."""
        text = _all_text(button)
        if len(text) >= _LONGEST_LINK or re.search(r"[\d?]", text) or role_of(button) == "tab":
            return True
        unfolds = _UNFOLDS.search(" ".join(f"{k} {v}" for k, v in button.node.attrs.items()))
        after = (self.contents[id(box)] for box in following)
        return bool(unfolds) and any(each.end > each.start for each in after)

    def _is_links(self, box: Box) -> bool:
        """Whether it holds only several short links to other pages."""
        links, length, has_prose, *_ = self.contents[id(box)]
        is_short = links >= _FEWEST_LINKS and length <= _LONGEST_LINK * links
        return is_short and not has_prose and box.tag not in ("html", "body")

    def _is_introduced(self, links: Box, above: Box | None, parent: Box) -> bool:
        """Whether the links are a list in the text, which a heading or a colon announces."""
        own, outer = self.contents[id(links)], self.contents[id(parent)]
        is_beside_text = outer.start < own.start or (own.end < outer.end and parent.tag != "body")
        if links.tag == "dd" or ends_sentence(_all_text(links)):
            return True
        if not (0 < own.start < self.passages or is_beside_text):
            return False
        lead = _all_text(above) if above else _own_text(parent)
        if is_imprint(lead):
            return False
        is_headed = above is not None and any(
            box.tag in HEADINGS and box.tag != "h1" for box in (above, *_inner(above)[:1])
        )
        is_list = any(box.tag in _LISTS for box in (links, *_inner(links)[:1]))
        is_counted = links.tag == "ol" and own.start > 0
        return lead.endswith((":", "?")) or (is_list and is_headed) or is_counted


def _mark_margin(box: Box, is_navigation: bool) -> bool:
    """Makes furniture of all in it but the game's text, and says whether it has any."""
    text = _own_text(box)
    is_text = bool(sent_to(text)) or (is_game_text(text) and not _is_mostly_links(box, text))
    box.is_note = is_text and not is_navigation
    if not is_navigation and _is_chart(box):
        return True
    inner = [_mark_margin(child, is_navigation) for child in _inner(box)]
    for child, heads_text in zip(_inner(box), inner[1:], strict=False):
        if heads_text and child.tag in HEADINGS:
            child.is_furniture, child.is_note = False, not is_navigation
    box.is_furniture = not (is_text or any(inner))
    return not box.is_furniture


def _is_mostly_links(box: Box, text: str) -> bool:
    if not box.has_prose or box.node.name == "a":
        return True
    links = (node for node in descendants(box.node) if node.name == "a") if box.has_anchor else ()
    return 2 * sum(len(text_in(link).strip()) for link in links) > len(text)


def _is_chart(box: Box) -> bool:
    if box.tag != "table" or any(each.has_anchor for each in _with_inner(box)):
        return False
    return sum(each.tag == "tr" for each in _with_inner(box)) > 1 and not is_imprint(_all_text(box))


def _speaks_of_site(box: Box) -> bool:
    texts = filter(None, map(_own_text, _with_inner(box)))
    return is_imprint(_all_text(box)) and not any(map(is_game_text, texts))


def _is_way_back(box: Box) -> bool:
    if not box.has_anchor or box.tag in HEADINGS or _inner(box):
        return False
    text = _own_text(box)
    return len(text) < _LONGEST_WAY_BACK and bool(_WAY_BACK.fullmatch(text))


def _is_running_text(box: Box, text: str) -> bool:
    is_sentence = text.count(" ") + 1 >= _SHORTEST_SENTENCE and (
        ". " in text or text[-1] in ".:?!)"
    )
    return box.has_prose and is_sentence and box.tag != "title" and not is_imprint(text)


def _name(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", text.casefold()))


def _kind(box: Box) -> tuple[str, str]:
    return box.tag, (box.node.attrs or {}).get("class") or ""


def _inner(box: Box) -> list[Box]:
    return [child for child in box.children if isinstance(child, Box)]


def _with_inner(box: Box) -> Iterator[Box]:
    pending = [box]
    while pending:
        yield (box := pending.pop())
        pending += reversed(_inner(box))


def _own_text(box: Box) -> str:
    return "".join(child.text for child in box.children if not isinstance(child, Box)).strip()


def _all_text(box: Box) -> str:
    return " ".join(filter(None, map(_own_text, _with_inner(box))))
