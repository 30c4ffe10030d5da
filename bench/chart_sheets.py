"""Invented player aids in house styles drawn at random, each with its charts' right cells."""

from dataclasses import dataclass, field
from random import Random

RESULTS = ["AE", "AR", "EX", "NE", "DR", "DE", "D1", "D2", "A1", "1/2", "2/1", "-", "1R", "Eng"]
TERRAIN = ["Clear", "Light Woods", "Forest", "Marsh", "Town", "Rough", "Minor River", "Bridge"]
TERRAIN += ["Sunken Road", "Hilltop", "Orchard", "Redoubt"]
UNITS = ["Militia", "Line Infantry", "Guards", "Dragoons", "Hussars", "Field Gun", "Sappers"]
EFFECTS = ["No effect", "Defender doubled", "Shift 1 left", "Attacker halved", "Not allowed"]
EVENTS = ["Rain", "Fog", "Late orders", "Supply raid", "Panic", "Fresh horses", "Truce", "Spy"]
SENTENCES = [
    "Each unit next to a river loses one step unless it is on a road.",
    "The other player may move one leader up to three hexes.",
    "No unit may attack uphill this turn.",
    "Roll again, and add the result to the supply track.",
    "All artillery is limbered at once, and may not fire until the next turn.",
    "Remove one wagon.",
]
NAMES = ["Assault", "Rally", "Pursuit", "Forage", "Siege", "Weather", "Ambush", "Volley", "March"]
FONTS = ["serif", "sans-serif", "Liberation Sans", "Liberation Serif", "DejaVu Sans Condensed"]
LOOKS = {
    "grid": "td,th{border:0.5pt solid}",
    "rows": "td,th{border-bottom:0.5pt solid}",
    "walls": "td,th{border-left:0.5pt solid;border-right:0.5pt solid} th{border:0.5pt solid}",
    "stripes": "tbody tr:nth-child(even){background:#dfe8f0} th{background:#e8c9a0}",
    "book": "table{border-block:1pt solid} thead{border-bottom:0.5pt solid}",
    "open": "",
    "tiles": "td{background:#efe6c8;border:1.5pt solid white} th{background:#345;color:white}",
    "columns": "td:nth-child(even){background:#dde5d5} thead{border-bottom:1pt solid}",
}

Cell = str | tuple[str, int, int] | None  # words; words, rows and columns; or covered


@dataclass
class Sheet:
    html: str = ""
    charts: list[tuple[str, list[list[str]]]] = field(default_factory=list)  # title and cells
    typst: str = ""  # its source, if it is not in HTML


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.pick = self.random.choice

    def write(self) -> Sheet:
        pick, sheet = self.pick, Sheet()
        kinds = [self.odds, self.terrain, self.events, self.modifiers, self.ranges, self.seasons]
        panels = []
        for name in self.random.sample(NAMES, 5):
            heads, rows = pick(kinds)()
            title = f"{name} {pick(['Table', 'Chart', 'Results', 'Effects'])}"
            sheet.charts.append((title, [[_text(cell) for cell in row] for row in rows]))
            lead = pick(["", "", "<p>Roll one die.</p>"])
            note = pick(["", f"<p>* {pick(SENTENCES)}</p>", f"<p>{pick(SENTENCES)}</p>"])
            head = "".join(_row(row, "th") for row in rows[:heads])
            body = "".join(_row(row, "td") for row in rows[heads:])
            table = f"<table><thead>{head}<tbody>{body}</table>"
            panels.append(
                f"<div class=w{len(rows[0]) > 5}><h2>{title}</h2>{lead}{table}{note}</div>"
            )
        if pick([True, False]):
            prose = " ".join(self.random.sample(SENTENCES, 5))
            panels.insert(
                pick(range(5)), f"<div class=wFalse><h2>Reminders</h2><p>{prose}</p></div>"
            )
        sheet.html = f"<style>{self.style()}</style><h1>Player Aid</h1><main>{''.join(panels)}"
        return sheet

    def style(self) -> str:
        pick = self.pick
        frame = pick(["", "", "border:1pt solid;padding:5pt", "background:#fbf3d5;padding:5pt"])
        flow = pick(
            [
                "main{columns:2;column-gap:20pt} .wTrue{column-span:all} div{margin-bottom:12pt}",
                "main{display:grid;grid-template-columns:1fr 1fr;gap:12pt 20pt;align-items:start}"
                ".wTrue{grid-column:span 2}",
            ]
        )
        return f"""@page{{size:letter;margin:30pt}} body{{font:{pick([7.5, 8, 9])}pt {pick(FONTS)}}}
            {flow} div{{break-inside:avoid;{frame}}} p{{margin:3pt 0}}
            h2{{font-size:{pick([1.0, 1.2, 1.4])}em;margin:0 0 3pt;
                text-align:{pick(["left", "center"])}}}
            table{{border-collapse:collapse;font:inherit;width:{pick(["100%", "100%", "auto"])}}}
            td,th{{padding:{pick([0.5, 1.5, 3])}pt {pick([4, 6, 9])}pt;
                text-align:{pick(["left", "center"])};vertical-align:{pick(["top", "middle"])}}}
            th{{vertical-align:{pick(["bottom", "middle"])}}} td:first-child{{white-space:nowrap}}
            {LOOKS[pick(list(LOOKS))]}"""

    def odds(self) -> tuple[int, list[list[Cell]]]:
        odds = ["1:3", "1:2", "1:1", "3:2", "2:1", "3:1", "4:1", "5:1", "6:1"][
            : self.pick([4, 7, 9])
        ]
        faces = self.pick([range(1, 7), range(2, 13), range(8)])
        rows: list[list[Cell]] = [["Die", *odds]]
        rows += [[str(face), *(self.pick(RESULTS) for _ in odds)] for face in faces]
        if self.pick([True, False]):
            return 2, [["", ("Combat Odds", 1, len(odds)), *[None] * (len(odds) - 1)], *rows]
        return 1, rows

    def terrain(self) -> tuple[int, list[list[Cell]]]:
        rows: list[list[Cell]] = [["Terrain", "Foot", "Horse", "Effect on Combat"]]
        for name in self.random.sample(TERRAIN, self.pick([4, 6, 9])):
            costs = [self.pick(["1", "2", "3", "+1", "½", "All"]) for _ in range(2)]
            is_merged = len(rows) > 1 and self.random.random() < 0.12
            barred: list[Cell] = [("Closed to every unit in winter", 1, 3), None, None]
            rows.append([name, *(barred if is_merged else [*costs, self.pick(EFFECTS)])])
        return 1, rows

    def events(self) -> tuple[int, list[list[Cell]]]:
        rolls = self.pick([["1", "2-3", "4", "5-6"], ["2", "3-4", "5-7", "8", "9-10", "11-12"]])
        names = self.random.sample(EVENTS, len(rolls))
        rows: list[list[Cell]] = [["Roll", "Event", "Effect"]]
        return 1, rows + [[a, b, self.pick(SENTENCES)] for a, b in zip(rolls, names, strict=True)]

    def modifiers(self) -> tuple[int, list[list[Cell]]]:
        rows: list[list[Cell]] = [["Modifier", "Condition"]]
        for name in self.random.sample(TERRAIN, self.pick([3, 5])):
            who = self.pick(["Target is in", "Firer is next to", "Each hex of"])
            rows.append([self.pick(["+1", "+2", "-1", "-2"]), f"{who} {name.lower()}"])
        return 1, [row[::-1] for row in rows] if self.pick([True, False]) else rows

    def ranges(self) -> tuple[int, list[list[Cell]]]:
        rows: list[list[Cell]] = [
            ["", ("Attacking Fire", 1, 3), None, None, ("Defending Fire", 1, 3), None, None],
            ["Unit Type", *["Near", "Medium", "Far"] * 2],
        ]
        for name in self.random.sample(UNITS, self.pick([4, 6])):
            rows.append([name, *(str(self.pick(range(13))) for _ in range(6))])
        return 2, rows

    def seasons(self) -> tuple[int, list[list[Cell]]]:
        rows: list[list[Cell]] = [["Unit", "Season", "Move", "Supply"]]
        for name in self.random.sample(UNITS, 3):
            for nth, season in enumerate(["Summer", "Winter"]):
                label = None if nth else (name, 2, 1)
                rows.append([label, season, str(self.pick(range(2, 9))), self.pick(["Yes", "No"])])
        return 1, rows


def _text(cell: Cell) -> str:
    return cell[0] if isinstance(cell, tuple) else cell or ""


def _row(row: list[Cell], tag: str) -> str:
    cells = (cell if isinstance(cell, tuple) else (cell, 1, 1) for cell in row if cell is not None)
    return "<tr>" + "".join(f"<{tag} rowspan={r} colspan={c}>{text}" for text, r, c in cells)
