"""Whether a line's wording makes it a title, prose or an imprint."""

import re
from functools import lru_cache
from itertools import pairwise

from rulebinder.model.traced import Mark, Traced
from rulebinder.text.capitals import in_capitals, in_title_case
from rulebinder.text.sentences import ends_clause, has_inner_end, last_word
from rulebinder.text.word_classes import CITING_WORDS, MINOR_WORDS

TITLE_WORDS = 14  # words; a longer line is no title
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_CLOSERS = "\"'”’»)]*"
_IMPRINT = re.compile(
    r"©|www\.|P\. ?O\. Box|\b(?:LLC|L\.L\.C|Inc|Ltd|GmbH)\b|^(?:\w ){5}"
    r"|^(?:\w+ ){0,3}(?i:design|development|art|graphics)(?: by|:) [A-Z]\S+ [A-Z]"
)
_TITLE_LENGTH = 120  # characters; a longer line is no title
_PLAIN_TITLE_WORDS = 6  # words; a longer title must show itself by its capitals
_SHORTEST_SENTENCE = 3  # words; fewer before a stop are a label
_SHORTEST_BROKEN = 40  # characters; a shorter paragraph with no stop may be a heading
_SHORTEST_CITING = 25  # characters; a shorter one that ends in "rules" may be a heading
_LINE = 80  # characters; about one printed line


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


@lru_cache(8192)
def key_of(text: str) -> str:
    """The words alone, for comparing two printings of a title."""
    return " ".join(words_of(text.casefold().replace("’", "'")))


def lines_of(text: Traced) -> list[str]:
    """The lines as they were set."""
    starts = [start for start, word in text.marks[1:] if word.starts_line]
    return [text.text[start:end].strip() for start, end in pairwise([0, *starts, len(text)])]


def breaks_off(text: str) -> bool:
    """Whether a paragraph stops in the middle of a sentence."""
    last = last_word(text)
    return len(text) >= _SHORTEST_BROKEN and last.isalpha() and last.islower()


def awaits_number(text: str) -> bool:
    """Whether a sentence stops at a word such as "see" or "in", which a number may follow."""
    last = last_word(text).lstrip("([")
    cites = last.casefold() in CITING_WORDS and not (in_title_case(text[-_LINE:]) or last.isupper())
    return len(text) >= _SHORTEST_CITING and (last in MINOR_WORDS or cites)


def is_short(text: str) -> bool:
    return len(text) <= _TITLE_LENGTH and len(text.split()) <= TITLE_WORDS


@lru_cache(8192)
def could_be_title(text: str) -> bool:
    """Whether it is short, has a word, and is not a sentence or a part of one."""
    if not is_short(text) or not re.search(r"[^\W\d_]{2}", text):
        return False
    first = next(character for character in text if character.isalnum())
    open_ended = text.rstrip(_CLOSERS).endswith((".", ",", ";", "…", "-"))
    last = words_of(text)[-1]
    return not (first.islower() or open_ended or has_inner_end(text) or last in MINOR_WORDS)


def reads_as_title(text: str) -> bool:
    """Whether the wording alone, without the type, shows that it is a title."""
    if not could_be_title(text):
        return False
    plain = len(text.split()) <= _PLAIN_TITLE_WORDS and not text.endswith((":", "?", "!"))
    return plain or in_capitals(text) or in_title_case(text)


def is_imprint(text: str) -> bool:
    """Whether it is a publisher's line, a credit, or lettering that is spaced out."""
    return bool(_IMPRINT.search(text))


def is_prose(text: str) -> bool:
    return not is_short(text) or (ends_clause(text) and len(text.split()) >= _SHORTEST_SENTENCE)


def indented(item: Traced, level: int | None) -> Traced:
    """A list item with two spaces for each level below the first."""
    margin = "  " * ((level or 1) - 1)
    marks = (Mark(mark.start + len(margin), mark.word) for mark in item.marks)
    return Traced(margin + item.text, tuple(marks)) if margin and item.text else item
