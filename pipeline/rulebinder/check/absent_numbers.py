"""Numbers that a book says it does not have: "There is no rule 13"."""

import re

from rulebinder.model.document import Document
from rulebinder.text.numbers import NUMBER
from rulebinder.text.word_classes import AND, OR, THROUGH, any_word

_NUMBER = rf"(?-i:{NUMBER})"
_NUMBERS = rf"({_NUMBER}(?:(?:, | ?[-–] ?| {any_word(AND | OR | THROUGH)} ){_NUMBER}){{0,20}})"
_UNIT = r"(?:rule|section|case|paragraph|event)s? "
_DISOWNED = re.compile(
    rf"\bthere (?:is|are) no {_UNIT}{_NUMBERS}"
    rf"|\b{_UNIT}{_NUMBERS} (?:(?:is|are) (?:not used|unused)|do(?:es)? not exist)[.;)]",
    re.IGNORECASE,
)


def disowned(document: Document) -> set[str]:
    """The numbers that the book says it lacks. Of a range, only the two ends."""
    return {
        number
        for record in document.records
        for match in _DISOWNED.finditer(record.in_force)
        for number in re.findall(_NUMBER, match[1] or match[2])
    }
