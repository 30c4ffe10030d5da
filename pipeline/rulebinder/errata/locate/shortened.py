"""Places wording that is shortened with dots."""

import re
from collections.abc import Sequence

from rulebinder.errata.locate.rewriting import (
    NEARLY_THE_SAME,
    joined,
    rewrite,
    without_label,
)
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.splices import (
    Plan,
    TextRange,
    replacement,
)
from rulebinder.errata.locate.text_units import sentence_around, units, without_mark
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.text.align import coverage, occurrences, starts_of
from rulebinder.text.sentences import sentence_spans
from rulebinder.text.words import SMALL, forms, words_in

_SLACK = 3  # words; a place over twice as long as its new wording, and these, is in doubt


def place_shortened(new: str, scope: Scope, picked: Sequence[TextRange]) -> Plan:
    """Shortened wording is placed by the words next to its dots."""
    plan = Plan()
    pieces = re.split(r"\s?(?:\.{3,4}|…)\s?", new)
    for at, piece in enumerate(pieces):
        if forms(piece):
            plan.add(_replace_piece(piece, at > 0, at < len(pieces) - 1, scope, picked))
    return plan


def _replace_piece(
    piece: str, is_open: bool, stays_open: bool, scope: Scope, picked: Sequence[TextRange]
) -> Plan:
    texts = [joined(picked)] if picked else scope.texts()
    if any(occurrences(piece, text.text) for text in texts) and (
        stays_open or _ends_any(piece, texts)
    ):
        return Plan()
    head = _anchor(piece, texts, at_start=True) if is_open else None
    rest = [text.at(head.start, text.end) for text in texts if text.holds(head)] if head else texts
    tail = _anchor(piece, rest, at_start=False) if stays_open else None
    known = head or tail
    if known is None or (is_open and not head) or (stays_open and not tail):
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    first, last = (picked[0], picked[-1]) if len(picked) > 1 else [sentence_around(known)] * 2
    start = head.start if head else without_label(without_mark(first), piece).start
    place = known.at(start, tail.end if tail else last.end)
    plan = replacement(place, piece.rstrip(",;")) if tail else rewrite(place, piece)
    beyond = place.at(place.end, len(place.whole)).text if not tail else ""
    outside = place.at(0, place.start).text if not head else ""
    rows = [piece[start:end] for start, end in sentence_spans(piece)]
    spills = (
        len(rows) > 1
        and max(coverage(rows[-1], beyond), coverage(rows[0], outside)) >= NEARLY_THE_SAME
    )
    ending = None if stays_open else _anchor(piece, [place], at_start=False)
    drops_the_end = ending and forms(place.at(ending.end, place.end).text)
    if spills or drops_the_end or len(forms(place.text)) > 2 * len(forms(piece)) + _SLACK:
        plan.doubt = Reason.PLACE_UNCLEAR
    return plan


def _ends_any(piece: str, texts: Sequence[TextRange]) -> bool:
    said = forms(piece)
    return any(
        forms(s.text)[-len(said) :] == said for text in texts for s in units(text, "sentence")
    )


def _anchor(piece: str, texts: Sequence[TextRange], at_start: bool) -> TextRange | None:
    """The one place that has the longest run of the piece's first, or last, words."""
    said = forms(piece)
    for size in range(len(said), 0, -1):
        run = said[:size] if at_start else said[-size:]
        found = [
            text.part(words[at].start, words[at + size - 1].end)
            for text in texts
            for words in [words_in(text.text)]
            for at in starts_of(run, forms(text.text))
        ]
        if found:
            return found[0] if len(found) == 1 and (size > 1 or run[0] not in SMALL) else None
    return None
