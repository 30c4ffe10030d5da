"""Codes and rule numbers that break the book's pattern. These are only ever proposed."""

import re
from collections.abc import Iterator

from rulebinder.correct.code_shapes import Shapes, look_alikes
from rulebinder.correct.misprints.book_tokens import BookTokens, Suspect
from rulebinder.text.numbers import sort_key

_NUMBERED = ("rule", "paragraph", "section")
_DIGITS = re.compile(r"[0-9]{3,4}|[0-9]{1,3}(?:\.[0-9]{1,3}){1,5}")


def misshapen_codes(book: BookTokens) -> Iterator[Suspect]:
    shapes = Shapes(book.passages)
    for passage, codes in shapes.found:
        for lead, code in codes:
            printed = code[0]
            if not lead or printed.isdigit():
                continue
            fitting = (one for one in look_alikes(printed) if shapes.prefers(lead, one, printed))
            if meant := next(fitting, None):
                reason = f'The book\'s other codes are shaped like "{meant}".'
                confidence = 0.8 if shapes.codes[meant] else 0.6
                yield Suspect(passage.fix(*code.span(), meant, reason, confidence=confidence))


def numbers_out_of_sequence(book: BookTokens) -> Iterator[Suspect]:
    """A number that is out of order, where one digit changed would fit between its neighbours."""
    numbers = [
        passage
        for passage in book.passages
        if passage.slot.field == "number" and passage.record.kind in _NUMBERED
        if _DIGITS.fullmatch(passage.text)
    ]
    for low, own, high in zip(numbers, numbers[1:], numbers[2:], strict=False):
        if own.text in (low.text, high.text) or _runs(low.text, own.text, high.text):
            continue
        fitting = [one for one in _one_digit_from(own.text) if _runs(low.text, one, high.text)]
        if len(fitting) == 1:
            reason = f"It stands between {low.text} and {high.text}."
            yield Suspect(own.fix(0, len(own.text), fitting[0], reason, confidence=0.8))


def _runs(*numbers: str) -> bool:
    """Whether the numbers rise, as plain decimals or in the case system."""
    orders = ([sort_key(n, case_system=cases) for n in numbers] for cases in (False, True))
    return any(low < own < high for low, own, high in orders)


def _one_digit_from(number: str) -> Iterator[str]:
    for nth, character in enumerate(number):
        if character != ".":
            yield from (number[:nth] + digit + number[nth + 1 :] for digit in "0123456789")
