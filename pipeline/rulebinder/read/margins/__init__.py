"""Whether words in a margin are the game's, and not a running head, an imprint or a menu.

Every reader asks here before it makes furniture of a line. Doubt counts for the game: a stray
running head costs less than a lost rule.
"""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.text.capitals import in_capitals, in_title_case
from rulebinder.text.sentences import ends_sentence
from rulebinder.text.word_classes import MINOR_WORDS

_DATA = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_WORDS = {name: f"(?:{'|'.join(words)})" for name, words in _DATA.items()}
_IMPRINT = re.compile(
    rf"[©®™]|(?-i:\([cC]\) ?\d{{4}},? [A-Z])|\w@\w|https?:|\bwww\.|\b{_WORDS['imprint']}\b", re.I
)
_ORDER = re.compile(rf"\W{{0,3}}{_WORDS['orders']}(?: \S|\W*$)", re.IGNORECASE)
_FIELD = re.compile(rf"\b{_WORDS['fields']}:", re.IGNORECASE)
_SENDS = re.compile(rf"\b{_WORDS['sending']} (?:[^\W\d]{{1,12}} )?[§¶#]?0*(\d{{1,4}})\b", re.I)
_KEY_OR_NOTE = re.compile(r"\w ?= ?\w|^[*†‡]{1,3} ?\w[^*]*$|^P\.? ?S\b")
_CITES = re.compile(r"(?i:\bsee|\brule) \d|\(\d{1,2}\.\d")
_FOLIO = re.compile(r"^\d{1,3} (?=[A-Z])|(?:(?<=[.|•–—-]) | (?i:page) )\d{1,3}(?: of \d+)?$")
_WORD = re.compile(r"[^\W\d_]+")
CUTTING = 0.1  # of a head's printings; more than so many part a sentence's halves
_FEWEST_OF_CLAUSE = 3  # main words in lower case; a title or a subtitle seldom has so many
_FEWEST_IN_CAPITALS = 2  # words; a lone word with a stop is a label


def is_imprint(text: str) -> bool:
    """Whether a publisher or a site speaks of itself."""
    return bool(_IMPRINT.search(text))


def sent_to(text: str) -> list[int]:
    """The paragraphs to which it sends the reader, as "turn to 45" does."""
    return [int(number) for number in _SENDS.findall(text)]


def is_game_text(text: str) -> bool:
    """Whether it is a sentence, an order, a stated value or a key."""
    if _SENDS.search(text):
        return True
    if is_imprint(text):
        return False
    if _FIELD.search(text) or _KEY_OR_NOTE.search(text) or _CITES.search(text):
        return True
    words = text.split()
    if in_capitals(text):
        is_sentence = len(words) >= _FEWEST_IN_CAPITALS and ends_sentence(text)
        return is_sentence or (len(words) > 1 and bool(_ORDER.match(text)))
    plain = sum(word.islower() and word not in MINOR_WORDS for word in words)
    if ends_sentence(text):
        return plain > 0 or bool(_ORDER.match(text))
    is_order = plain > 0 and not in_title_case(text) and _ORDER.match(text)
    return plain >= _FEWEST_OF_CLAUSE or bool(is_order)


def names_book(text: str, front: Iterable[str]) -> bool:
    """Whether, but for numbers, it is one of the book's first lines, or adds words to one."""
    words = _WORD.findall(text.casefold())
    titles = (_WORD.findall(line.casefold()) for line in front)
    return any(t == words or (len(t) > 1 and t == words[: len(t)]) for t in titles if t)


def without_folio(text: str) -> str:
    """The line less a page number at one end. A value, as in "Turns: 8", stays."""
    return _FOLIO.sub("", text)


class Margin:
    """What every page repeats. A rule that is printed there is shown once, as a note."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def is_new_rule(self, text: str) -> bool:
        key = without_folio(text)
        is_new = key not in self._seen and is_game_text(text)
        self._seen.add(key)
        return is_new

    def block(self, text: Traced) -> Block:
        is_shown = self.is_new_rule(text.text)
        return Block("text", text, aside=True) if is_shown else Block("furniture", text)
