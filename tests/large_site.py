"""More invented games than `sites` has, for what a player does at the table."""

import sites
from records import record, work

from rulebinder.model.document import Restructuring
from rulebinder.model.erratum import Counter, Signature
from rulebinder.model.page import PageInfo
from rulebinder.references import link

RUNS = 5


def interrupted():
    """One rule in several runs, with a tall picture and a note after each but the last."""
    text = "\n\n".join(f"Run{nth} " + "of the river " * 20 for nth in range(RUNS))
    records = [record("1.1", text, "Locks")]
    for nth in range(RUNS - 1):
        inset = {"under": "1.1", "follows_line": nth + 1}
        box = (0, 0, 0.5 + nth % 2 / 2, 1)
        figure = {"image": f"figures/locks/{nth}.webp", "places": [sites.on_page(box)]}
        records += [
            record(f"sketch-{'x' * nth}", kind="figure", **inset, **figure),
            record(f"aside-{'x' * nth}", f"Note{nth} " + "on eels " * 60, kind="note", **inset),
        ]
    page = PageInfo(file="weir.pdf", page=1, read_by="ocr", width=612, height=792)
    return work(*records, id="locks", pages=[page])


def documents():
    """The invented archive, and a game with lettered paragraphs and an editor's decisions."""
    grid = [["Die", "Catch"], ["1", "Eel"]]
    rules = work(
        record("r341", "The ferry leaves at dusk.", kind="paragraph"),
        record("4.2", "Roll for the catch.", "Nets"),
        record("outer", under="4.2", rows=grid),
        record("inner", under="outer", rows=[["Die", "Catch"], ["2", "See rule 4.3"]]),
        record("4.3", "Eels wriggle.", "Eels"),
        id="marsh",
        title="Marsh",
        game="marsh",
        kind="rulebook",
        date="1984",
    )
    rules.restructurings = [
        Restructuring(record="marsh/4.2", action="set", by="Ann", when="2026-01-05", reason="Torn.")
    ]
    events = work(
        *(record(f"e{nth:03}", "Reeds.", kind="paragraph") for nth in range(1, 8)),
        record("e021", "A bittern booms.", kind="paragraph"),
        id="events",
        title="Marsh Events",
        game="marsh",
        kind="paragraph-booklet",
        companions=["marsh"],
    )
    signed = Signature(by="model-labelled", when="2026-01-05", why="It only explains.")
    decided = {"number": "4.3", "target": "marsh/4.3", "status": "attached", "settled": signed}
    pike = Counter(unit="Pike", change="It has two steps.")
    records, errata = sites.entries(
        "slip",
        *((f"n{nth}", "Nets tear.", {"number": f"9.{nth}"}) for nth in range(5)),
        ("eels", "Eels are slow.", decided),
        ("pike", "Pike: It has two steps.", {"counter": pike, "about": "counter"}),
        ("tide", "The last row is wrong.", {"number": "Tide Table", "about": "chart"}),
    )
    slip = work(
        *records, id="slip", title="Marsh Errata", game="marsh", amends=["marsh"], errata=errata
    )
    slip.work.kind = "errata"
    link([rules, events, slip])
    bare = work(record("1.1", "Row."), id="bare")
    return [*sites.documents().values(), rules, events, slip, bare, interrupted()]
