"""Suggesting ties."""

import pytest
from support import document

from rulebinder.errata.ties import likely_ties

FIRST = """Ferry Rules

1.1 Ferries. A ferry carries two carts across the river each turn.

1.2 Tolls. Each cart pays one coin to the owner of the ferry.

1.3 Ice. Nothing crosses while the river is frozen over.

1.4 Winning. The richest player wins after the ninth turn.
"""
OTHER = """Siege Rules

1.1 Walls. A wall doubles whoever stands behind it.

1.2 Ladders. Climbing takes a whole phase.

1.3 Hunger. Remove a defender every month.

1.4 Relief. An army outside lifts the siege.
"""
SHEET = """Errata

1.1 Ferries: Change "two carts" to "three carts".

1.2 Tolls (clarification): The owner pays nothing for his own carts.
"""


def ties(text, *others, **fields):
    works = [document(other, id=f"w{nth}") for nth, other in enumerate(others)]
    return [(tie.work, tie.kind) for tie in likely_ties(document(text, **fields), works)]


def test_a_sheet_is_matched_by_its_words_and_not_by_its_numbers():
    assert ties(SHEET, OTHER, FIRST) == [("w1", "amends")]


def test_a_tie_that_is_declared_is_not_suggested():
    assert ties(SHEET, FIRST, amends=["w0"]) == []


@pytest.mark.parametrize(("prefix", "expected"), [("e", [("w0", "companion")]), ("", [])])
def test_a_booklet_that_answers_the_citations_is_a_companion(prefix, expected):
    """Plain paragraph numbers prove nothing, as every booklet has them."""
    numbers = [f"{prefix}{n:03}" for n in range(1, 8)]
    booklet = "Events\n\n" + "".join(f"{n} A stranger waits by the road.\n\n" for n in numbers)
    cites = " ".join(f"In rain, see paragraph {n}." for n in numbers)
    assert ties(f"{FIRST}\n1.5 Events. {cites}\n", booklet) == expected
