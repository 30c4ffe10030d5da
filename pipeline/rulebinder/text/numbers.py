"""Rule numbers: how they are written, ordered and nested. Numbers themselves stay strings."""

import re
from collections.abc import Container
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rulebinder.text.word_classes import AND, THROUGH, any_word

# A number's place in its outline: 6.3.3 is (6, 3, 3), 6.0 is (6,) and 4.5c is (4, 5, 3).
Path = tuple[int, ...]

# The grammar. A number is a row of counts: digits, a letter or a Roman numeral. A joint or a pair
# of brackets may part one from the next, and the first may be a series' name, as in SR-4.
_DIGITS = r"[0-9]{1,4}(?![0-9])"
_LETTERS = r"(?:[IVXL]{2,7}|[ivx]{2,6}|[A-Za-z])(?![^\W\d_]|['’])"
_SERIES = r"(?:[IVXL]{2,7}|[A-Z]{1,4}|[ivx]{2,6}|[a-z]{1,2}|[A-Z][a-z]{2,9}(?=[-.][0-9]))"
_JOINT = r"[-.–/:·_]"
COUNT = rf"(?:{_DIGITS}|{_LETTERS})"
_BRACKETED = rf"\({COUNT}\)|\[{COUNT}\]"
_NEXT = rf"(?:{_JOINT}{COUNT}|(?<![0-9]){_DIGITS}|(?<=[0-9)\]]){_LETTERS}|{_BRACKETED})"
# Any number where it is defined. Which of these forms a book uses is learnt from the book.
WRITTEN = rf"(?:{_DIGITS}{_NEXT}{{0,8}}|(?:{_SERIES}|(?:{_BRACKETED})(?!\w)){_NEXT}{{1,8}})"
_WHOLE = re.compile(WRITTEN)
_PARTS = re.compile(rf"([A-Za-z]+{_JOINT}?)?(?:([0-9]+)((?:({_JOINT})[0-9]+)(?:\4[0-9]+)*)?)?(.*)")
# The forms that are safe to take for a number in running text, whatever the book:
# 4.2, 4.5(c), 3.C.2, A1.21, A-6.1, e048, VII.A.1, III-A-1.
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
# One whose form alone shows that it is a rule's: 4.2 and e048, but not 12.
UNMISTAKABLE = rf"(?=[\w–-]{{1,8}}\.\w|[a-z]\d{{3}}){NUMBER}"
_THROUGH = rf"(?:[–-]|{any_word(THROUGH)})"
_JOIN = rf"[\])]?\s?(?:(?:,\s?)?{any_word(AND)}|[,/+]|{_THROUGH})\s?[\[(]?"
NUMBERS = rf"{NUMBER}(?:{_JOIN}{NUMBER}){{0,20}}"
# A number as one word at the start of a line, with its sign, brackets and stop.
_AS_WORD = re.compile(
    r"[*§#]?[\[(]?(?:[A-Z]{1,2}-|[A-Za-z]{0,2})\d{1,3}(?:\.\d{1,4}){1,7}[a-z]?[.:]?[\])]?[.:]?"
    r"|[*§#]?\[?(?:[A-Za-z]\d{2,4}|0\d{2,3})[a-z]?\]?[.:]?|\[\d{1,4}\]|[§#]\d{1,4}\.?"
)
_PLAIN_AS_WORD = re.compile(r"\*?[\[(]?\d{3,4}[a-z]?[.:]?[\])]?")
_FIRST_BRACKETS = re.compile(r"^[(\[](\w+)[)\]]")
_SPACED = re.compile(r" (?=\()")
_LONGEST_RANGE = 12  # numbers; a longer range means a whole section, not each of its rules
_STEP = re.compile(r"[^\W\d_]+|\d+")
_SHAPES = [
    (re.compile(pattern), sign)
    for pattern, sign in [("[0-9]+", "1"), ("[A-Z]+", "A"), ("[a-z]+", "a"), (r"(\W1)\1+", r"\1")]
]
_SIGNS = re.compile(r"\W*\w")
_NUMERAL_AND_LETTER = re.compile(r"^([IVX]{2,6})(?=[A-H]\d*$)")
_ROMAN = re.compile(r"(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


class Number(NamedTuple):
    """A bare number in its parts: T12.3a is T, (12, 3) and a."""

    prefix: str
    digits: tuple[str, ...]
    suffix: str
    joint: str = "."  # between its digits

    @property
    def path(self) -> Path:
        """Its place when each dot opens a level, so that 7.10 follows 7.9."""
        return self.paths(self.digits)[0]

    @property
    def case_digits(self) -> tuple[str, ...]:
        """Its levels in the case system, where each digit after the first dot opens one."""
        if len(self.digits) < 2 or self.digits[1].startswith("0"):
            return self.digits
        return (self.digits[0], *self.digits[1], *self.digits[2:])

    @property
    def deep_case_digits(self) -> tuple[str, ...]:
        """Its levels where the case system begins after the last of two or more dots."""
        if len(self.digits) < 3 or self.digits[-1].startswith("0"):
            return self.digits
        return (*self.digits[:-1], *self.digits[-1])

    @property
    def long_case_digits(self) -> tuple[str, ...]:
        """Its levels where the case system has counted past nine, so that 1.101 is under 1.10."""
        if len(self.digits) < 2 or len(self.digits[-1]) < 3:
            return self.digits
        return (*self.digits[:-1], self.digits[-1][:2], *self.digits[-1][2:])

    @property
    def case_path(self) -> Path:
        return self.paths(self.case_digits)[0]

    def paths(self, digits: tuple[str, ...]) -> list[Path]:
        """Its places with these levels. There are several where i may be a letter or a numeral."""
        path = [int(part) for part in digits]
        while len(path) > 1 and path[-1] == 0:
            path.pop()
        if not self.suffix:
            return [tuple(path)]
        return [(*path, *rest) for rest in product(*map(values, _STEP.findall(self.suffix)))]


def bare(label: str) -> str:
    """A number without its brackets, star or final dot."""
    number = label.strip("[](){}*§#¶.:—– ")
    for opening, closing in ("()", "[]"):
        if number.rfind(opening) > number.rfind(closing) and number + closing in label:
            number += closing
        if closing in number.partition(opening)[0] and opening + number in label:
            number = opening + number
    return number


@lru_cache(4096)
def shape(number: str) -> str:
    """How it is written, whatever its counts and depth: 1.1a for 12.3.4c, and A-1 for IV-20."""
    for pattern, sign in _SHAPES:
        number = pattern.sub(sign, number)
    return number


def root(number: str) -> str:
    """The shape of its first two counts."""
    return "".join(_SIGNS.findall(shape(number))[:2])


def steps(number: str) -> list[str]:
    return _STEP.findall(_NUMERAL_AND_LETTER.sub(r"\1.", number).casefold())


def key(number: str) -> str:
    """The same for 4.5(C), 4.5.C and 4.5c, and for A-6.1 and A6.1."""
    return re.sub(r"\.00$", ".0", ".".join(steps(number)))


def is_unmistakable(number: str) -> bool:
    """Whether its form shows it to be a rule's number, as 4.2 and e048 do and 12 does not."""
    return bool(re.search(r"\w\.\w|^[a-z]\d{3}", number))


def is_rule_number(word: str, *, plain: bool = False) -> bool:
    """Whether a word is a rule's or a paragraph's number, such as [4.2], e048 or §12.

    With `plain`, 101 is one too. That is safe only where its position shows that it is a label.
    """
    return bool(_AS_WORD.fullmatch(word) or (plain and _PLAIN_AS_WORD.fullmatch(word)))


def split_numbers(text: str) -> list[str]:
    """Each number of a list. A short range of siblings is spelt out."""
    if re.fullmatch(r"\d+,\d+", text):
        return [text.replace(",", ".")]  # as a spreadsheet writes 2.2 with a decimal comma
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


@lru_cache(4096)
def parse(number: str) -> Number | None:
    """The parts of a bare number, or None for a lone letter or numeral, such as A or VII."""
    parts = _WHOLE.fullmatch(_SPACED.sub("", number)) and _PARTS.fullmatch(
        _FIRST_BRACKETS.sub(r"\1", number)
    )
    if not parts or not (parts[1] or parts[2]):
        return None
    prefix, first, others, joint, suffix = (part or "" for part in parts.groups())
    digits = (first, *others.split(joint or ".")[1:]) if first else ()
    return Number(prefix, digits, suffix, joint or ".")


def values(count: str) -> list[int]:
    """What one count may stand for: i is the ninth letter, or one."""
    if count.isdigit():
        return [int(count)]
    found = [letter_value(count)] if len(count) == 1 else []
    if count not in "lLcC" and (numeral := roman_value(count)):
        found.append(numeral)
    return found or [0]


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


def comes_before(first: str, second: str) -> bool:
    """Whether it is the earlier of two numbers of one series, however their digits are read."""
    ours, theirs = parse(first), parse(second)
    if not ours or not theirs or ours.prefix != theirs.prefix:
        return False
    return ours.path < theirs.path and ours.case_path < theirs.case_path


def uses_case_system(numbers: list[str]) -> bool:
    """Whether 6.33 is a child of 6.3 in a book that has these numbers."""
    parsed = [number for number in map(parse, numbers) if number and len(number.digits) == 2]
    paths = {number.path for number in parsed}
    firsts = [path for path in paths if len(path) == 2 and path[1] > 10 and path[1] % 10 == 1]
    return 2 * sum((section, case - 1) not in paths for section, case in firsts) > len(firsts)


def parent_of(number: str, known: Container[str]) -> str | None:
    """The nearest number above this one that a book has: 6.3, else 6.0 or 6, for 6.33."""
    parsed = parse(number)
    if parsed is None or not parsed.digits:
        return None
    digits, joint = list(parsed.digits), parsed.joint
    above = [joint.join(digits)] if parsed.suffix else []
    while len(digits) > 1:
        last = digits.pop()
        if len(digits) == 1 and not _counts_past_nine(parsed, known):
            above += [f"{digits[0]}.{last[:end]}" for end in range(len(last) - 1, 0, -1)]
        above += [joint.join([*digits, "0"]), joint.join(digits)]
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
