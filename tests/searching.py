"""Two invented games, and queries with the record that each must find first."""

from urllib.parse import urlencode

from records import record, work

from rulebinder.archive.cache import Cache
from rulebinder.model.erratum import Erratum
from rulebinder.model.fix import Fix
from rulebinder.references import link
from rulebinder.search import site
from rulebinder.search.results import Search, SearchableGame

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
    ("1.9.144", "camp/1.09.144"),
    ("1.09.144", "camp/1.09.144"),
    ("2.1", "camp/2.1"),  # and not 2.01
    ("forage", "camp/2.1"),
    ("optional forage", "camp/5.1"),
    ("foraging alone", "camp/6.1"),
    ("weather table", "camp/weather"),
    ('"tents are struck"', "camp/6.1"),
    ("the tents are struck at dawn", "camp/6.1"),
    ("may my guys flee just once", "camp/2.01"),
    ("work", "camp/1.09.144"),  # a stop word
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
    camp = work(
        record("1.09.144", "Smiths work by night."),
        record("2.01", "Infantry may withdraw once.", "Withdrawal"),
        record("2.1", "Gather oats in a meadow, and mark it bare until spring.", "Forage"),
        record("2.2", "Dawn: struck tents fold. Struck tents weigh nothing.", "Tents Struck"),
        record("2.3", "(See the back page.)", "Weather Table"),
        record("2.4", "Roll as 2.3 says, and see 2.3."),
        record("5.0", "Use any of these.", "Optional Rules"),
        record("5.1", "Forage twice.", "Forage", "5.0"),
        record("6.0", "The foe follows a list.", "Solitaire Play"),
        record("6.1", "The tents are struck at dawn, and the foe forages.", "Forage", "6.0"),
        record("weather", title="[2.3] Weather Table", rows=[["Die", "Sky"], ["1-5", "Fair"]]),
        id="camp",
    )
    link([ford, quest, camp])
    return [ford, quest, camp]


def search(documents, query, store=None, **options):
    """As the API searches, with each work as a game."""
    games = [SearchableGame(d.work.id, "", lambda d=d: [d]) for d in documents]
    return Search(store or Cache(None), **options).results(query, games)


def write_site(root, documents, vectors=None):
    """The search page and one work's page, without the site around them. Returns its address."""
    index = site.SiteIndex(root, vectors)
    for document in documents:
        index.add_game([document])
    index.finish({d.work.game: d.work.title for d in documents})

    def write(path, up, more, scripts):
        tags = "".join(f'<script defer src="{up}{script}"></script>' for script in scripts)
        form = f'<form action="{up}search.html"><input id="rb-query" type="search" name="q">'
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(f'<!doctype html><meta charset="utf-8">{form}{more}</form>{tags}')

    write("search.html", "", '<div id="rb-search"></div>', site.HEADER_SCRIPTS + site.SCRIPTS)
    game = '<input type="hidden" name="game" value="ford">'
    write("works/ford/index.html", "../../", game, site.HEADER_SCRIPTS)
    return root.as_uri()


def results(page, site, **parameters):
    page.goto(f"{site}/search.html?{urlencode(parameters)}")
    return settled(page)


def firsts(page, queries):
    """The first result of each and its excerpt, on a search page that is open."""
    script = """async (queries) => {
        const found = [];
        for (const query of queries) {
            for await (const { hits, isDone } of RulebinderSearch.find(query, {})) {
                const link = isDone && hits[0] && RulebinderSearch.hitLink(hits[0], {});
                const excerpt = link && link.querySelector(".rb-hit-excerpt").textContent;
                if (isDone) found.push([query, hits[0]?.entry.id, excerpt]);
            }
        }
        return found;
    }"""
    return [tuple(each) for each in page.evaluate(script, [query for query, _ in queries])]


def settled(page):
    page.wait_for_selector('#rb-search[aria-busy="false"]')
    return page.eval_on_selector_all("a[data-result]", "all => all.map(a => a.dataset.result)")
