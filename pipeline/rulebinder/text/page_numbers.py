"""Page numbers and running heads, as far as their words show them."""

import re

_PAGE_WORD = r"(?:page|seite|p\.|s\.)"
_PAGE_NUMBER = re.compile(
    rf"(?P<before>[-=–—*_\[(<{{•|~ ]*+)(?:(?P<word>{_PAGE_WORD}) ?[-–—]? ?)?"
    r"(?P<number>(?(word)[\d\ufffd]{1,4}|[1-9]\d{0,2})|(?-i:[ivx]{1,5}))"
    r"(?: ?(?:of|von|sur|de|/) ?\d{1,4})?(?P<after>[-=–—*_\])>}•|~ ]*+)",
    re.IGNORECASE,
)
_NAMES_PAGE = re.compile(r"\b(?:page|seite) ?\d", re.IGNORECASE)
_DASHES = ("-", "–", "—")


def page_number(line: str) -> str | None:
    """The number in a line that may be only a page number: "7", "- vii -", "Page 7 of 20"."""
    found = _PAGE_NUMBER.fullmatch(line)
    return found["number"] if found else None


def is_page_marker(line: str) -> bool:
    """Whether a line is a page number wherever it stands, as "Page 7" and "- 7 -" are."""
    found = _PAGE_NUMBER.fullmatch(line)
    if not found:
        return False
    return bool(found["word"]) or all(found[end].strip() in _DASHES for end in ("before", "after"))


def names_page(line: str) -> bool:
    """Whether "page" and a number stand anywhere in the line."""
    return bool(_NAMES_PAGE.search(line))


def running_head_key(line: str) -> str:
    """The same for a head on every page, whatever its page number and the order of its parts."""
    return "".join(sorted(re.findall(r"[^\W\d_]+", line.lower())))
