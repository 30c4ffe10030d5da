"""Every entry that waits for an editor is a finding, and is counted once."""

import pytest
from archives import run
from records import record, work
from reviewing import ERRATA, RULES, Bench

from rulebinder.check import check
from rulebinder.decisions.schema import Decisions
from rulebinder.model.erratum import Erratum, Signature
from rulebinder.model.tally import Tally, tally

SIGNED = Signature(by="", when="2026-01-05", why="")
HELD = {"target": "rules/1.1", "status": "held"}


def codes(*rows, has_rulebook=True):
    errata = [Erratum(record=f"sheet/e{nth}", **row) for nth, row in enumerate(rows)]
    sheet = work(id="sheet", kind="errata", amends=["rules"], errata=errata)
    rules = work(record("1.1", "Row."), id="rules", kind="rulebook")
    check(sheet, Decisions(), [sheet, rules] if has_rulebook else [sheet])
    return [finding.code for finding in sheet.findings]


@pytest.mark.parametrize(
    ("row", "wanted"),
    [
        (HELD, ["erratum-held"]),
        ({**HELD, "about": "chart"}, ["erratum-held"]),
        ({**HELD, "settled": SIGNED}, []),
        ({**HELD, "status": "attached"}, []),
        ({**HELD, "status": "applied", "cut_off": True}, ["erratum-cut-off"]),
        ({"number": "9.9"}, ["erratum-target-missing"]),
        ({}, ["erratum-target-missing"]),
        ({"number": "9.9", "settled": SIGNED}, []),
        ({"number": "12", "about": "card"}, []),
    ],
)
def test_what_waits_is_a_finding(row, wanted):
    assert codes(row) == wanted


def test_an_absent_rulebook_is_one_finding():
    assert codes({"number": "1.1"}, {"number": "1.2"}, {}, has_rulebook=False) == [
        "rulebook-absent"
    ]
    assert codes({"about": "counter"}, has_rulebook=False) == []


def test_an_entry_counts_once_by_the_row_that_most_needs_attention():
    entries = {
        "a": [{"status": "applied", "settled": SIGNED}, {"status": "held"}, {}],
        "b": [{"status": "attached"}, {}],
        "c": [{"status": "attached"}, {"status": "already_applied"}],
        "d": [{"about": "map", "settled": SIGNED}],
        "e": [{"status": "held", "settled": SIGNED}],
    }
    rows = [Erratum(record=name, **row) for name, own in entries.items() for row in own]
    assert tally(rows) == Tally(
        applied=1, held=2, components=1, unplaced=1, signed_off=2, waiting=2
    )


def test_every_build_prints_the_tally_and_check_fails_on_what_waits(tmp_path):
    sheet = ERRATA.partition("7.2")[0] + '7.3 Locks: Change "Opening" to "Shutting".\n\n8.4 Row.\n'
    bench = Bench(tmp_path, rules=RULES, errata=sheet)
    line = (
        "errata: 3 entries: 1 applied, 1 held, 0 attached, 0 components, 1 unplaced; 0 signed off."
    )
    for _ in ("fresh", "up to date"):
        assert line in run("-C", bench.root, "build", "--no-site").stderr
    checked = run("-C", bench.root, "check", "errata", "--strict")
    assert checked.returncode == 1
    assert "erratum-held" in checked.stdout
    assert "erratum-target-missing" in checked.stdout
