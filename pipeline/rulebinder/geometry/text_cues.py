"""The little that layout must know about words: labels, leaders and the ends of sentences."""

import re

from rulebinder.read.text.wording import is_enumerator as is_enumerator

BULLETS = "•·●○◦▪■□‣∙◆◇❖►▶➢➤✓✔★☛"
_BULLET = re.compile(rf"[{BULLETS}]|[-–—]$")
# Wider than plain text's: on a page its position shows whether a bare 101 opens a paragraph.
_RULE_NUMBER = re.compile(
    r"[*§]?[\[(]?(?:[A-Za-z]{0,2}\d{1,3}(?:\.\d{1,3})+[a-z]?|[A-Za-z]?\d{3,4}[a-z]?)[.:]?[\])]?"
)
_MODIFIER = re.compile(r"[-+−–]\d\d?:?")
_NOTE_MARK = re.compile(r"[*†‡§¹²³⁴⁵⁶⁷⁸⁹]+(?![*\d]|$)|[*†‡¹²³⁴⁵⁶⁷⁸⁹]+$")
_LEADER = re.compile(r"(?:[.·…_] ?){4}[ .·…_]{0,4}\w{1,4}(?:[-–]\d+)?$")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’“»)\]*¹²³⁴⁵⁶⁷⁸⁹]{0,3}$")
_DANGLING = frozenset(
    ["the", "a", "an", "of", "its", "their", "der", "die", "das", "den", "dem", "le", "la", "les"]
)
_CITING = re.compile(r"\b(?:[Ss]ee|(?:[Gg]o|[Tt]urn) to|siehe|voir)$")
_CHART_WORD = re.compile(r"\b(?:table|chart|tableau|matrix)\b|tabelle\b", re.I)
_CAPTION = re.compile(
    r"(?:fig(?:ure|\.)|diagram|illustration|abb(?:ildung|\.)|photo)\s*(?:no\.\s*)?\d+[.:]?(?:$|\s+(?-i:[^a-z]))",
    re.I,
)


def is_bullet(word: str) -> bool:
    return bool(_BULLET.match(word))


def is_modifier(word: str) -> bool:
    return bool(_MODIFIER.fullmatch(word))


def is_rule_number(word: str) -> bool:
    return bool(_RULE_NUMBER.fullmatch(word))


def is_dotted_number(word: str) -> bool:
    """A rule number that cannot be a chart's plain value, such as 100."""
    return is_rule_number(word) and "." in word.rstrip(".])")


def is_label(word: str) -> bool:
    return is_bullet(word) or is_enumerator(word) or is_rule_number(word)


def opens_note(word: str) -> bool:
    return bool(_NOTE_MARK.match(word))


def has_leader(line: str) -> bool:
    return bool(_LEADER.search(line[-24:]))


def ends_in_leader(text: str) -> bool:
    return text.replace(" ", "").endswith(("....", "……", "····"))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-5:]))


def is_dangling(word: str) -> bool:
    """Whether no line of a list or a heading would end with this word."""
    return word in _DANGLING


def is_torn_reference(end: str, start: str) -> bool:
    """Whether one line stops at "see", and the next opens with the number."""
    return bool(_CITING.search(end[-12:])) and is_rule_number(start.partition(" ")[0].rstrip(",;"))


def is_broken(text: str) -> bool:
    """Whether the line ends in the middle of a word."""
    return text[-1] in "-‐\u00ad¬" and text[-2:-1].isalpha()


def opens_lower(text: str) -> bool:
    """Whether it starts with an ordinary word in lower case, as the middle of a sentence does."""
    first = text.partition(" ")[0]
    return first[0].islower() and not is_label(first)


def names_chart(text: str) -> bool:
    return bool(_CHART_WORD.search(text))


def opens_caption(text: str) -> bool:
    return bool(_CAPTION.match(text))
