"""The shapes of a book's hexes and other codes, and the look-alike characters that spoil them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from rulebinder.correct.passages import Passage

# Letters and digits, with the marks that join them: K-7, 4.2, 28/109.
CODE = re.compile(r"(?<![\w./-])[^\W_]+(?:[-–./][^\W_]+)*")
_ALIKE = {
    "0": "O", "O": "0", "o": "0", "1": "I", "I": "1", "l": "1I", "5": "S", "S": "5", "8": "B",
    "B": "8", "2": "Z", "Z": "2",
}  # fmt: skip
_LONGEST = 12


def shape(code: str) -> str:
    """K-17 is A-9: a run of digits is 9, and each capital A and small letter a."""
    kinds = (
        "9" if c.isdigit() else "A" if c.isupper() else "a" if c.islower() else c for c in code
    )
    return "".join(kind if kind == "9" else "".join(run) for kind, run in groupby(kinds))


def look_alikes(code: str) -> Iterator[str]:
    """The code with one character taken for one that looks like it, or set as a capital."""
    for nth, character in enumerate(code):
        others = _ALIKE.get(character, "") + character.upper() * character.islower()
        for other in others:
            yield code[:nth] + other + code[nth + 1 :]


def is_code(token: str) -> bool:
    return len(token) <= _LONGEST and not token.isalpha() and any(map(str.isdigit, token))


class Shapes:
    """Which shapes the book's codes have, in all and after each word."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self.codes: Counter[str] = Counter()
        self.overall: Counter[str] = Counter()
        self.after: dict[str, Counter[str]] = defaultdict(Counter)
        for passage in passages:
            for lead, code in codes_in(passage.text):
                self.codes[code[0]] += 1
                self.overall[shape(code[0])] += 1
                self.after[lead][shape(code[0])] += 1


def codes_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each code, after the word before it in lower case and in the singular."""
    for previous, token in pairwise([None, *CODE.finditer(text)]):
        if token and is_code(token[0]):
            touches = previous and previous.end() + 1 == token.start() and previous[0].isalpha()
            lead = previous[0].lower() if previous and touches else ""
            yield lead.removesuffix("s").removesuffix("e"), token
