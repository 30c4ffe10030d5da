"""Charts of invented games, each with the shape of one that real player aids have.

In a row, `|` parts cells, `<` extends the cell on the left, and `^` extends the cell above.
"""

from typing import NamedTuple


class Chart(NamedTuple):
    title: str
    header_rows: int
    rows: str
    note: str = ""

    @property
    def cells(self) -> list[list[str]]:
        return [row.strip().split("|") for row in self.rows.split(";")]


NARROW = [
    Chart("Weather", 1, "Die|Sky|Ground;1-2|Clear|Dry;3|Cloud|Dry;4-5|Rain|Mud;6|Storm|Mud"),
    Chart("Initiative", 1, "Roll|First player;2-5|Rebel;6-8|As last turn;9-11|Crown;12|Neither"),
    Chart("Rally Table", 1, "Quality|Needs;Green|5+;Regular|4+;Veteran|3+;Guard|2+", "Roll once."),
    Chart("Stacking Limits", 1, "Hex|Steps|Guns;Open|8|2;Woods|6|1;Village|10|2;Swamp|3|0"),
    Chart(
        "Leader Loss",
        1,
        "2d6|Result;2|Killed;3|Captured*;4-5|Wounded;6-12|No effect",
        "* Only in melee. Otherwise he is wounded.",
    ),
    Chart("Command Range", 1, "Rank|Day|Night;Marshal|8|4;General|5|3;Colonel|3|1;Major|2|1"),
    Chart("Victory Levels", 1, "Points|Level;0-9|Defeat;10-19|Draw;20-29|Marginal;30+|Decisive"),
    Chart("Bridge Demolition", 1, "Die|Wood|Stone;1|Fails|Fails;2-3|Down|Fails;4-6|Down|Down"),
    Chart(
        "Fire Modifiers",
        0,
        "+2|Target in column;+1|Flank fire;-1|Target in cover;-1|Firer shaken;-2|Night or fog",
        "All modifiers are cumulative.",
    ),
    Chart("Repair Costs", 1, "Item|Cost;Mast|3;Rudder|4;Hull box|1;Gun deck|2;Pumps|2;Anchor|1"),
    Chart("Attrition", 1, "Die|1-3|4-6|7+;1|0|0|1;2|0|1|1;3|0|1|2;4|1|2|2;5|1|2|3;6|2|3|4"),
    Chart("Air Support", 1, "Turn|Blue|Red;1|3|0;2|3|1;3|2|1;4|2|2;5|1|3"),
    Chart(
        "Morale Check",
        2,
        "Die|Troops|<|<;^|Levy|Line|Elite;1|R|R|S;2|R|S|S;3|S|S|–;4|S|–|–;5-6|–|–|–",
        "R = Rout, S = Shaken",
    ),
    Chart("Sighting", 1, "Light|Ship|Boat;Day|12|6;Dusk|6|3;Moon|4|2;Dark|2|1"),
    Chart(
        "Pursuit",
        1,
        "Cavalry edge|Extra losses;None|0;Up to 2 to 1|1 step;Up to 4 to 1|2 steps;More|3 steps",
    ),
    Chart(
        "Melee Shifts",
        1,
        "Condition|Shift;Attacker is uphill|1R;Charge by lancers|2R;Defender in square|2L;"
        "Across a stream|1L",
    ),
]
WIDE = [
    Chart(
        "Combat Results Table",
        2,
        "Die|Odds (attacker to defender)|<|<|<|<|<|<;^|1-3|1-2|1-1|2-1|3-1|4-1|5-1+;"
        "0 or less|AE|AE|A2|A1|EX|EX|DR;1|AE|A2|A1|EX|EX|DR|D1;2|A2|A1|EX|–|DR|D1|D1;"
        "3|A1|A1|–|DR|D1|D1|D2;4|A1|–|DR|D1|D1|D2|DE;5|–|DR|D1|D1*|D2|DE|DE;"
        "6+|DR|D1|D2|D2|DE|DE|DE",
        "* The attacker may advance two hexes.",
    ),
    Chart(
        "Terrain Effects Chart",
        2,
        "Terrain|Movement cost|<|<|Combat effect;^|Foot|Horse|Wheel|^;Clear|1|1|2|None;"
        "Forest|2|3|P|Defender adds 1, and cavalry may not charge into it;"
        "Hill|2|2|4|Shift one column left;Lake|Prohibited|<|<|No attack;"
        "Road|½|½|½|As other terrain;"
        "Stream|+1|+1|+2|Attacker is halved if every unit attacks across it",
        "P = prohibited except on a road",
    ),
    Chart(
        "Random Events",
        1,
        "2d6|Event|Effect;2|Mutiny|The weakest stack loses one step, and may not move this turn.;"
        "3-4|Fever|Each stack in a swamp rolls for attrition.;5-9|Quiet|Nothing happens.;"
        "10-11|Convoy|Add two supply points to any port that is not blockaded.;"
        "12|Envoy|Draw one more card.",
    ),
    Chart(
        "Gunnery",
        2,
        "Gun|Shot|Range in hexes|<|<|<;^|^|1|2-3|4-6|7+;Light|Ball|4|3|1|–;^|Case|6|2|–|–;"
        "Medium|Ball|5|4|2|1;^|Case|8|3|–|–;Heavy|Ball|6|5|4|2;^|Case|10|5|1|–",
    ),
    Chart(
        "Unit Data",
        1,
        "Type|Attack|Defence|Move|Cost|Notes;Foot|<|<|<|<|<;"
        "Spearmen|2|3|4|5|;Archers|3|1|4|6|Range 2;"
        "Mounted|<|<|<|<|<;Knights|6|4|6|12|May charge;Scouts|1|1|9|4|",
    ),
    Chart(
        "Bombardment",
        1,
        "Roll|1-2|3-5|6-9|10-14|15+;1|–|–|–|P|P;2|–|–|P|P|1;3|–|P|P|1|1P;4|P|P|1|1P|2;"
        "5|P|1|1P|2|2P;6|1|1P|2|2P|3",
        "P = pinned. A number is the steps lost.",
    ),
    Chart(
        "Reinforcements",
        1,
        "Turn|Side|Units|Entry;2|North|1st Brigade, 2 batteries|Hex 0112;3|South|Reserve cavalry|"
        "Any road;5|North|Siege train|Hex 0101;7|South|3rd and 4th Divisions|East edge",
    ),
]
PROSE = [
    "Units that begin their move next to an enemy must pay one extra point to leave. A leader "
    "who is alone in a hex is moved to the nearest friendly stack.",
    "Check supply at the start of each turn. A stack that cannot trace a path of five hexes to "
    "a depot attacks at half strength, and may not use roads.",
]
STEPS = ["Weather phase", "Command phase", "Movement phase", "Fire and melee", "Rally phase"]
