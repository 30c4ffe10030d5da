"""Codes and rule numbers that break the book's pattern. These are only ever proposed."""

from collections.abc import Iterator

from rulebinder.correct.misprints.book import Book, Suspect, times
from rulebinder.correct.passages import Passage
from rulebinder.correct.shapes import Shapes, codes_in, look_alikes, shape

_LEAST_USES = 3
_LEAD = 3  # how many times commoner the other shape must be


def misshapen_codes(book: Book) -> Iterator[Suspect]:
    shapes = Shapes(book.passages)
    for passage in book.passages:
        for lead, code in codes_in(passage.text):
            printed = code[0]
            if not lead or printed.isdigit() or shapes.codes[printed] > 2:
                continue
            here = shapes.after[lead]
            for meant in look_alikes(printed):
                usual, odd = shape(meant), shape(printed)
                by_lead = here[usual] >= max(_LEAST_USES, _LEAD * here[odd], here.total() / 2)
                by_use = here[odd] == 1 and shapes.codes[meant] > 0 and here[usual] > 0
                by_case = (
                    meant == printed.upper() and shapes.overall[usual] >= 5 * shapes.overall[odd]
                )
                if by_lead or by_use or by_case:
                    reason = (
                        f'The book has codes shaped like "{meant}" {times(shapes.overall[usual])}.'
                    )
                    confidence = 0.85 if by_lead and by_use else 0.6
                    yield Suspect(passage.fix(*code.span(), meant, reason, confidence=confidence))
                    break


def numbers_out_of_sequence(book: Book) -> Iterator[Suspect]:
    """A number that is out of order, where one digit changed would fit between its neighbours."""
    numbered = [
        (passage, order)
        for passage in book.passages
        if passage.slot.field == "number"
        and passage.record.kind in ("rule", "paragraph", "section")
        if (order := _order(passage.text))
    ]
    for (_, low), (passage, own), (_, high) in zip(
        numbered, numbered[1:], numbered[2:], strict=False
    ):
        if low < high and not low <= own <= high and len(passage.text) > 2:
            yield from _between(passage, low, high)


def _order(number: str) -> tuple[str, ...]:
    """Parts after a point compare as decimals do, as the case system has it."""
    first, *rest = number.split(".")
    return (first.zfill(6), *rest) if "".join([first, *rest]).isdecimal() else ()


def _between(passage: Passage, low: tuple[str, ...], high: tuple[str, ...]) -> Iterator[Suspect]:
    printed = passage.text
    fitting = [
        meant
        for nth in range(len(printed))
        for digit in "0123456789"
        if printed[nth] != "."
        and low < _order(meant := printed[:nth] + digit + printed[nth + 1 :]) < high
    ]
    if len(fitting) == 1:
        reason = "The number is out of sequence, and with one digit changed it fits."
        yield Suspect(passage.fix(0, len(printed), fitting[0], reason, confidence=0.8))
