"""Foreign names that lost an accented letter when an English text was cut down to ASCII."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from rulebinder.correct.misprints.book_tokens import BookTokens, Suspect
from rulebinder.correct.word_list import LONGEST_WORD, is_foreign, word_list

_FOREIGN = ("deu", "fra")
_SHORTEST_PART = 3  # letters; shorter pieces are found in any name
_LONG_PART = 6  # too long to end a name by chance
_MOST_NAMES = 300  # each is searched for in the lists


def lost_letters(book: BookTokens) -> Iterator[Suspect]:
    if not book.is_stripped or not all(word.isascii() for word in book.counts if word.isalpha()):
        return
    titled = (f.lower() for f in book.forms if f.isalpha() and f.istitle())
    unknown = [
        name
        for name in titled
        if _SHORTEST_PART <= len(name) <= LONGEST_WORD and name not in book.forms
        if not book.listed.lists(name) and not book.listed.derives(name)
    ]
    names = [name for name in unknown[:_MOST_NAMES] if not is_foreign(name, book.language)]
    listed = {name: word for name in names if (word := _listed_with_accent(name))}
    for nth in book.find(listed):
        reason = "The book has no accented letters, and with one this is French or German."
        yield book.respelt(nth, listed[book.words[nth]], reason, 0.6)


def _listed_with_accent(name: str) -> str | None:
    """A listed word, or a compound of which one part is."""
    accented, german = _by_ascii_letters(), word_list("deu")
    if name in accented:
        return accented[name]
    for cut in range(_SHORTEST_PART, len(name) - _SHORTEST_PART):
        head, tail = name[:cut], name[cut:]
        ending = accented.get(tail, "")
        is_compound = len(tail) >= _LONG_PART or (head in german and ending in german)
        if is_compound and ending.endswith(tail[-1]):
            return head + ending
        if accented.get(head, "") in german and tail in german:
            return accented[head] + tail
    return None


@cache
def _by_ascii_letters() -> dict[str, str]:
    """The commonest accented word that leaves each run of letters."""
    rivals: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for listed in map(word_list, _FOREIGN):
        for word in listed.counts:
            if not word.isascii():
                rivals[word.encode("ascii", "ignore").decode()].append((listed.share(word), word))
    return {letters: max(words)[1] for letters, words in rivals.items()}
