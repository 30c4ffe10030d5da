"""The part of an entry that shows why it matched. `assets/excerpt.js` does the same."""

from rulebinder.search.rank import Hit
from rulebinder.search.words import WORD, terms, word_terms

_WORDS, _LEAD_IN = 32, 6  # words shown, and how many of them come before the first match


def excerpt(hit: Hit) -> tuple[str, list[tuple[int, int]]]:
    """The words with the most different matches among them, and the ranges to highlight."""
    text, wanted = hit.entry.text, set(hit.terms)
    for other, shown in hit.entry.variants:
        if not hit.terms.isdisjoint(terms(other)):
            wanted.update(terms(shown))
    words = list(WORD.finditer(text))
    matched = [wanted.intersection(word_terms(word.group())) for word in words]
    starts = [0, *(max(0, nth - _LEAD_IN) for nth, found in enumerate(matched) if found)]
    first = max(starts, key=lambda start: len(set().union(*matched[start : start + _WORDS])))
    last = first + _WORDS
    start = words[first].start() if first else 0
    end = words[last - 1].end() if last < len(words) else len(text)
    opening, closing = "… " if first else "", " …" if last < len(words) else ""
    shift = len(opening) - start
    shown_words = zip(words[first:last], matched[first:last], strict=True)
    marks = [(word.start() + shift, word.end() + shift) for word, found in shown_words if found]
    return opening + text[start:end] + closing, marks
