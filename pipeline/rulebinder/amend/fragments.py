"""Places wording that "..." shortens, by the words that it shares with the rule."""

from collections.abc import Sequence

from rulebinder.amend.edits import Edit
from rulebinder.amend.passages import UnplacedError, units
from rulebinder.amend.words import Span, word_spans, words

_FIRM_ANCHOR = 2  # words


def anchored(edit: Edit, text: str, scope: Span) -> tuple[int, int, str, str | None]:
    """The range that the fragment replaces, its wording, and any doubt.

    An end with "..." must meet the rule's words. An end without one is the end of a sentence.
    """
    leads, trails = edit.new.startswith("..."), edit.new.endswith("...")
    new = edit.new.removeprefix("...").removesuffix("...").strip()
    if "..." in new:
        raise UnplacedError("The new wording leaves words out with “...”.")
    spans = [(scope[0] + a, scope[0] + b) for a, b in word_spans(text[slice(*scope)])]
    have = ["".join(words(text[start:end])) for start, end in spans]
    wanted, own = words(new), word_spans(new)
    first, opening = _anchor(wanted, have) if leads else (0, _FIRM_ANCHOR)
    back, closing = _anchor(wanted[::-1], have[first:][::-1]) if trails else (0, _FIRM_ANCHOR)
    start, end = spans[first][0], spans[-1 - back][1]
    sentences = units(text, "sentence", scope)
    if not trails:
        end = next(right for _, right in sentences if start < right)
    if not leads:
        start = scope[0] if edit.place else next(left for left, right in sentences if end <= right)
    new = new[own[0][0] if leads else 0 : own[-1][1] if trails else len(new)]
    if not trails and new[-1].isalnum() and text[end - 1] == ".":
        end -= 1
    doubt = None
    if min(opening, closing) < _FIRM_ANCHOR:
        doubt = "Too few of its words match the rule's to place it."
    elif not edit.place and len(words(text[start:end])) > 2 * len(wanted):
        doubt = "It would replace far more words than it gives."
    return start, end, new, doubt


def _anchor(wanted: Sequence[str], have: Sequence[str]) -> tuple[int, int]:
    """Where the longest run of the first wanted words stands, and its length."""
    places, length = list(range(len(have))), 0
    for word in wanted:
        longer = [at for at in places if at + length < len(have) and have[at + length] == word]
        if not longer:
            break
        places, length = longer, length + 1
    if not length or len(places) > 1:
        raise UnplacedError("The words next to its “...” have no one place in the rule.")
    return places[0], length
