"""How often a few words or a number put the right record first, beside Material's own search.

    python bench/shelf.py ARCHIVE && python bench/search_quality.py ARCHIVE [--no-peer]

All search one game at a time, over the same records. Material gets a page for each work with a
heading for each record, its default settings, and credit for its first result that is a record.
A right record in `search_queries*.tsv` may be a glob, where an id holds the book's wording.
"""

import argparse
import csv
import html
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

import rulebinder
from rulebinder.search import site
from rulebinder.search.model_files import find_model
from rulebinder.search.shard import make_shard
from rulebinder.search.vectors import WordVectors


def write_site(root: Path, games: Iterable[Sequence[rulebinder.Document]]) -> str:
    """The site's search without the site around it. Returns the address of its page."""
    model = find_model()
    index, titles = site.SiteIndex(root, model and WordVectors.of(model)), {}
    for documents in games:
        index.add_game(documents)
        titles[documents[0].work.game] = documents[0].work.game
    index.finish(titles)
    scripts = (*site.HEADER_SCRIPTS, *site.SCRIPTS)
    tags = "".join(f'<script defer src="{script}"></script>' for script in scripts)
    body = '<meta charset="utf-8"><form><input id="rb-query"></form><div id="rb-search"></div>'
    (root / "search.html").write_text(body + tags, "utf-8")
    return (root / "search.html").as_uri()


@contextmanager
def chromium_page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page()
        browser.close()


def site_results(page: Page, game: str, query: str) -> list[str]:
    """From a search page that is open."""
    page.select_option("select[name=game]", game)
    page.locator("#rb-query").evaluate(
        "(box, q) => {box.value = q; box.form.requestSubmit()}", query
    )
    page.wait_for_selector('#rb-search[aria-busy="false"]', state="attached")
    return page.eval_on_selector_all("[data-result]", "all => all.map(a => a.dataset.result)")


def write_material_site(documents: Sequence[rulebinder.Document], folder: Path) -> list[str]:
    """Returns the records' ids; the anchor of the nth is r<n>."""
    from mkdocs.commands.build import build
    from mkdocs.config import load_config

    shard = make_shard(documents)
    pages = {work: [f"# {work}"] for work in shard.works}
    for nth, entry in enumerate(shard.entries):
        heading = html.escape(f"{entry.number} {entry.title}".strip() or entry.kind)
        pages[entry.work] += [
            f'<h2 id="r{nth}">{heading}</h2>',
            f"<p>{html.escape(entry.text)}</p>",
        ]
    (folder / "docs").mkdir(parents=True)
    for work, blocks in {"index": ["# Home"], **pages}.items():
        (folder / "docs" / f"{work}.md").write_text("\n\n".join(blocks), "utf-8")
    (folder / "mkdocs.yml").write_text("site_name: Peer\ntheme: {name: material, font: false}\n")
    build(load_config(str(folder / "mkdocs.yml")))
    return [entry.id for entry in shard.entries]


def material_first(page: Page, address: str, ids: Sequence[str], query: str) -> str:
    page.goto(f"{address}?{urlencode({'q': query})}")
    page.wait_for_function(
        "/matching/.test(document.querySelector('.md-search-result__meta').textContent)"
    )
    page.wait_for_timeout(200)  # it draws the results after their count
    anchors = page.eval_on_selector_all(".md-search-result__link", "all => all.map(a => a.hash)")
    return next((ids[int(anchor[2:])] for anchor in anchors if anchor.startswith("#r")), "")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def main(archive: rulebinder.Archive, root: Path, with_peer: bool) -> None:
    queries = []
    for path in sorted(Path(__file__).parent.glob("search_queries*.tsv")):
        with path.open(encoding="utf-8") as file:
            queries += [(path.name, *row) for row in list(csv.reader(file, delimiter="\t"))[1:]]
    games = {game: list(archive.documents(game)) for game in sorted({row[1] for row in queries})}

    def measure(engine: str, first: Callable[[str, str], str | None]) -> None:
        marks: dict[str, list[bool]] = defaultdict(list)
        for name, game, query, wanted in queries:
            found = first(game, query) or "nothing"
            marks[name].append(any(fnmatchcase(found, pattern) for pattern in wanted.split()))
            if not marks[name][-1]:
                print(f"  {query!r} ({wanted}) gave {found}")
        for name, right in marks.items():
            print(f"{engine}, {name}: right record first for {sum(right)} of {len(right)}")

    measure("Terminal", lambda g, q: next((r.record for r in archive.search(q, game=g)), None))
    with chromium_page() as page:
        page.goto(write_site(root, games.values()))
        measure("Site", lambda g, q: next(iter(site_results(page, g, q)), None))
        if not with_peer:
            return
        ids = {game: write_material_site(games[game], root / game) for game in games}
        # Material's search needs a server.
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(root)))
        Thread(target=server.serve_forever, daemon=True).start()
        host = f"http://127.0.0.1:{server.server_port}"
        measure("Material", lambda g, q: material_first(page, f"{host}/{g}/site/", ids[g], q))
        server.shutdown()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--no-peer", action="store_true", help="leave Material out")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(rulebinder.Archive(arguments.archive), Path(scratch), not arguments.no_peer)
