"""Carries a range of one layer of a text over to another layer."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from rulebinder.model.fix import Fix
from rulebinder.text.align import differences

TOKEN = re.compile(r"[+-]?\w+(?:[-./'’]\w+)*|\s+|.")
_LONGEST_COINCIDENCE = 5  # words and spaces that wordings may share by chance: " of the "


class Edit(NamedTuple):
    """A range of the old text, and the range of the new text that took its place."""

    start: int
    end: int
    new_start: int
    new_end: int


@dataclass(frozen=True, slots=True)
class Alignment:
    edits: tuple[Edit, ...] = ()

    @staticmethod
    def of_fixes(fixes: Iterable[Fix]) -> "Alignment":
        edits, shift = [], 0
        for fix in sorted(fixes, key=lambda fix: (fix.start, fix.end)):
            if fix.status == "applied" and fix.before != fix.after:
                start = fix.start + shift
                edits.append(Edit(fix.start, fix.end, start, start + len(fix.after)))
                shift += len(fix.after) - len(fix.before)
        return Alignment(tuple(edits))

    @staticmethod
    def between(old: str, new: str) -> "Alignment":
        """Compares whole words and numbers, and joins edits that only a coincidence parts."""
        if old == new:
            return Alignment()
        old_tokens, new_tokens = TOKEN.findall(old), TOKEN.findall(new)
        old_at, new_at = ([0, *accumulate(map(len, tokens))] for tokens in (old_tokens, new_tokens))
        edits = (
            Edit(old_at[was.start], old_at[was.stop], new_at[now.start], new_at[now.stop])
            for _, was, now in differences(old_tokens, new_tokens, _LONGEST_COINCIDENCE)
        )
        return Alignment(tuple(edits))

    def reversed(self) -> "Alignment":
        return Alignment(tuple(Edit(e.new_start, e.new_end, e.start, e.end) for e in self.edits))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The new range. One that begins or ends inside an edit takes in all of the edit."""
        before, touched = self._around(start, end)
        new_start, new_end = start + self._shift(before), end + self._shift(touched)
        if before < touched:
            new_start = min(new_start, self.edits[before].new_start)
            if end <= self.edits[touched - 1].end:
                new_end = self.edits[touched - 1].new_end
        return new_start, max(new_start, new_end)

    def touches(self, start: int, end: int) -> bool:
        before, touched = self._around(start, end)
        return before < touched

    def _around(self, start: int, end: int) -> tuple[int, int]:
        """How many edits end by the range's start, and how many begin before its end."""
        return (
            bisect_right(self.edits, start, key=lambda edit: edit.end),
            bisect_left(self.edits, end, key=lambda edit: edit.start),
        )

    def _shift(self, passed: int) -> int:
        return self.edits[passed - 1].new_end - self.edits[passed - 1].end if passed else 0
