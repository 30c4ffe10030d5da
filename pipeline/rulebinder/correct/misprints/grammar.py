"""Slips of English grammar that a word's neighbours give away."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from rulebinder.correct.data_files import table
from rulebinder.correct.misprints.book_tokens import BookTokens, Suspect
from rulebinder.correct.word_list import word_list
from rulebinder.text import word_classes

_VOWEL_SOUND = re.compile(r"(?!eu|one|once|u[^aeiou][aeiou]|ukr)[aeiou]|hour|honou?r|honest|heir")
_EITHER_SOUND = re.compile(r"h(?:erb|istor|otel)|un(?!i[tfoq])[aeiou]")
_SINGULAR_VERBS = {"have": "has", "are": "is", "do": "does"}
_RARE_WORD = 50  # uses in the word list, which gives this count to words that it barely knows
_SHORT_WORD = 3  # letters; "gas" and "its" are no plurals, and a shorter word may be spelt out


@cache
def grammar_class(name: str) -> frozenset[str]:
    own = table("grammar")["classes"]
    if name not in own:
        return word_classes.word_class(name, "eng")
    members = own[name].split()
    return frozenset().union(*(grammar_class(m[1:]) if m[0] == "@" else {m} for m in members))


def is_verb(word: str) -> bool:
    """Whether the word can be a verb's plain form."""
    stems = (word, word.removesuffix("e"), word + word[-1], word.replace("ie", "y"))
    return any(word_list("eng").counts.get(stem + "ing", 0) > _RARE_WORD for stem in stems)


def without_s(word: str) -> str | None:
    """The listed word of which this is the plural, or the verb's form with an s."""
    if not word.endswith("s") or word.endswith(("ss", "us", "is")) or len(word) <= _SHORT_WORD:
        return None
    stems = (word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y")
    listed = [stem for stem in stems if stem != word and stem in word_list("eng")]
    return max(listed, key=word_list("eng").share, default=None)


def can_be_noun(word: str) -> bool:
    listed = word_list("eng")
    return word not in grammar_class("function") and (f"{word}'s" in listed or word in listed.hobby)


def _is_only_noun(word: str) -> bool:
    stem = without_s(word) or word
    return can_be_noun(stem) and not is_verb(stem) and not _is_past(word)


def _is_past(word: str) -> bool:
    return word.endswith("ed") or word in grammar_class("irregular")


_TESTS: dict[str, Callable[[str], bool]] = {
    "noun": _is_only_noun,
    "plural": lambda word: can_be_noun(without_s(word) or "the"),
    "verb": is_verb,
    "past": _is_past,
    "participle": lambda word: _is_past(word) or word.endswith("ing"),
    "adverb": lambda word: word.endswith("ly"),
    "number": str.isdigit,
    "stop": lambda word: not word[0].isalnum(),
    "vowel": lambda word: bool(_VOWEL_SOUND.match(word)),
}


def _is(word: str, term: str) -> bool:
    if term[0] != "@":
        return word == term
    return _TESTS[term[1:]](word) if term[1:] in _TESTS else word in grammar_class(term[1:])


@lru_cache(16384)
def fits(word: str, condition: str) -> bool:
    """Whether a word is any of the terms, and none of those with a "!"."""
    terms = condition.split()
    wanted = [term for term in terms if term[0] != "!"]
    return not any(_is(word, term[1:]) for term in terms if term[0] == "!") and (
        not wanted or any(_is(word, term) for term in wanted)
    )


def confused_words(book: BookTokens) -> Iterator[Suspect]:
    slips = defaultdict(list)
    for slip in table("grammar")["slip"]:
        slips[slip["word"]].append(slip)
    for nth in book.find(slips):
        for slip in slips[book.words[nth]]:
            if book.stands_free(nth) and all(
                fits(book.word(nth + step), slip[side])
                for side, step in (("earlier", -2), ("before", -1), ("after", 1), ("later", 2))
                if side in slip
            ):
                reason = (
                    f'"{slip["word"]}" is often written for "{slip["meant"]}", which fits here.'
                )
                yield book.respelt(nth, slip["meant"], reason, 0.7)


def wrong_articles(book: BookTokens) -> Iterator[Suspect]:
    for nth in book.find(["a", "an"]):
        article, following = book.printed[nth], book.printed[nth + 1]
        is_label = article.isupper() and not (book.opens_sentence(nth) and following.islower())
        if is_label or book.beside(nth) != (" ", " ") or fits(following.lower(), "@function @stop"):
            continue
        meant = _article_for(following)
        if meant and meant != article.lower():
            reason = f'"{following}" takes "{meant}".'
            earlier = book.words[nth - 1]
            has_object = is_verb(without_s(earlier) or earlier) and not without_s(following)
            if meant == "a" and not has_object and fits(earlier, "!@function !@stop !@verb"):
                meant, reason = "and", f'"{following}" does not take "an".'
            yield book.suspect(nth, meant.title() if article[0] == "A" else meant, reason, 0.75)


def _article_for(word: str) -> str | None:
    """ "a" or "an", or None if the word may be spoken in two ways, as abbreviations are."""
    if word[0].isdigit():
        return None if word.startswith(("8", "11", "18")) else "a"
    if not word[1:].islower() or word.lower() not in word_list("eng") or len(word) < _SHORT_WORD:
        return "an" if word[0] in "AEIO" else None
    if _EITHER_SOUND.match(word.lower()):
        return None
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"


def doubled_words(book: BookTokens) -> Iterator[Suspect]:
    small = (
        grammar_class("article") | grammar_class("preposition") | {"to", "and", "or", "is", "be"}
    )
    for nth in book.find(small):
        repeated = book.words[nth] == book.printed[nth + 1] and book.printed[nth] != "A"
        if repeated and book.stands_free(nth) and book.stands_free(nth + 1):
            reason = "The word is printed twice."
            yield book.suspect(nth, book.printed[nth], reason, 0.85, last=nth + 1)


def singulars_after_numbers(book: BookTokens) -> Iterator[Suspect]:
    """Finds a singular after a number, as in "three turn in a row"."""
    for nth in book.find(grammar_class("plural_number")):
        noun = book.words[nth + 1]
        if (
            can_be_noun(noun)
            and book.counts[noun + "s"]
            and fits(book.word(nth + 2), "@preposition . ;")
            and fits(book.words[nth - 1], "@function !@determiner")
            and all(book.stands_free(at) and book.printed[at].islower() for at in (nth, nth + 1))
        ):
            yield book.respelt(nth + 1, noun + "s", f'It follows "{book.words[nth]}".', 0.6)


def endings_after_modals(book: BookTokens) -> Iterator[Suspect]:
    """Finds an ending after a modal verb, as in "may moves"."""
    for nth in book.find(grammar_class("modal")):
        verb = nth + 1 + (book.words[nth + 1] == "not")
        plain = without_s(book.words[verb])
        if (
            plain
            and is_verb(plain)
            and book.printed[verb].islower()
            and book.stands_free(verb)
            and fits(book.words[nth - 1], "!@stop !@determiner !and !or")
        ):
            yield book.respelt(verb, plain, f'It follows "{book.words[nth]}".', 0.6)


def plural_verbs_for_one(book: BookTokens) -> Iterator[Suspect]:
    """Finds a plural verb with a singular subject, as in "a unit that have"."""
    for nth in book.find(_SINGULAR_VERBS):
        relative = fits(book.words[nth - 1], "who which that")
        subject = nth - 1 - relative
        if (
            fits(book.word(subject - 1), "a an each every")
            and fits(book.word(subject - 2), "!@preposition" if relative else "@stop if when")
            and can_be_noun(book.words[subject])
            and not without_s(book.words[subject])
        ):
            reason = f'Its subject is "{book.words[subject]}".'
            yield book.respelt(nth, _SINGULAR_VERBS[book.words[nth]], reason, 0.55)
