"""Two invented games, and queries with the record that each must find first."""

from records import record, work

from rulebinder.model.erratum import Erratum
from rulebinder.model.fix import Fix
from rulebinder.references import link

MARKUP = '<img src=x onerror="window.broken=1"> & </script>'

FIRST = [
    ("21", "quest/021-new"),
    ("021", "quest/021-new"),
    ("paragraph 21", "quest/021-new"),
    ("48", "quest/e048"),
    ("4.2", "ford/4.2"),
    ("rule 4.2", "ford/4.2"),
    ("(7.10)", "ford/7.10"),
    ("7.1", "ford/7.1"),
    ("section 4", "ford/4.0"),
    ("6.3 retreat", "ford/naval--6.3"),
    ("6.3 supply", "ford/6.3"),
    ("II.B", "quest/II.B"),
    ("K7", "quest/030"),
    ("k-7", "quest/030"),
    ("31/214/6", "ford/7.10"),
    ("4-2 odds", "ford/odds"),
    ("chateau", "ford/7.1"),
    ("Fußvolk", "quest/II.B"),
    ("fussvolk", "quest/II.B"),
    ("stakcing", "ford/7.1"),
    ("reinforcments", "ford/7.10"),
    ("batteries", "ford/8.1"),
    ("halftrack", "ford/8.2"),
    ("half track", "ford/8.2"),
    ("machinegun", "ford/8.1"),
    ("flame thrower", "quest/030"),
    ("flame-throwers", "quest/030"),
    ("smoldring ruin", "quest/e048"),
    ("wgaon", "quest/e048"),
    ("hayloft", "quest/021-new"),
    ("LOR", "ford/4.2"),
    ("boats line of retreat swamp", "ford/naval--6.3"),
    ("how many units can stack?", "ford/7.1"),
    ("movement in turn", "ford/4.0"),
    ("arrival", "ford/7.10"),
    ("ROT", "ford/odds"),
    ("event 48", "quest/e048"),
    ("pontoon", "ford/6.3"),
    ("constructor", "ford/8.2"),
    ("onerror", "ford/9.1"),
]


def games():
    ford = work(
        record("4.0", "Units move in turn, as 4.2, 4.2 and 4.2 tell.", "Movement", kind="section"),
        record("4.2", "Each unit needs a Line of Retreat (LOR).", "Line of Retreat", "4.0"),
        record("6.3", "Supply ends at a ferry.", "Supply", amended="Supply ends at a pontoon."),
        record("naval--6.3", "Boats retreat; a swamp blocks their LOR."),
        record("7.1", "Three units may share a château.", "Stacking"),
        record("7.10", "Unit 31/214/6 arrives on turn 21.", "Reinforcements"),
        record("8.1", "A battery or machine gun fires 214 shots at 31 or 6."),
        record("8.2", "A half-track carries one constructor, and never has to roll on the ROT."),
        record("9.1", MARKUP, MARKUP),
        record("odds", title="River Odds Table", rows=[["Odds", "Loss"], ["4-2", "none"]]),
        record("fix", "Supply also ends at a weir.", kind="erratum"),
        record("head", "Stacking", kind="furniture"),
        id="ford",
        title=f"The Ford {MARKUP}",
        errata=[Erratum(record="ford/fix", number="6.3")],
    )
    quest = work(
        record("021", "You find a barn.", replaced_by="021-new"),
        record("021-new", "You find a haylfot in the barn.", number="021"),
        record("030", "A flamethrower waits in K-7."),
        record("e048", "A wagon lies by the smouldering ruins."),
        record("II", title="Troops", number="II"),
        record("II.B", "Das Fußvolk marschiert.", number="B", under="II"),
        id="quest",
        title="The Quest",
    )
    quest.fixes = [
        Fix(record="quest/e048", start=2, before="wgaon", after="wagon", reason="Declared"),
        Fix(
            record="quest/021-new",
            start=11,
            before="haylfot",
            after="hayloft",
            reason="",
            status="proposed",
        ),
    ]
    link([ford, quest])
    return [ford, quest]
