import pytest
from support import documents

RULES = """\
Salt Marsh Rules

1.0 INTRODUCTION

Salt Marsh is a game of river raids. One player is the Reeve and the other is the Raider.

2.0 MOVEMENT

2.1 Allowances

Each unit has three movement points. A unit may not save points for a later turn. Boats move first.

2.2 Marsh

Entering a marsh hex costs 2 points. A cart may never enter marsh, and a rider must stop there.

A guide lowers the cost by one. Only one guide may help each unit. Guides never fight.

2.3 Stacking

These limits hold at the end of movement:

a) Two units may share a clear hex.
b) One unit may stand in a marsh hex.
c) Leaders do not count.

2.4 Tides

The tide turns on every fourth turn (see 2.2). At high tide all fords are closed.

3.0 COMBAT

3.1 Attacks

A unit may attack one adjacent hex. The attacker rolls one die. The defender rolls one die.

3.2 Retreats

A beaten unit retreats two hexes. If it cannot, it is removed. The winner may advance.

3.3 Special Units

Archers: They shoot at a range of two hexes. They never advance.

Riders: They add one to the roll. They must advance.

3.4 Supplies

A unit may carry any of these:

• a ladder
• a torch
• a sack of salt

3.5 Results

Skirmish Table

| Die | 1-1 | 2-1 | 3-1 |
|---|---|---|---|
| 1 | AR | AR | NE |
| 2 | AR | NE | DR |
| 3 | NE | DR | DE |

4.0 VICTORY

4.1 Salt

The Raider wins with 12 sacks of salt. Otherwise the Reeve wins.

4.2 Sudden Death

The Reeve wins at once if the Raider's leader is taken.
"""


class Amended:
    """The invented rulebook after some sheets."""

    def __init__(self, *sheets, rules=RULES, decisions=None):
        works = [(rules.encode(), {"id": "rules"})]
        for nth, sheet in enumerate(sheets):
            text, fields = sheet if isinstance(sheet, tuple) else (sheet, {})
            works.append((text, {"id": f"sheet{nth or ''}", "amends": ["rules"], **fields}))
        self.book, *self.sheets = documents(*works, decisions=decisions)
        self.errata = [row for sheet in self.sheets for row in sheet.errata]
        self.findings = [finding.code for sheet in self.sheets for finding in sheet.findings]

    def rule(self, number):
        [record] = [record for record in self.book.records if record.number == number]
        return record

    @property
    def table(self):
        return next(record for record in self.book.records if record.table)

    @property
    def changed(self):
        return [record for record in self.book.records if record.history]


@pytest.fixture(scope="session")
def amended():
    return Amended
