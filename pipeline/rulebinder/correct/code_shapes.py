"""The shapes of a book's hexes and other codes, and the look-alike characters that spoil them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from rulebinder.model.passage import Passage

# Letters and digits, with the marks that join them: K-7, 4.2, 28/109.
_CODE = re.compile(r"(?<![\w./-])[^\W_]+(?:[-–./][^\W_]+)*")
_DIGITS_ON = re.compile(r"[\d¹²³⁰⁴-⁹₀-₉①-⑨❶-❾]\S*")  # only the words round these are looked at
_ALIKE = {
    "0": "O", "O": "0", "o": "0", "1": "I", "I": "1", "l": "1I", "5": "S", "S": "5", "8": "B",
    "B": "8", "2": "Z", "Z": "2",
}  # fmt: skip
_LONGEST = 12  # characters of a code
_LEAST_USES = 3  # of a shape, before it counts as the book's habit
_LEAD = 3  # how many times commoner a shape must be than its rival
_OVERALL_LEAD = 5  # times as many uses of the usual shape, when no word before it decides


@lru_cache(4096)
def shape(code: str) -> str:
    """K-17 is A-9: a run of digits is 9, and each capital A and small letter a."""
    kinds = (
        "9" if c.isdigit() else "A" if c.isupper() else "a" if c.islower() else c for c in code
    )
    return "".join(kind if kind == "9" else "".join(run) for kind, run in groupby(kinds))


def look_alikes(code: str) -> Iterator[str]:
    """The code with one character taken for one that looks like it, or set as a capital."""
    for nth, character in enumerate(code if len(code) <= _LONGEST else ""):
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
        self.found = [(passage, list(codes_in(passage.text))) for passage in passages]
        for _, codes in self.found:
            for lead, code in codes:
                self.codes[code[0]] += 1
                self.overall[shape(code[0])] += 1
                self.after[lead][shape(code[0])] += 1

    def prefers(self, lead: str, code: str, other: str) -> bool:
        """Whether the book's codes, after this word, point to `code` rather than to `other`."""
        usual, odd = shape(code), shape(other)
        if usual == odd or not is_code(code) or self.codes[other] > 2:
            return False
        here = self.after.get(lead, Counter()) if lead else Counter()
        by_lead = here[usual] >= max(_LEAST_USES, _LEAD * here[odd], here.total() / 2)
        by_use = here[odd] <= 1 <= here[usual] and self.codes[code] > 0
        by_case = code == other.upper() and self.overall[usual] >= _OVERALL_LEAD * max(
            1, self.overall[odd]
        )
        return by_lead or by_use or by_case


def lead_of(word: str) -> str:
    """A word as a clue to the code that follows it: in lower case, and alike in the plural."""
    return word.lower().removesuffix("s").removesuffix("e") if word.isalpha() else ""


def codes_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each code, with the lead of the word just before it."""
    done = 0
    for digits in _DIGITS_ON.finditer(text):
        start = max(done, text.rfind(" ", done, digits.start()))
        lead_start = max(done, text.rfind(" ", done, start))
        for before, token in pairwise([None, *_CODE.finditer(text, lead_start, digits.end())]):
            if token and is_code(token[0]):
                is_next = before and token.start() == before.end() + 1
                yield lead_of(before[0]) if before and is_next else "", token
        done = digits.end()
