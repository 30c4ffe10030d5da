"""What a page holds and does not show, and what it shows only when asked."""

import re
from itertools import islice

from rulebinder.read.html.cascade import Style
from rulebinder.read.html.dom import UNCLOSED, Node, children, descendants, text_in
from rulebinder.text.language import word_set

NOT_READ = {
    **dict.fromkeys(("iframe", "frame", "embed"), "an embedded page"),
    "svg": "words in a drawing",
    "select": "a list of choices",
}
_SILENT = word_set("script style template xml meta link base datalist rp")
_CONTROLS = ("href", "aria-controls", "data-target", "data-bs-target", "onclick")
# Those whose end tag may be missing, as well as a few old ones.
_KNOWN_TAGS = word_set(
    """a abbr acronym address applet area article aside audio b basefont bgsound big blink
    blockquote body br button canvas caption center cite code col colgroup dd del details dfn dir
    div dl dt em embed fieldset figcaption figure font footer form frame frameset h1 h2 h3 h4 h5 h6
    head header hr html i iframe img input ins isindex kbd label legend li listing main map mark
    marquee math menu nav nobr noframes noscript object ol optgroup option p param picture plaintext
    pre q rt ruby s samp section select small source spacer span strike strong sub summary sup svg
    table tbody td textarea tfoot th thead title tr track tt u ul var video wbr xmp"""
)
_TAG = re.compile(r"<[^<>]*>")


def is_silent(node: Node, before: Node | None) -> bool:
    """Code and data; and the drawn copy of a formula whose MathML stands `before` it."""
    if node.name in _SILENT:
        return True
    if before is None or node.attrs.get("aria-hidden") != "true":
        return False
    return any(each.name == "math" for each in [before, *children(before)])


def shadow_text(node: Node) -> str:
    """The words of a web component, which a saved page keeps in a template."""
    if node.name != "template" or {"shadowmode", "shadowrootmode"}.isdisjoint(node.attrs):
        return ""
    return description(node.template_content or node)


def swallowed_by(node: Node, source: str) -> str:
    """The rest of the page, after a comment or a script that is never closed."""
    if node.name == "#comment" and node.data.endswith(UNCLOSED):
        return _TAG.sub(" ", node.data.removesuffix(UNCLOSED))
    if node.name not in ("script", "style"):
        return ""
    end_tag = re.compile(f"</{node.name}", re.IGNORECASE).search(source, node.origin_offset or 0)
    return "" if end_tag else _TAG.sub(" ", text_in(node))


def wording_taken_for_tag(node: Node, source: str, end_tags: set[str]) -> str:
    """The text of a false tag, such as <d6> or <ann@example.org>. Empty for real markup."""
    is_markup = node.name in _KNOWN_TAGS or node.name in end_tags or any(node.attrs.values())
    if is_markup or node.origin_offset is None or re.fullmatch(r"\w+:\w+", node.name):
        return ""
    tag = _TAG.match(source, node.origin_offset)
    return tag[0] if tag else ""


def ids_with_controls(root: Node) -> set[str]:
    """The words of every link or button that may name a folded part of the page."""
    values = (
        node.attrs.get(name) or ""
        for node in descendants(root)
        if node.name[0] not in "#!"
        for name in _CONTROLS
        if name != "href" or (node.attrs.get(name) or "").startswith(("#", "javascript:"))
    )
    return {word for value in values for word in re.findall(r"[\w.:-]+", value)}


def can_be_unfolded(node: Node, style: Style, controlled: set[str]) -> bool:
    """Whether a reader can bring it into view, as with the answers of a FAQ or a row of tabs."""
    if node.name in ("html", "body") or style.get("mso-hide") == "screen":
        return True
    if any(each.name == "math" for each in children(node)):  # beside its drawn copy
        return _has_drawn_copy(node)
    if style.get("display", "inline") == "inline":
        return False
    siblings = children(node.parent)
    earlier = reversed(siblings[: siblings.index(node)])
    before = next((each for each in earlier if each.name[0] not in "#!"), None)
    opens_it = before is not None and not {"onclick", "aria-expanded"}.isdisjoint(before.attrs)
    return opens_it or node.attrs.get("id") in controlled


def _has_drawn_copy(formula: Node) -> bool:
    siblings = children(formula.parent)
    later = (each for each in siblings[siblings.index(formula) + 1 :] if each.name[0] not in "#!")
    return any(is_silent(each, formula) for each in islice(later, 1))


def field_value(node: Node) -> str:
    kind = (node.attrs.get("type") or "text").lower()
    if kind == "checkbox":
        return "☑" if "checked" in node.attrs else ""
    return (node.attrs.get("value") or "") if kind in ("text", "number") else ""


def description(node: Node) -> str:
    texts = (each for each in descendants(node) if each.name == "#text")
    words = " ".join(each.data for each in texts if each.parent.name not in _SILENT)
    attributes = node.attrs or {}
    return _TAG.sub(" ", attributes.get("srcdoc") or "") or attributes.get("src") or words
