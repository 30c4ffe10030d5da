"""Articles, prepositions and other closed classes of words, in lower case."""

from rulebinder.text.language import SUPPORTED, word_lists


def word_class(name: str, *languages: str) -> frozenset[str]:
    """The words of a class in `data/words.toml`, in these languages or else in all."""
    by_language = word_lists()["classes"][name]
    return frozenset(" ".join(by_language.get(each, "") for each in languages or SUPPORTED).split())


ARTICLES = word_class("article")
CONJUNCTIONS = word_class("conjunction")
# Words that a title leaves in lower case, and that seldom end a title or a sentence.
MINOR_WORDS = ARTICLES | CONJUNCTIONS | word_class("preposition") | word_class("link")
# Words after which a number refers to a rule.
CITING_WORDS = word_class("citing")
# Words after which a number is a reference or a value, and opens no rule.
BEFORE_NUMBER = CITING_WORDS | word_class("before_value")
