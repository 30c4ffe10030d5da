"""The texts of a draft, each with the address that a fix needs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rulebinder.model.draft import Draft, DraftRecord, Slot
from rulebinder.model.fix import Fix
from rulebinder.model.traced import Traced

Span = tuple[int, int]


class Passage(NamedTuple):
    """One record's number, title or body, or one of its cells."""

    record: DraftRecord
    slot: Slot
    traced: Traced

    @property
    def text(self) -> str:
        return self.traced.text

    @property
    def address(self) -> tuple[str, Slot]:
        return self.record.id, self.slot

    def fix(self, start: int, end: int, after: str, reason: str, **fields: Any) -> Fix:
        return Fix(
            record=self.record.id,
            start=start,
            before=self.text[start:end],
            after=after,
            reason=reason,
            **self.slot._asdict(),
            **fields,
        )


def passages(draft: Draft) -> Iterator[Passage]:
    for record in draft.walk():
        for slot, traced in record.texts():
            if traced.text:
                yield Passage(record, slot, traced)


def body_passages(draft: Draft) -> Iterator[Passage]:
    """The passages without running heads and figures' labels, which are no evidence of usage."""
    return (p for p in passages(draft) if p.record.kind not in ("furniture", "figure"))


def cased_like(word: str, model: str) -> str:
    """The word in capitals, or with a capital, if the model is."""
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word
