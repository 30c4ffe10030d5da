"""What the wording of a line says of its role, where no markup does."""

import re
from collections.abc import Sequence
from functools import lru_cache

_REMEMBERED = 8192  # words; each line's first and last are asked about many times


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that stay in lower case in a title, and that no sentence or title ends with.
MINOR_WORDS = word_set(
    """a an and as at but by for from in into nor of on onto or per the to v. versus via vs vs. with
    & / - – — der die das des dem den ein eine und oder von vom zu zum zur im mit für auf
    le la les un une du de et ou au aux en à sur"""
)
# Words after which a number is a reference or a value, and opens nothing.
LEAD_INS = word_set(
    """see rule rules case cases section sections paragraph paragraphs page pages p. pp. cf. e.g.
    i.e. no. nr. ex. fig. vs. also under hex turn table step than is are through
    siehe regel abschnitt seite voir règle"""
)
_BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·►▶➢➤→✓❖◆♦*+\-–—\uf000-\uf0ff]|--")
_GLUED_BULLET = re.compile(r"[•◦▪●‣►➢\uf0a7\uf0b7]")
_ENUMERATOR = re.compile(r"\(?(?:\d{1,3}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,5})(?:\.?\)|\.)|[QA][:.]")
_RULE_NUMBER = re.compile(
    r"[*§#]?[\[(]?(?:[A-Z]{1,2}-?)?\d{1,3}(?:\.\d{1,4}){1,7}[a-z]?[\])]?[.:]?"
    r"|[*§#]?\[?(?:[A-Za-z]\d{2,3}[a-z]?|0\d{2,3})\]?[.:]?|\[\d{1,4}\]|[§#]\d{1,4}\.?"
)
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)\]*]*$")
_LABEL = re.compile(r"[A-ZÄÖÜÉ][\w'’/()-]*(?: [\w'’/&()-]+){0,3}(?::(?: |$)|—)")


def is_bullet(word: str) -> bool:
    return bool(_BULLET.fullmatch(word) or _GLUED_BULLET.match(word))


def is_enumerator(word: str) -> bool:
    """Such as 1., (a) or iv), or the Q. of a question."""
    return bool(_ENUMERATOR.fullmatch(word))


def is_rule_number(word: str) -> bool:
    return bool(_RULE_NUMBER.fullmatch(word))


@lru_cache(_REMEMBERED)
def is_marker(word: str) -> bool:
    return is_bullet(word) or is_enumerator(word) or is_rule_number(word)


def opens_entry(word: str) -> bool:
    """A rule's number, or the mark of a question."""
    return word in ("Q.", "Q:") or is_rule_number(word)


@lru_cache(_REMEMBERED)
def ends_sentence(word: str) -> bool:
    return bool(_SENTENCE_END.search(word[-8:])) and word.lower().lstrip("(") not in LEAD_INS


def leads_on(word: str) -> bool:
    """Whether a phrase that ends with this word is unfinished."""
    bare = word.lstrip("([")
    return bare in MINOR_WORDS or bare in LEAD_INS or bare == "See" or word[-1:] in (",", "(", "[")


def opens_with_label(text: str) -> bool:
    """Such as "Example:" or a glossary's "Term—"."""
    return bool(_LABEL.match(text[:80]))


def starts_lower(word: str) -> bool:
    return word.lstrip("\"'“‘([")[:1].islower()


def starts_upper(word: str) -> bool:
    return word.lstrip("\"'“‘„([")[:1].isupper()


def is_capitals(text: str) -> bool:
    return text.isupper() and sum(map(str.isalpha, text)) > 2


def is_title(words: Sequence[str]) -> bool:
    """Whether these words, after any number, are a few words in title case or capitals."""
    if words and is_marker(words[0]):
        words = words[1:]
    major = [word for word in words if word not in MINOR_WORDS]
    return (
        0 < len(major) <= 10
        and any(map(starts_upper, major))
        and not any(map(starts_lower, major))
        and not any(map(ends_sentence, major[:-1]))
        and not (leads_on(words[-1]) or words[-1].endswith((".", "-", ";")))
    )
