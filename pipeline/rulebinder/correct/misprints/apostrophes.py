"""English possessives and contractions that have lost their apostrophe."""

from collections.abc import Iterator

from rulebinder.correct.misprints.book_tokens import BookTokens, Suspect
from rulebinder.correct.misprints.grammar import can_be_noun, fits, grammar_class, is_verb

_LONGEST_PHRASE = 4  # words from an article to its noun
_ENOUGH_SIGNS = 4  # of a possessive; with fewer, a plural and its verb pass too
_NOUN_LEAD = 3  # times as many uses as a noun as there are as a verb


def lost_apostrophes(book: BookTokens) -> Iterator[Suspect]:
    mark = "’" if any("’" in form for form in book.forms) else "'"
    yield from _contractions(book, mark)
    stripped = book.is_stripped
    owners = (w for w in book.counts if w[-1] == "s" and w[-2:] != "ss" and can_be_noun(w[:-1]))
    for nth in book.find(owners):
        owner = book.words[nth][:-1]
        if book.beside(nth)[1] != " " or not book.uses(owner) or book.printed[nth].isupper():
            continue
        possessives = book.uses(f"{owner}'s")
        score = _possessive_evidence(nth, book) + 2 * stripped + bool(possessives)
        score += possessives >= book.uses(book.words[nth])
        if score >= _ENOUGH_SIGNS:
            reason = f'It seems to own "{book.printed[nth + 1]}"'
            reason += ", and the book has lost its apostrophes." if stripped else "."
            meant = f"{book.printed[nth][:-1]}{mark}s"
            yield book.suspect(nth, meant, reason, min(0.85, 0.12 * score))


def _contractions(book: BookTokens, mark: str) -> Iterator[Suspect]:
    meant = {
        word: spelling
        for word in book.counts
        if word.isalpha() and word not in book.listed
        for cut in (-1, -2)
        if (spelling := f"{word[:cut]}'{word[cut:]}") in book.listed
        and (spelling.endswith("n't") or word[:cut] in grammar_class("subject") | {"that", "there"})
    }
    for nth in book.find(meant):
        if not book.printed[nth].isupper():
            spelling = meant[book.words[nth]].replace("'", mark)
            yield book.respelt(nth, spelling, "The contraction lacks its apostrophe.", 0.9)


def _possessive_evidence(nth: int, book: BookTokens) -> int:
    """Signs that "the players turn" is one noun phrase, and not a subject with its verb."""
    owned = book.words[nth + 1]
    opening = _opening(nth, book)
    if opening is None or not owned.isalpha() or not fits(owned, "!@function !@adverb"):
        return -10
    as_noun = sum(
        book.pairs[word, owned] for word in grammar_class("article") | grammar_class("possessive")
    )
    as_verb = sum(
        book.pairs[word, owned] for word in grammar_class("modal") | {"to", "not", "they"}
    )
    if fits(owned, "@participle") or not (can_be_noun(owned) or as_noun):
        return -10
    evidence = [
        book.pairs[f"{book.words[nth][:-1]}'s", owned] > 0,
        as_noun > as_verb,
        not is_verb(owned) or as_noun > _NOUN_LEAD * as_verb + 1,
        book.words[opening - 1] in grammar_class("preposition"),
        book.words[opening] in grammar_class("singular"),
    ]
    doubts = [
        book.pairs[book.words[nth], owned] > 2 and not book.is_stripped,
        book.printed[nth].istitle() and book.forms[book.printed[nth]] > 2,
        is_verb(owned) and fits(book.words[nth + 2], "@determiner @adverb"),
        fits(book.words[nth - 1], "@noun") and is_verb(book.words[nth][:-1]),
    ]
    return sum(evidence) - 2 * sum(doubts)


def _opening(nth: int, book: BookTokens) -> int | None:
    """The determiner with which the noun phrase round a token begins."""
    for at in range(nth - 1, nth - 1 - _LONGEST_PHRASE, -1):
        if fits(book.word(at), "@article @possessive each"):
            return at
        if fits(book.word(at), "@function @stop @number @plural !other"):
            break
    return None
