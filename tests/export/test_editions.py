"""Comparing editions."""

import json

from archives import run, write
from support import document, documents

from rulebinder.export.editions import as_text, compare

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
