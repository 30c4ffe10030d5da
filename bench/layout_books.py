"""Seeded rulebooks in many house styles, as HTML to be printed, each with what it truly holds."""

import random
from dataclasses import dataclass, field

WHO = [
    "A unit", "Each leader", "The Phasing Player", "A disrupted stack", "Any Allied convoy",
    "The defender", "An engineer company", "No reinforcement", "Every German battery",
]  # fmt: skip
DOES = [
    "may enter the Zone of Control", "must halt beside the river", "loses one Strength Point",
    "cannot trace a Supply Line", "adds 2 to the die roll", "retreats 1-3 hexes",
    "is returned to the Force Pool", "pays an additional Movement Point", "ignores the terrain",
]  # fmt: skip
WHEN = [
    "during the Combat Phase", "unless it is entrenched", "if the weather is Mud or Snow",
    "before any other action is resolved", "on a roll of 5 or 6", "as described in {rule} above",
    "(see {rule})", "at the end of Game Turn 4", "while it occupies a half-flooded village",
]  # fmt: skip
NAMES = [
    "Movement", "Supply", "Night Combat", "Weather", "Stacking Limits", "Zones of Control",
    "Bridges and Ferries", "Retreat After Combat", "Air Support", "Victory", "Replacements",
]  # fmt: skip
TERRAIN = ["Clear", "Light Woods", "Marsh", "Town", "Major River", "Hill", "Road", "Sunken Lane"]
RESULTS = ["AE", "DR", "EX", "1/2", "+1", "-2", "NE", "D2", "3", "A1/D1"]
FONTS = ["Liberation Serif", "Liberation Sans", "DejaVu Serif", "Nimbus Roman", "URW Bookman"]
PICTURE = (
    "<svg viewBox='0 0 60 40' style='display:block;width:100%'><rect width='60' height='40' "
    "fill='#cdb'/><circle cx='20' cy='20' r='15' fill='#a53'/><path d='M5 35L30 4 55 35Z' "
    "fill='#357'/><circle cx='45' cy='14' r='11' fill='#772'/></svg>"
)
HEAD, FOOT = "Harbour Lights: Rules of Play", "© 1987 Example Games"

PAGES = ["letter", "A4", "A4", "letter landscape", "A5"]
PARAGRAPHS = {
    "spaced": "p{margin:0 0 .6em}",
    "tight": "p{margin:0 0 .3em}",
    "indented": "p{margin:0;text-indent:1.3em}",
    "hanging": "p{margin:0 0 .4em 3.2em}p>.n{display:inline-block;width:3.2em;margin-left:-3.2em}",
    "solid": "p{margin:0}p.more{text-indent:1em}",
}
HEADINGS = {
    "plain": "h1{font-size:1.4em}h2{font-size:1.1em}",
    "spanning": "h1{font-size:1.7em;column-span:all;text-align:center}h2{font-size:1em}",
    "banner": "h1{font-size:1.3em;background:#223;color:#fff;padding:.2em}h2{font-size:1.1em}",
    "ruled": "h1{font-size:1.3em;column-span:all;border-bottom:1px solid}h2{font-size:1em}",
    "run-on": "h1{font-size:1em;margin-bottom:0}h2{font-size:1em;margin-bottom:0}",
}
CHARTS = {
    "grid": "td,th{border:1px solid}",
    "rows": "td,th{border-bottom:1px solid}",
    "three rules": "table{border-top:1px solid;border-bottom:1px solid}th{border-bottom:1px solid}",
    "striped": "tbody tr:nth-child(odd){background:#ddd}th{background:#333;color:#fff}",
    "framed": "table{border:1px solid}th{background:#ccc}",
    "open": "",
}
SIDEBARS = {
    "shaded": "aside{background:#e4e0d0;padding:.5em}",
    "boxed": "aside{border:1px solid;padding:.5em}",
    "rounded": "aside{border:1px solid;border-radius:1em;padding:.7em;font-style:italic}",
    "inset": "aside{background:#dde;padding:.5em;float:right;width:42%;margin-left:1em}",
    "margin": "main{margin-right:13em}aside{float:right;clear:right;width:11em;"
    "margin:0 -12.5em 1em 0;font-size:.85em;font-style:italic;text-align:left}",
}


@dataclass
class Book:
    style: dict[str, object]
    html: str = ""
    paragraphs: list[str] = field(default_factory=list)  # and headings, in reading order
    asides: list[str] = field(default_factory=list)  # sidebars, captions and charts' notes
    rows: list[list[str]] = field(default_factory=list)


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.pick = pick = self.random.choice
        page = pick(PAGES)
        columns = pick({"A5": [1, 1, 2], "letter landscape": [2, 3, 3]}.get(page, [1, 2, 2, 3]))
        self.style = {
            "page": page,
            "columns": columns,
            "paragraphs": pick(list(PARAGRAPHS)),
            "headings": pick(list(HEADINGS)),
            "charts": pick(list(CHARTS)),
            "sidebars": pick(list(SIDEBARS)[: 5 if columns == 1 else 3]),
            "align": pick(["left", "justify"]),
            "cells": pick(["top", "top", "middle"]),
            "numbers": pick(["bold", "bold", "normal"]),
        }
        self.book, self.body = Book(self.style), []

    def sentences(self, least: int, most: int) -> str:
        pick, between = self.pick, self.random.randint
        text = " ".join(
            f"{pick(WHO)} {pick(DOES)} {pick(WHEN)}." for _ in range(between(least, most))
        )
        return text.format(rule=f"{between(1, 4)}.{between(1, 3)}")

    def add(self, tag: str, text: str, number: str = "") -> None:
        self.book.paragraphs.append(f"{number} {text}".strip())
        label = f"<span class=n>{number}&nbsp;</span>" if number else ""
        self.body.append(f"<{tag}>{label}{text}</{tag.split()[0]}>")

    def aside(self, text: str) -> str:
        self.book.asides.append(text)
        return text

    def bullets(self) -> None:
        self.add("p class=more", f"{self.pick(WHO)} is affected as follows:")
        self.body.append("<ul>")
        for _ in range(self.random.randint(2, 4)):
            self.add("li", self.sentences(1, 2), "•")
        self.body.append("</ul>")

    def sidebar(self) -> None:
        self.body.append(f"<aside>{self.aside('Design Note: ' + self.sentences(2, 3))}</aside>")

    def figure(self) -> None:
        place = self.pick(["float:right;margin-left:1em", "float:left;margin-right:1em", ""])
        caption = self.aside(f"{self.pick(NAMES)} near the {self.pick(TERRAIN)}")
        self.body.append(
            f"<figure style='{place}'>{PICTURE}<figcaption>{caption}</figcaption></figure>"
        )
        self.add("p class=more", self.sentences(5, 7))

    def counter(self) -> None:
        """A playing piece drawn with a square and type, which the text flows round."""
        values = self.aside(f"{self.pick(['XX', 'III', 'HQ'])} {self.pick(['4-6', '2-3-8'])}")
        self.body.append(f"<div class=counter>{values.replace(' ', '<br>')}</div>")
        self.add("p class=more", self.sentences(4, 6))

    def chart(self) -> None:
        pick, count = self.pick, self.random.randint(3, 7)
        kind = pick(["odds", "terrain", "events"])
        wide = kind != "events" and self.style["columns"] > 1 and pick([True, False])
        if kind == "odds":
            odds = ["1-2", "1-1", "2-1", "3-1", "4-1", "5-1", "6-1", "7-1"][: 8 if wide else 3]
            rows = [["Die", *odds]]
            rows += [[str(face), *(pick(RESULTS) for _ in odds)] for face in range(1, count + 1)]
        elif kind == "terrain":
            rows = [["Terrain", "Cost*", "Effect on Combat"]]
            for name in self.random.sample(TERRAIN, count):
                effect = pick(["None", "Defender doubled", self.sentences(1, 1)])
                rows.append([name, pick(["1", "2", "+1", "All"]), effect])
        else:
            rolls = ["2", "3-4", "5", "6-8", "9", "10", "11-12"][:count]
            rows = [["Roll", "Event"], *([roll, self.sentences(1, 2)] for roll in rolls)]
        self.book.rows += rows
        header, *rest = (
            "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in row)
            for row, tag in zip(rows, ["th", *["td"] * count], strict=True)
        )
        note = f"* {self.sentences(1, 1)}"
        note = f"<small>{self.aside(note)}</small>" if kind == "terrain" else ""
        self.body.append(
            f"<div class='chart {kind} {'wide' * wide}'>"
            f"<table><thead>{header}<tbody>{''.join(rest)}</table>{note}</div>"
        )

    def write(self) -> Book:
        pick, between = self.pick, self.random.randint
        extras = [self.bullets, self.sidebar, self.figure, self.counter, self.chart, self.chart]
        for section in range(1, 7):
            self.add("h1", f"{section}.0 {pick(NAMES).upper()}")
            self.add("p", self.sentences(2, 5))
            for part in range(1, between(3, 4)):
                self.add("h2", f"{section}.{part} {pick(NAMES)}")
                for case in range(1, between(3, 5)):
                    self.add("p", self.sentences(1, 6), f"{section}.{part}{case}")
                    if self.random.random() < 0.25:
                        self.add("p class=more", self.sentences(2, 4))
                    if self.random.random() < 0.4:
                        pick(extras)()
        head = f"<!doctype html><meta charset=utf-8><style>{self.css()}</style>"
        self.book.html = f"{head}<main>{''.join(self.body)}</main>"
        return self.book

    def css(self) -> str:
        pick, style = self.pick, self.style
        font = f"{pick([8.5, 9, 10, 11][: 5 - style['columns']])}pt/{pick([1.12, 1.2, 1.35])}"
        font += f" '{pick(FONTS)}'"
        folio = pick(["counter(page)", "'Page ' counter(page)", "'- ' counter(page) ' -'"])
        head, foot = pick(["left", "center"]), pick(["left", "center"])
        return f"""
            @page{{size:{style["page"]};margin:{pick([16, 20, 25])}mm 14mm;font-size:9pt;
              @top-{head}{{content:'{HEAD}'}} @bottom-{foot}{{content:'{FOOT}'}}
              @{pick(["top", "bottom"])}-right{{content:{folio}}}}}
            body{{margin:0;font:{font};text-align:{style["align"]};orphans:1;widows:1}}
            main{{columns:{style["columns"] if style["columns"] > 1 else "auto"};
              column-gap:{pick([1, 1.4, 2.2])}em;column-rule:{pick([0, 0, 1])}px solid}}
            h1,h2{{margin:.8em 0 .3em;text-align:left;break-after:avoid;clear:left}}
            p>.n{{font-weight:{style["numbers"]}}}
            ul{{margin:.2em 0 .4em;padding-left:1.2em;list-style:none}}
            li>.n{{display:inline-block;width:1em;margin-left:-1em}}
            aside,figure,.chart{{margin:.7em 0;break-inside:avoid}} .chart{{clear:both}}
            .counter{{float:left;clear:left;width:3.2em;height:3.2em;margin:.2em .6em .2em 0;
              break-inside:avoid;
              font:bold 1em/1.5 sans-serif;text-align:center;background:#cb8;border:1px solid}}
            figure{{width:38%;max-width:12em}}
            figcaption{{font-size:.85em;font-style:italic;text-align:left}}
            table{{border-collapse:collapse;width:{pick(["100%", "auto"])};font-size:.95em}}
            td,th{{padding:{pick([0.05, 0.2])}em .5em;text-align:left;
              vertical-align:{style["cells"]}}}
            .wide{{column-span:all}} .wide table{{width:100%}}
            td:first-child{{white-space:nowrap}} .odds td,.odds th{{text-align:center}}
            {PARAGRAPHS[style["paragraphs"]]} {HEADINGS[style["headings"]]}
            {CHARTS[style["charts"]]} {SIDEBARS[style["sidebars"]]}
        """
