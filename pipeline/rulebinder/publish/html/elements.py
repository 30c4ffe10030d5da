"""The HTML element for each reference, style, fix, doubt and change in a text."""

from collections.abc import Callable, Mapping

from rulebinder.export.display.layers import MarkedStretch, Shown
from rulebinder.export.urls import UP, doubt_anchor, fix_url
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.ids import work_of
from rulebinder.model.link import Link
from rulebinder.model.record import Style
from rulebinder.publish.html.markup import HtmlMark

Href = Callable[[str], str]
_Element = tuple[str, Mapping[str, str]]

_STYLE_TAGS = {"bold": "b", "italic": "i", "struck": "s"}
_UNRESOLVED = {
    "outside": "This leads into a book that the archive lacks.",
    "ambiguous": "This may mean more than one rule.",
    "dangling": "The book has nothing with this number.",
}


def marked(shown: Shown, href: Href = str) -> tuple[str, list[HtmlMark]]:
    return shown.text, [HtmlMark(s.start, s.end, *_element(s, href)) for s in shown.stretches]


def _element(stretch: MarkedStretch, href: Href) -> _Element:
    match subject := stretch.subject:
        case Link():
            return _link(subject, href)
        case Style():
            return _style(subject)
        case Doubt():
            return _doubt(subject)
        case Fix():
            return _fix(subject, stretch.start == stretch.end)
    return "ins" if subject == "added" else "del", {}


def _link(link: Link, href: Href) -> _Element:
    if link.target:
        return "a", {"class": "rb-ref", "href": href(link.target)}
    attributes = {"class": f"rb-unresolved rb-{link.status}"}
    attributes["title"] = _UNRESOLVED.get(link.status, "")
    if link.candidates:
        attributes["data-candidates"] = " ".join(map(href, link.candidates))
    if link.status == "outside" and link.candidates:
        attributes["title"] += " It has errata on that rule."
        attributes["href"] = href(link.candidates[0])
    return "a" if "href" in attributes else "span", attributes


def _style(style: Style) -> _Element:
    if style.colour:
        return "span", {"class": f"rb-ink rb-{style.colour}", "title": f"Printed in {style.colour}"}
    return _STYLE_TAGS[style.style], {}


def _doubt(doubt: Doubt) -> _Element:
    title = "This word may be misread."
    if doubt.rival:
        title += f" It was also read as “{doubt.rival}”."
    entry = f"{work_of(doubt.record)}/{doubt_anchor(doubt)}"
    return "span", {"class": "rb-doubt", "title": title, "data-fix": entry}


def _fix(fix: Fix, is_empty: bool) -> _Element:
    work = work_of(fix.record)
    kind = "proposed" if fix.status == "proposed" else fix.kind
    attributes = {"class": f"rb-fix rb-{kind}", "data-fix": f"{work}/{fix.id}"}
    if kind == "normalisation":  # a book has thousands: as links they would swamp a keyboard
        return "span", attributes
    attributes["href"] = UP + fix_url(work, fix.id)
    if is_empty:
        attributes["aria-label"] = "A gap" if kind == "gap" else "A fix"
    return "a", attributes
