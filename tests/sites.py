"""An invented archive with one of everything, published straight from its documents."""

import io
import zipfile
from contextlib import contextmanager
from threading import Thread

from archives import contents
from PIL import Image
from records import record, work
from typer.testing import CliRunner

from rulebinder.cli import app
from rulebinder.export.data.writer import CorpusWriter
from rulebinder.model.document import Proofreading, Source
from rulebinder.model.erratum import Counter, Erratum
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.page import PageInfo
from rulebinder.model.place import Place
from rulebinder.model.record import Revision, Style
from rulebinder.model.settings import Settings
from rulebinder.publish.server import open_server
from rulebinder.publish.site import publish
from rulebinder.references import link

MARKUP = '<img src=x onerror="window.broken=1"> &amp; </script></div> {{ 1+1 }} 2*3 and 4*5 {opt}'
BOOKLET = "021\n\nA heron lifts from the reeds. See 045.\n\n045\n\nThe sluice is burnt. See 046."
CHECKSUM = "ab" * 32
BOX = (0.1, 0.2, 0.5, 0.3)


def on_page(box=BOX):
    return Place(file="weir.pdf", page=1, box=box)


def in_booklet(words):
    start = BOOKLET.index(words)
    return Place(file="tales.txt", start=start, end=start + len(words))


def amended(erratum, text):
    return {"amended": text, "history": [Revision(erratum=erratum, date="1991-05", text=text)]}


def rules():
    odds = [["Die", *(f"{n} to 1" for n in range(1, 13))], ["1", *["Retreat"] * 12]]
    document = work(
        record("weir", "A game of boats.", "The Weir"),
        record("1.0", title="Movement", kind="section"),
        record(
            "1.1",
            "A barge moves three hexes from hex K-7.",
            "Barges",
            "1.0",
            printed="A barge moves three hexs from hex K-7.",
            places=[on_page()],
            **amended("sheet/barges", "A barge moves two hexes from hex K-7."),
        ),
        record(
            "1.2",
            "A punt is a slow barge (see 1.1).\n\n3. Pole.\n7. Drift.",
            "Punts",
            "1.0",
            places=[on_page((0.1, 0.4, 0.5, 0.5))],
        ),
        record("sketch", under="1.2", kind="figure", image="figures/rules/sketch.webp"),
        record("1.3", MARKUP, MARKUP, "1.0"),
        record(
            "1.4",
            "Rafts sink. Rafts float.",
            under="1.0",
            styles=[Style(start=0, end=11, style="struck")],
        ),
        record("1.5", "", "Skiffs", "1.0", **amended("sheet/skiffs", "A skiff moves five hexes.")),
        record("2.0", title="Combat", kind="section"),
        record("2.1", "Roll one die:", "Odds", "2.0"),
        record("odds", title="Odds Table", under="2.1", rows=odds),
        record("head", "The Weir, page 1", kind="furniture"),
        id="rules",
        title="The Weir",
        game="weir",
        credits="Mill & Race Games",
        rights="Free to copy",
        date="1990-03",
        companions=["tales"],
        sources=[Source(file="weir.pdf", sha256=CHECKSUM)],
        pages=[PageInfo(file="weir.pdf", page=1, read_by="ocr", proofread=True)],
    )
    document.proofread = Proofreading(done=1, total=2, unit="page")
    document.fixes = [
        Fix(
            id="fix-hexs",
            record="rules/1.1",
            start=20,
            before="hexs",
            after="hexes",
            reason="No such word.",
            place=on_page((0.3, 0.2, 0.35, 0.22)),
        ),
        Fix(
            id="fix-slow",
            record="rules/1.2",
            start=12,
            before="slow",
            after="low",
            reason=MARKUP,
            status="proposed",
        ),
    ]
    document.doubts = [
        Doubt(record="rules/1.2", start=2, word="punt", rival="pint", place=on_page())
    ]
    return document


def tales():
    first, second = "A heron lifts from the reeds. See 045.", "The sluice is burnt. See 046."
    document = work(
        record("021", first, places=[in_booklet(first)]),
        record(
            "045", second, printed=second.replace("burnt", "brunt"), places=[in_booklet(second)]
        ),
        record("046", "The miller was the spy. Go back to 021, or see rule 1.1."),
        id="tales",
        title="Weir Tales",
        game="weir",
        sources=[Source(file="tales.txt", sha256="cd" * 32)],
    )
    document.fixes = [
        Fix(
            id="fix-brunt",
            record="tales/045",
            start=14,
            before="brunt",
            after="burnt",
            origin="declared",
            by="The transcriber",
            reason="A note says so.",
            place=in_booklet("burnt"),
        )
    ]
    return document


def entries(work_id, *rows):
    """A sheet's records and errata, from rows of a name, its words and the erratum's fields."""
    records = [record(name, words, kind="erratum") for name, words, _ in rows]
    errata = [Erratum(record=f"{work_id}/{name}", **fields) for name, _, fields in rows]
    return records, errata


def sheet():
    def on(target, status, **fields):
        return {"target": target, "status": status, "date": "1991-05", **fields}

    records, errata = entries(
        "sheet",
        ("barges", "Barges have lost a hex.", on("rules/1.1", "applied", labels=["correction"])),
        ("skiffs", "Skiffs are new.", on("rules/1.5", "applied", action="new_rule")),
        (
            "option",
            "Barges may be made slower.",
            on("rules/1.1", "held", reason="It is optional.", proposed="A barge moves two feet."),
        ),
        ("heron", "If the heron", on("tales/021", "held", cut_off=True)),
    )
    return work(
        *records, id="sheet", title="Weir Errata", game="weir", amends=["rules"], errata=errata
    )


def orphan():
    """A sheet whose rulebook is absent, with markup in all that names it."""
    rows = [
        (f"{part}-{word}", f"Entry {word}.", {"part": part, "number": number})
        for part in ("Basic", "Naval")
        for word, number in {"a": "6.10", "b": "6.2", "c": "1.4", "d": "3.1"}.items()
    ]
    unit = Counter(unit="9th Foot", change="Set up in 0412.")
    records, errata = entries(
        "orphan", *rows, ("foot", "9th Foot: Set up in 0412.", {"counter": unit})
    )
    named = dict.fromkeys(("title", "game_title", "credits", "rights"), MARKUP)
    return work(*records, id="orphan", game="fen", errata=errata, **named)


def documents():
    tied, alone = [rules(), tales(), sheet()], [orphan()]
    link(tied)
    link(alone)
    return {document.work.id: document for document in (*tied, *alone)}


def picture():
    data = io.BytesIO()
    Image.new("L", (612, 792), 230).save(data, "WEBP")
    return data.getvalue()


class Originals:
    def __init__(self, folder):
        self._page = folder / "page.webp"
        self._page.write_bytes(picture())

    def page_image(self, work, file, page):
        return self._page

    def decoded(self, work, file):
        return BOOKLET


def published(folder, works, overrides=None, **settings):
    """Writes `corpus/` and `site/` in a folder, and gives the site."""
    corpus, settings = folder / "corpus", Settings(**settings)
    with CorpusWriter(corpus, settings) as writer:
        for document in works:
            writer.add(document)
            for image in (corpus / r.image for r in document.records if r.image):
                image.parent.mkdir(parents=True, exist_ok=True)
                image.write_bytes(picture())
    (folder / "workshop").mkdir()
    publish(corpus, folder / "site", folder / "workshop", settings, Originals(folder), overrides)
    return folder / "site"


@contextmanager
def serving(folder, port=0):
    """The address of a folder on a loopback port of its own, until the block ends."""
    with open_server(folder, port) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def output(site, *arguments):
    result = CliRunner().invoke(app, ["-C", str(site.parent), *arguments], catch_exceptions=False)
    return result.stdout


def everything(site):
    files = contents(site)
    for archive in site.rglob("*.zip"):
        with zipfile.ZipFile(archive) as opened:
            files |= {name: opened.read(name) for name in opened.namelist()}
    return files


def holding(files, words):
    return [name for name, data in files.items() if words.encode() in data]
