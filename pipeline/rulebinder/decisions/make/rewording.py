"""The least change that turns a text into what an editor typed."""

import re

from rapidfuzz.distance import Postfix, Prefix

_WORD = re.compile(r"\w+(?:[-'’./]\w+)*")
_OPENS_WORD = re.compile(r"[^\s.,;:!?)\]—]*\w")  # perhaps with a sign, bracket or quotation mark


def closed_up(left: str, right: str) -> str:
    """Joins the text around deleted words, keeping the wider of the two gaps."""
    gaps = left[len(left.rstrip()) :], right[: len(right) - len(right.lstrip())]
    gap = max(gaps, key=lambda gap: gap.count("\n")) if all(gaps) else gaps[1]
    return (
        left.rstrip() + (gap or gaps[0] * bool(_OPENS_WORD.match(right))) + right.lstrip()
    ).strip()


def difference(old: str, new: str) -> tuple[int, int]:
    """The least run of the old text's whole words that covers the change, and leaves a word."""
    start = Prefix.similarity(old, new)
    end = len(old) - Postfix.similarity(old[start:], new[start:])
    gained = len(new) - len(old)
    added_or_cut = (
        "" if start < min(end, end + gained) else old[start:end] + new[start : end + gained]
    )
    if start and old[start - 1] == added_or_cut[-1:] == " ":
        start, end = start - 1, end - 1  # whole words come or go with the word before them
    words = [match.span() for match in _WORD.finditer(old)]
    touched = [word for word in words if word[0] <= end and start <= word[1]]

    def is_whole() -> bool:
        sides = old[start:end], new[start : end + gained]
        return all(side == side.strip() and _WORD.search(side) for side in sides)

    for word in touched:
        start, end = min(start, word[0]), max(end, word[1])
    earlier, later = [w for w in words if w[0] < start], [w for w in words if w[1] > end]
    while not is_whole() and (earlier or later):
        ends_in_space = (
            old[end - 1 : end].isspace() or new[end + gained - 1 : end + gained].isspace()
        )
        if later and (not earlier or ends_in_space):
            end = later.pop(0)[1]
        else:
            start = earlier.pop()[0]
    return (start, end) if is_whole() else (0, len(old))
