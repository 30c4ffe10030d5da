"""Comparing editions, and suggesting ties."""

import json

import pytest
from archives import run, write
from support import document, documents

from rulebinder.amend.editions import as_text, compare
from rulebinder.amend.suggest import likely_ties

FIRST = """Ferry Rules

1.1 Ferries. A ferry carries two carts across the river each turn.

1.2 Tolls. Each cart pays one coin to the owner of the ferry.

1.3 Ice. Nothing crosses while the river is frozen over.

1.4 Winning. The richest player wins after the ninth turn.
"""
SECOND = """Ferry Rules

1.1 Ferries. A ferry carries three carts across the river each turn.

1.2 Floods. High water closes every landing for a day.

1.3 Tolls. Each cart pays one coin to the owner of the ferry.

1.4 Winning. The richest player wins after the ninth turn.
"""


def test_rules_are_paired_by_their_words_before_their_numbers():
    changes = compare(document(FIRST), document(SECOND)).changes
    assert [(c.status, c.old_number, c.new_number) for c in changes] == [
        ("changed", "1.1", "1.1"),
        ("added", None, "1.2"),
        ("renumbered", "1.2", "1.3"),
        ("removed", "1.3", None),
    ]


def test_wrapping_and_typography_are_no_change():
    plain = FIRST.replace("owner of the ferry", "ferry's owner")
    reset = plain.replace("'", "’").replace(" the river", "\nthe river")
    assert compare(document(plain), document(reset)).changes == []


def test_the_rules_in_force_are_compared():
    errata = 'Errata\n\n1.1 Change "two" to "three".\n'
    book, _ = documents((FIRST, {"id": "rules"}), (errata, {"id": "sheet", "amends": ["rules"]}))
    assert "[-two-] {+three+}" in as_text(compare(document(FIRST), book))


def test_the_command_compares_two_files(tmp_path):
    files = write(tmp_path, "a.txt", FIRST), write(tmp_path, "b.txt", SECOND)
    result = run("diff", *files, "--json")
    assert (result.returncode, len(json.loads(result.stdout)["changes"])) == (0, 4)


def test_the_command_names_a_file_that_is_missing(tmp_path):
    result = run("diff", tmp_path / "lost.txt", write(tmp_path, "b.txt", SECOND))
    assert result.returncode != 0
    assert "lost.txt" in result.stderr
    assert "Traceback" not in result.stderr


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
