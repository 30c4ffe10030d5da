"""Wrong capitals, stray marks and spaces, in words whose letters are right."""

import re
from collections.abc import Iterator
from itertools import compress
from operator import add

from rulebinder.correct.data_files import table
from rulebinder.correct.misprints.book_tokens import BookTokens, Suspect, times
from rulebinder.correct.word_list import LONGEST_WORD
from rulebinder.text.word_classes import AFTER_WAITING_HYPHEN

_HELD_SHIFT = re.compile(r"[A-Z]{2}[a-z]{2,}")
_LONGEST_ABBREVIATION = 5  # letters, as in "ZOCs"
_USE_LEAD = 3  # times as many uses as the odd form has
_FEWEST_LETTERS = 3  # with fewer, a token that holds a digit is a code
_SHORTEST_PAIR = 5  # letters of two words run together


def stray_capitals(book: BookTokens) -> Iterator[Suspect]:
    held = {
        form
        for form, count in book.forms.items()
        if _HELD_SHIFT.fullmatch(form) and form.lower() in book.listed
        if count <= 2 and (book.counts[form.lower()] > count or len(form) > _LONGEST_ABBREVIATION)
    }
    for nth in book.find(form.lower() for form in held):
        if (printed := book.printed[nth]) in held:
            reason = "Its second capital seems to be stray."
            fix, _ = book.suspect(nth, printed.capitalize(), reason, 0.95)
            usual = book.counts[printed.lower()] > _USE_LEAD * book.forms[printed]
            yield Suspect(fix, usual and book.opens_sentence(nth) and book.stands_free(nth))


def missing_capitals(book: BookTokens) -> Iterator[Suspect]:
    """Names of peoples, in lower case. Game terms are capitalised too loosely to tell."""
    for nth in book.find(table("lexicon")["capitalised"].get(book.language, "").split()):
        printed = book.printed[nth]
        used = book.forms[printed.capitalize()]
        if printed.islower() and used > book.forms[printed]:
            reason = f'The book has "{printed.capitalize()}" {times(used)}.'
            yield book.suspect(nth, printed.capitalize(), reason, 0.85)


def stray_marks(book: BookTokens) -> Iterator[Suspect]:
    """An underscore or a digit in a word that the book uses without it."""
    meant = {}
    for word, count in book.counts.items():
        if not word.isalpha() and count <= 2 and len(word) > _FEWEST_LETTERS:
            bare = word.strip("_") if word.count("_") == 1 else word
            for spelling in (bare.translate(letters) for letters in _LETTERS_FOR_DIGITS):
                if spelling.isalpha() and book.counts[spelling] > count and spelling in book.listed:
                    meant[word] = spelling
    for nth in book.find(meant):
        spelling = meant[book.words[nth]]
        if (
            sum(map(str.isalpha, book.words[nth])) >= _FEWEST_LETTERS
            and book.passage(nth).text.count("_") < 2
        ):
            reason = f'The book has "{spelling}" {times(book.counts[spelling])}.'
            yield book.respelt(nth, spelling, reason, 0.8)


_LETTERS_FOR_DIGITS = [str.maketrans("015", letters) for letters in ("ols", "ois")]


def broken_words(book: BookTokens) -> Iterator[Suspect]:
    """A line's end that left a space in a word, with or without a hyphen."""
    words = book.words
    wholes = map(book.counts.__contains__, map(add, words, words[1:]))
    halves = {*compress(range(len(words)), wholes), *(nth - 1 for nth in book.find("-"))}
    for nth in sorted(nth for nth in halves if 0 < nth < len(words) - 2):
        hyphen = words[nth + 1] == "-"
        last = nth + 1 + hyphen
        head, tail = words[nth], words[last]
        if not (hyphen or head + tail in book.counts) or not (head + tail).isalpha():
            continue
        gap = book.passage(nth).text[book.end(nth) : book.starts[last]]
        if (
            gap not in (" ", "- ")
            or tail in AFTER_WAITING_HYPHEN
            or not book.printed[last].islower()
        ):
            continue
        if book.counts[head + tail] and head + tail in book.listed:
            if hyphen or not (book.listed.lists(head) and book.listed.lists(tail)):
                meant = book.printed[nth] + tail
                reason = f'The book has "{head + tail}" {times(book.counts[head + tail])}.'
                yield book.suspect(nth, meant, reason, 0.85, last)
        elif hyphen and book.pairs[head, tail]:
            reason = "The book has these words together, with no space after the hyphen."
            yield book.suspect(nth, f"{book.printed[nth]}-{tail}", reason, 0.75, last)


def missing_spaces(book: BookTokens) -> Iterator[Suspect]:
    """Two words run together, which the book has apart; or a word set against an inch mark."""
    apart = {
        word: cut
        for word, count in book.counts.items()
        if count == 1 and word.isalpha() and _SHORTEST_PAIR <= len(word) <= LONGEST_WORD
        if word not in book.listed
        for cut in range(2, len(word) - 1)
        if book.pairs[word[:cut], word[cut:]] >= 2 and not book.listed.derives(word)
    }
    for nth in book.find(apart):
        printed, cut = book.printed[nth], apart[book.words[nth]]
        if book.language != "deu":
            meant = f"{printed[:cut]} {printed[cut:]}"
            yield book.suspect(nth, meant, "The book has these as two words.", 0.6)
    for nth in book.find('"”″'):
        if book.beside(nth)[0].isdigit() and book.beside(nth)[1].isalpha():
            word = book.printed[nth + 1]
            if len(word) > 2 and word.lower() in book.listed:
                meant = f"{book.printed[nth - 1]}{book.printed[nth]} {word}"
                yield book.suspect(
                    nth - 1, meant, "A space is missing after the mark.", 0.7, nth + 1
                )
