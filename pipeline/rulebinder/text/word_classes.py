"""Articles, prepositions and other closed classes of words, in lower case."""

import re
from collections.abc import Iterable

from rulebinder.text.language import SUPPORTED, word_lists


def word_class(name: str, *languages: str) -> frozenset[str]:
    """The words of a class in `data/words.toml`, in these languages or else in all."""
    by_language = word_lists()["classes"][name]
    return frozenset(" ".join(by_language.get(each, "") for each in languages or SUPPORTED).split())


def any_word(words: Iterable[str]) -> str:
    """A pattern for any one of the words."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"


ARTICLES = word_class("article")
AND, OR, THROUGH = word_class("and"), word_class("or"), word_class("through")
CONJUNCTIONS = AND | OR | word_class("other_conjunction")
# "two- and three-hex ranges": a hyphen before one of these waits for a later word.
AFTER_WAITING_HYPHEN = CONJUNCTIONS | THROUGH
# Words that a title leaves in lower case, and that seldom end a title or a sentence.
MINOR_WORDS = ARTICLES | CONJUNCTIONS | word_class("preposition") | word_class("link")
# Words after which a number refers to a rule.
CITING_WORDS = word_class("citing")
# Words after which a number is a reference or a value, and opens no rule.
BEFORE_NUMBER = CITING_WORDS | word_class("before_value")
