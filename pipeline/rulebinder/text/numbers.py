"""Rule numbers: how they are written, ordered and nested. Numbers themselves stay strings."""

import re
from collections.abc import Container
from typing import NamedTuple

# A number's place in its outline: 6.3.3 is (6, 3, 3), 6.0 is (6,) and 4.5c is (4, 5, 3).
Path = tuple[int, ...]

_NUMBER = re.compile(
    r"(?P<prefix>[A-Za-z]{1,2}[.-]?|[IVX]{3,5}\.)?"
    r"(?P<digits>[0-9]{1,4}(?:\.[0-9]{1,4}){0,7})"
    r"(?P<suffix>\.?[A-Za-z](?:\.?[0-9]{1,2}(?:\.?[a-z])?)?|\([A-Za-z]\))?"
)
# A number in running text: 4.2, 4.5(c), 3.C.2, A1.21, A-6.1, e048, VII.A.1, III-A-1.
_CLAUSE = (
    r"(?:\.?[A-Za-z]\.?\d{1,2}(?:\.?[a-z])?(?![\w'’])|\.?[A-Za-z](?![\w'’])"
    r"|\s?\([A-Za-z]\)|\(\d\))?"
)
_DECIMAL = r"(?:[A-Z]{1,2}[-–]|[A-Za-z]{1,2})?\d{1,4}(?:\.\d{1,4}){0,7}"
_OUTLINE = (
    r"(?:[IVX]{1,5}|[A-Z])(?:\.[A-Z](?!\w))?(?:\.\d{1,3}){1,5}"
    r"|[IVX]{1,5}[-. ]?[A-H][- ]?\d{1,2}|[IVX]{1,5}\.[A-Z]|[IVX]{1,5}-[A-H](?!-)"
)
NUMBER = rf"(?<![\w.#])(?:{_OUTLINE}|{_DECIMAL}){_CLAUSE}(?!\w|\.\d|[%½])"
_THROUGH = r"(?:[–-]|through|thru|to|bis|à)"
_JOIN = rf"[\])]?\s?(?:(?:,\s?)?(?:and|und|et)|[,&/+]|{_THROUGH})\s?[\[(]?"
NUMBERS = rf"{NUMBER}(?:{_JOIN}{NUMBER}){{0,20}}"
_LONGEST_RANGE = 12
_STEP = re.compile(r"[^\W\d_]+|\d+")
_NUMERAL_AND_LETTER = re.compile(r"^([IVX]{2,6})(?=[A-H]\d*$)")
_ROMAN = re.compile(r"(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


class Number(NamedTuple):
    """A bare number in its parts: T88.3a is T, (88, 3) and a."""

    prefix: str
    digits: tuple[str, ...]
    suffix: str

    @property
    def path(self) -> Path:
        """Its place when each dot opens a level, so that 7.10 follows 7.9."""
        return self._path(self.digits)

    @property
    def case_path(self) -> Path:
        """Its place in the case system, where each digit after the first dot opens a level."""
        if len(self.digits) < 2 or self.digits[1].startswith("0"):
            return self.path
        return self._path((self.digits[0], *self.digits[1], *self.digits[2:]))

    @property
    def long_case_path(self) -> Path:
        """Its place where the case system has counted past nine, so that 1.101 is under 1.10."""
        if len(self.digits) != 2 or len(self.digits[1]) != 3:
            return self.path
        return self._path((self.digits[0], self.digits[1][:2], self.digits[1][2]))

    def _path(self, digits: tuple[str, ...]) -> Path:
        path = [int(part) for part in digits]
        while len(path) > 1 and path[-1] == 0:
            path.pop()
        for part in re.findall(r"[a-z]|[0-9]+", self.suffix.lower()):
            path.append(int(part) if part.isdigit() else letter_value(part))
        return tuple(path)


def bare(label: str) -> str:
    """A number without its brackets, star or final dot."""
    number = label.strip("[](){}*§#¶.:—– ")
    return f"{number})" if number[-2:-1] == "(" and f"{number})" in label else number


def steps(number: str) -> list[str]:
    return _STEP.findall(_NUMERAL_AND_LETTER.sub(r"\1.", number).casefold())


def key(number: str) -> str:
    """The same for 4.5(C), 4.5.C and 4.5c, and for A-6.1 and A6.1."""
    return re.sub(r"\.00$", ".0", ".".join(steps(number)))


def is_unmistakable(number: str) -> bool:
    """Whether its form shows it to be a rule's number, as 4.2 and e048 do and 12 does not."""
    return bool(re.search(r"\w\.\w|^[a-z]\d{3}", number))


def split_numbers(text: str) -> list[str]:
    """Each number of a list. A short range of siblings is spelt out."""
    numbers: list[str] = []
    end = 0
    for found in re.finditer(NUMBER, text):
        if numbers and re.fullmatch(rf"\s?{_THROUGH}\s?", text[end : found.start()]):
            numbers += _between(numbers[-1], found[0])
        numbers.append(found[0])
        end = found.end()
    return list(dict.fromkeys(numbers))


def _between(first: str, last: str) -> list[str]:
    low, high = (re.fullmatch(r"(.*?)(\d+)", number) for number in (first, last))
    if not low or not high or low[1] != high[1] or int(high[2]) - int(low[2]) > _LONGEST_RANGE:
        return []
    return [f"{low[1]}{n:0{len(low[2])}}" for n in range(int(low[2]) + 1, int(high[2]))]


def parse(number: str) -> Number | None:
    """The parts of a bare number, or None for one without digits, such as VII or A."""
    if match := _NUMBER.fullmatch(number):
        return Number(
            match["prefix"] or "", tuple(match["digits"].split(".")), match["suffix"] or ""
        )
    return None


def parse_defined(number: str) -> Number | None:
    """As `parse`, for a number known to name a rule, which may be set as 4-2 or 4/2."""
    return parse(re.sub(r"(?<=[0-9])[-/]", ".", number))


def letter_value(letter: str) -> int:
    return ord(letter.lower()) - ord("a") + 1


def roman_value(numeral: str) -> int | None:
    if not numeral or not _ROMAN.fullmatch(numeral.upper()):
        return None
    values = [_ROMAN_DIGITS[digit] for digit in numeral.upper()]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))


def sort_key(number: str, *, case_system: bool = False) -> tuple[Path, str]:
    """Orders the numbers of one book. Those without digits come first."""
    parsed = parse(number)
    if parsed is None:
        return (), number
    return parsed.case_path if case_system else parsed.path, number


def uses_case_system(numbers: list[str]) -> bool:
    """Whether 6.33 is a child of 6.3 in a book that has these numbers."""
    parsed = [number for number in map(parse, numbers) if number and len(number.digits) == 2]
    paths = {number.path for number in parsed}
    firsts = [path for path in paths if len(path) == 2 and path[1] > 10 and path[1] % 10 == 1]
    return 2 * sum((section, case - 1) not in paths for section, case in firsts) > len(firsts)


def parent_of(number: str, known: Container[str]) -> str | None:
    """The nearest number above this one that a book has: 6.3, else 6.0 or 6, for 6.33."""
    parsed = parse(number)
    if parsed is None:
        return None
    digits = list(parsed.digits)
    above = [".".join(digits)] if parsed.suffix else []
    while len(digits) > 1:
        last = digits.pop()
        if len(digits) == 1 and not _counts_past_nine(parsed, known):
            above += [f"{digits[0]}.{last[:end]}" for end in range(len(last) - 1, 0, -1)]
        above += [".".join([*digits, "0"]), ".".join(digits)]
    names = (parsed.prefix + name for name in above)
    return next((name for name in names if name != number and name in known), None)


def _counts_past_nine(number: Number, known: Container[str]) -> bool:
    return f"{number.prefix}{number.digits[0]}.10" in known


def is_successor(before: Path, after: Path) -> bool:
    """Whether nothing is skipped: `after` is the first child, or the next at some level."""
    if after in ((*before, 0), (*before, 1)):
        return True
    depth = len(after) - 1
    return len(before) > depth >= 0 and after == (*before[:depth], before[depth] + 1)
