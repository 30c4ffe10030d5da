"""What the wording of a line says about its part on a page: a label, a note, a caption."""

import re

from rulebinder.text.lists import is_bullet, is_marker
from rulebinder.text.numbers import is_rule_number
from rulebinder.text.word_classes import ARTICLES, word_class

_MODIFIER = re.compile(r"[-+−–]\d\d?:?")
_NOTE_MARK = re.compile(r"[*†‡§¹²³⁴⁵⁶⁷⁸⁹]+(?![*\d]|$)|[*†‡¹²³⁴⁵⁶⁷⁸⁹]+$")
_CALL = re.compile(r"([*†‡§¹²³⁴⁵⁶⁷⁸⁹]+)[.,;:)]*$")
_TERM = re.compile(r"[^\W\d_][^\s:]*(?: [^\s:]+){0,4}:(?: |$)")
_DANGLING = ARTICLES | word_class("possessive") | {"of"}
# Verbs only, because a heading may end with a noun such as "Rules".
_GO_TO = re.compile(r"\b(?:[Ss]ee|(?:[Gg]o|[Tt]urn) to|siehe|voir)$")
_GO_TO_REACH = 12  # characters; more than its longest match, so that a search is quick
_CHART_WORD = re.compile(r"\b(?:table|chart|tableau|matrix)\b|tabelle\b", re.I)
_CAPTION = re.compile(
    r"(?:fig(?:ure|\.)|diagram|illustration|abb(?:ildung|\.)|photo)\s*(?:no\.\s*)?\d+[.:]?(?:$|\s+(?-i:[^a-z]))",
    re.I,
)


def opens_item(word: str) -> bool:
    """On a page, a star marks a note and a plus is part of a sum."""
    return is_bullet(word) and word not in ("*", "+")


def is_modifier(word: str) -> bool:
    return bool(_MODIFIER.fullmatch(word))


def is_dotted_number(word: str) -> bool:
    """A rule number that cannot be a chart's plain value, such as 100."""
    return is_rule_number(word) and "." in word.rstrip(".])")


def is_label(word: str) -> bool:
    """A list's mark or a rule's number. On a page, a bare 101 may be one."""
    return is_marker(word) or is_rule_number(word, plain=True)


def opens_note(word: str) -> bool:
    return bool(_NOTE_MARK.match(word))


def note_mark(word: str) -> str:
    """The mark that a note's first word opens with."""
    return found[0] if (found := _NOTE_MARK.match(word)) else ""


def called_mark(word: str) -> str | None:
    """The mark that a word of the text ends with, before any punctuation."""
    return found[1] if (found := _CALL.search(word)) else None


def opens_term(text: str) -> bool:
    """Whether it starts with a few words and a colon, as an entry of a glossary does."""
    return bool(_TERM.match(text))


def ends_in_leader(text: str) -> bool:
    return text.replace(" ", "").endswith(("....", "……", "····"))


def is_dangling(word: str) -> bool:
    """Whether no line of a list or a heading would end with this word."""
    return word in _DANGLING


def is_torn_reference(end: str, start: str) -> bool:
    """Whether one line stops at "see", and the next opens with the number."""
    is_citing = bool(_GO_TO.search(end[-_GO_TO_REACH:]))
    return is_citing and is_rule_number(start.partition(" ")[0].rstrip(",;"), plain=True)


def opens_lower(text: str) -> bool:
    """Whether it starts with an ordinary word in lower case, as the middle of a sentence does."""
    first = text.partition(" ")[0]
    return first[0].islower() and not is_label(first)


def names_chart(text: str) -> bool:
    return bool(_CHART_WORD.search(text))


def opens_caption(text: str) -> bool:
    return bool(_CAPTION.match(text))
