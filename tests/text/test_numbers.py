import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebinder.text import numbers


@pytest.mark.parametrize(
    ("number", "known", "parent"),
    [
        ("6.33", ["6.0", "6.3"], "6.3"),
        ("6.33", ["6.0"], "6.0"),
        ("7.11", ["7.0", "7.1", "7.10"], "7.0"),
        ("T8.3.1", ["T8", "T8.3"], "T8.3"),
        ("k101a", ["k101"], "k101"),
        ("6.0", ["6.0"], None),
        ("VII", ["VI"], None),
    ],
)
def test_parent(number, known, parent):
    assert numbers.parent_of(number, known) == parent


@pytest.mark.parametrize(
    ("number", "prefix", "path"),
    [
        ("3.C.2", "", (3, 3, 2)),
        ("4.2(a)", "", (4, 2, 1)),
        ("A.2.1", "A.", (2, 1)),
        ("1A", "", (1, 1)),
        ("SR-4-2", "SR-", (4, 2)),
        ("II.B(iv)", "II.", (2, 4)),
        ("(1)(b)", "", (1, 2)),
    ],
)
def test_parts(number, prefix, path):
    parsed = numbers.parse(number)
    assert (parsed.prefix, parsed.path) == (prefix, path)
    assert numbers.bare(f"[{number}].") == number


@given(st.from_regex(numbers.WRITTEN, fullmatch=True))
def test_whatever_the_grammar_allows_has_a_place(number):
    parsed = numbers.parse(number)
    assert parsed.path
    assert re.findall(r"\d+", number)[: len(parsed.digits)] == list(parsed.digits)


def test_order_depends_on_the_system():
    cases, decimal = ["6.1", "6.11", "6.12", "6.2"], ["6.1", "6.2", "6.10", "6.11"]
    for book in (cases, decimal):
        system = numbers.uses_case_system(book)
        backwards = book[::-1]
        assert sorted(backwards, key=lambda n: numbers.sort_key(n, case_system=system)) == book


@pytest.mark.parametrize(
    ("before", "after", "follows"),
    [
        ((1, 2), (1, 3), True),
        ((1, 2, 5), (2,), True),
        ((1,), (1, 1), True),
        ((1, 2), (1, 4), False),
    ],
)
def test_successor(before, after, follows):
    assert numbers.is_successor(before, after) == follows


@pytest.mark.parametrize(("numeral", "value"), [("XIV", 14), ("ix", 9), ("IIX", None), ("", None)])
def test_roman_numerals(numeral, value):
    assert numbers.roman_value(numeral) == value


@pytest.mark.parametrize(
    ("first", "second", "earlier"),
    [("4.2", "4.3", True), ("7.10", "7.9", False), ("6.4", "6.33", False), ("A1.1", "B2.1", False)],
)
def test_a_number_is_earlier_only_if_it_is_so_in_every_reading(first, second, earlier):
    assert numbers.comes_before(first, second) == earlier
