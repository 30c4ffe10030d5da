"""Words that no list knows, and that lie close to one that the book or the language uses."""

from collections.abc import Iterator
from typing import NamedTuple

from rulebinder.correct.misprints.book_tokens import BookTokens, Suspect, times
from rulebinder.correct.word_list import LONGEST_WORD, is_foreign

_SHORTEST = 3  # letters; shorter tokens are mostly abbreviations
_SHORTEST_CERTAIN = 6  # letters; a shorter word is never changed without an editor
_SHORTEST_FOR_TWO_SLIPS = 9  # letters; a shorter word is two slips from too many
_CONTRAST = 4  # within so many tokens, two spellings may be set against each other
_COMMON = 1e-6  # a word's share of ordinary text
_EVERYDAY = 1e-5  # a word's share of ordinary text
_MOST_UNKNOWN = 5000  # beyond this the text is not in the language at all
_USE_LEAD = 3  # times as many uses in the book as the odd spelling has
_LONG_WORD = 8  # letters; so long a word is seldom one slip from another by chance
_SHORT_WORD = 4  # letters; so short a word is one slip from many
_UNRIVALLED = 0.98  # share of all the candidates' weight, above which one is the only reading
_FEWEST_USES = 3  # in the book, before a short word is mended without an editor
_NEIGHBOUR_ODDS = 5  # factor, for each neighbour that the book sets beside the candidate
_SPELLING_SLIP_ODDS = 10  # factor; swapped and doubled letters are the commonest slips
_FIRST_LETTER_ODDS = 0.3  # factor; a word's first letter is seldom the wrong one
_ENOUGH_SIGNS = 2  # signs of a misprint, less those against; one alone fits many rare words


class _Guess(NamedTuple):
    meant: str
    confidence: float
    unrivalled: bool = False


def misspellings(book: BookTokens) -> Iterator[Suspect]:
    unknown = [word for word in book.counts if _is_unknown(word, book)]
    rarest = sorted(unknown, key=book.counts.__getitem__)[:_MOST_UNKNOWN]
    near = {word: found for word in rarest if (found := _candidates(word, book))}
    for nth in book.find(near):
        word = book.words[nth]
        guess = _guess(nth, near[word], book)
        if guess and not is_foreign(word, book.language):
            used = book.counts[guess.meant]
            reason = f'"{book.printed[nth]}" is in no word list'
            reason += f', and the book has "{guess.meant}" {times(used)}.' if used else "."
            certain = guess.unrivalled and _is_certain(nth, guess.meant, book)
            fix, _ = book.respelt(nth, guess.meant, reason, 0.99 if certain else guess.confidence)
            yield Suspect(fix, certain)


def _is_unknown(word: str, book: BookTokens) -> bool:
    return word.isalpha() and _SHORTEST <= len(word) <= LONGEST_WORD and not book.listed.lists(word)


def _candidates(word: str, book: BookTokens) -> list[str]:
    listed = book.listed
    slips = listed.one_slip_from(word)
    used = {
        other
        for other in filter(book.counts.__contains__, slips)
        if book.counts[other] > 2 * book.counts[word]
    }
    near = list(used.union(filter(listed.counts.__contains__, slips)))
    if listed.derives(word) or (book.language == "deu" and _is_compound(word, book)):
        near = [other for other in near if other in listed and _is_spelling_slip(word, other)]
    elif not near and len(word) >= _SHORTEST_FOR_TWO_SLIPS and not any(listed.halves(word, 4)):
        near = _two_slips_from(word, book)
    return sorted(other for other in near if not _differs_in_ending(word, other, book))


def _is_compound(word: str, book: BookTokens) -> bool:
    """Whether it is two listed words, as German joins them, perhaps with letters between."""
    return any(
        (word[:cut] in book.listed or book.listed.derives(word[:cut]))
        and (word[cut:] in book.listed or book.listed.derives(word[cut:]))
        for cut in range(3, len(word) - 2)
    )


def _two_slips_from(word: str, book: BookTokens) -> list[str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = process.extract(word, book.staple_words, scorer=OSA.distance, score_cutoff=2)
    return [other for other, _, _ in found if other[:2] == word[:2] and other[-2:] == word[-2:]]


def _differs_in_ending(word: str, other: str, book: BookTokens) -> bool:
    """Whether the two differ only as a plural or an abbreviation does."""
    if word == other + "s" or other == word + "s":
        return word[-2:] != "ss" and (other not in book.listed or other == word + "s")
    return False


def _is_spelling_slip(word: str, meant: str) -> bool:
    """Whether two letters are swapped, or one is doubled or left single."""
    return sorted(word) == sorted(meant) or _singled(word) == _singled(meant)


def _singled(word: str) -> str:
    return "".join(letter for nth, letter in enumerate(word) if letter != word[nth - 1 : nth])


def _weight(nth: int, meant: str, book: BookTokens) -> float:
    """How well a word would explain the token: by its frequency, its neighbours and the slip."""
    word = book.words[nth]
    share = book.uses(meant) / book.size + book.listed.share(meant)
    neighbours = book.pairs[book.words[nth - 1], meant], book.pairs[meant, book.words[nth + 1]]
    context = _NEIGHBOUR_ODDS ** sum(map(bool, neighbours))
    other_slip = 1 if word[0] == meant[0] else _FIRST_LETTER_ODDS
    slip = _SPELLING_SLIP_ODDS if _is_spelling_slip(word, meant) else other_slip
    return float(share * context * slip)


def _guess(nth: int, near: list[str], book: BookTokens) -> _Guess | None:
    word, printed = book.words[nth], book.printed[nth]
    weights = {other: _weight(nth, other, book) for other in near}
    meant = max(near, key=weights.__getitem__)
    lead = weights[meant] / sum(weights.values())
    used, repeats = book.uses(meant), book.uses(word)
    in_context = _fits_context(nth, meant, book)
    evidence = [
        used >= repeats,
        used >= _USE_LEAD * repeats,
        in_context,
        in_context or len(word) >= _SHORTEST_CERTAIN,
        len(word) >= _LONG_WORD,
        _is_spelling_slip(word, meant),
        book.listed.share(meant) >= _COMMON or meant in book.listed.hobby,
    ]
    doubts = [
        len(word) <= _SHORT_WORD,
        len(word) <= _SHORTEST,
        repeats > 2,
        not used,
        _may_be_name(nth, book),
        _may_be_name(nth, book) and len(word) < _LONG_WORD,
        printed.isupper() and len(word) < _SHORTEST_CERTAIN,
        any(book.listed.halves(word, 4)) and not _is_spelling_slip(word, meant),
        meant.startswith(word) and book.beside(nth)[1] == ".",
    ]
    score = sum(evidence) - sum(doubts)
    if score < _ENOUGH_SIGNS or _is_fragment(nth, book):
        return None
    return _Guess(meant, min(0.95, (0.35 + 0.1 * score) * (0.5 + lead / 2)), lead > _UNRIVALLED)


def _fits_context(nth: int, meant: str, book: BookTokens) -> bool:
    before, after = book.words[nth - 1], book.words[nth + 1]
    return bool(
        (before.isalpha() and book.pairs[before, meant])
        or (after.isalpha() and book.pairs[meant, after])
    )


def _may_be_name(nth: int, book: BookTokens) -> bool:
    return book.language != "deu" and not book.printed[nth].islower()


def _is_fragment(nth: int, book: BookTokens) -> bool:
    """Whether it is part of a word that a space, a hyphen or a bracket has broken."""
    word = book.words[nth]
    wholes = [book.word(nth - step) + word for step in (1, 2)]
    wholes += [word + book.word(nth + step) for step in (1, 2)]
    return any(
        whole.isalpha() and len(whole) > _SHORTEST and whole in book.listed for whole in wholes
    )


def _is_certain(nth: int, meant: str, book: BookTokens) -> bool:
    """Whether a fix needs no editor: a long, plain, rare spelling, one slip from a usual word."""
    word, listed = book.words[nth], book.listed
    marks = book.passage(nth).traced.marks_between(book.starts[nth], book.end(nth))
    is_long = len(word) >= _SHORTEST_FOR_TWO_SLIPS
    is_used = book.counts[meant] >= (
        1 if is_long or _is_spelling_slip(word, meant) else _FEWEST_USES
    )
    is_everyday = is_long and book.uses(word) == 1 and listed.share(meant) >= _EVERYDAY
    return (
        book.printed[nth].islower()
        and len(word) >= _SHORTEST_CERTAIN
        and book.stands_free(nth)
        and book.uses(word) <= 2
        and (is_used or is_everyday)
        and meant in listed
        and meant in listed.one_slip_from(word)
        and word[0] == meant[0]
        and (word[-1] == meant[-1] or sorted(word) == sorted(meant))
        and meant not in book.words[max(0, nth - _CONTRAST) : nth + _CONTRAST + 1]
        and not listed.derives(word)
        and not any(listed.halves(word, 4))
        and not _is_two_words(word, book)
        and not any(mark.word.italic or mark.word.doubtful for mark in marks)
        and not any(_is_unknown(book.words[nth + step], book) for step in (-1, 1))
    )


def _is_two_words(word: str, book: BookTokens) -> bool:
    return any(book.pairs[word[:cut], word[cut:]] for cut in range(1, len(word)))
