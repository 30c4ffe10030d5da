"""How often the right record comes first, in Chromium, beside Material's own search.

    python bench/shelf.py ARCHIVE && python bench/search_quality.py ARCHIVE

Both search one game at a time, over the same records. Material gets a page for each work with a
heading for each record, its default settings, and credit for its first result that is a record.
A right record in `search_queries*.tsv` may be a glob, where an id holds the book's wording.
"""

import argparse
import csv
import html
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

import rulebinder
from rulebinder.publish import search
from rulebinder.publish.search.shard import make_shard


def write_search_page(root: Path) -> str:
    """The site's search without the site around it."""
    scripts = (*search.HEADER_SCRIPTS, *search.SCRIPTS)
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


def our_first(page: Page, address: str, game: str, query: str) -> str:
    page.goto(f"{address}?{urlencode({'q': query, 'game': game})}")
    page.wait_for_selector('#rb-search[aria-busy="false"]', state="attached")
    return page.evaluate("document.querySelector('[data-result]')?.dataset.result ?? ''")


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


def main(archive: rulebinder.Archive, root: Path) -> None:
    queries = []
    for path in sorted(Path(__file__).parent.glob("search_queries*.tsv")):
        with path.open(encoding="utf-8") as file:
            queries += [(path.name, *row) for row in list(csv.reader(file, delimiter="\t"))[1:]]
    ids = {}
    for game in dict.fromkeys(game for _, game, _, _ in queries):
        documents = list(archive.documents(game))
        search.write_game_index(documents, root)
        ids[game] = write_material_site(documents, root / game)
    search.write_catalogue({game: game for game in ids}, root)
    ours = write_search_page(root)
    # Material's search needs a server.
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(root)))
    Thread(target=server.serve_forever, daemon=True).start()
    marks: dict[str, list[bool]] = defaultdict(list)
    with chromium_page() as page:
        for name, game, query, wanted in queries:
            theirs = f"http://127.0.0.1:{server.server_port}/{game}/site/"
            firsts = (
                our_first(page, ours, game, query),
                material_first(page, theirs, ids[game], query),
            )
            for engine, first in zip(("Rulebinder", "Material"), firsts, strict=True):
                is_right = any(fnmatchcase(first, pattern) for pattern in wanted.split())
                marks[f"{name}, {engine}"].append(is_right)
                if not is_right:
                    print(f"{engine:11}{query!r} gave {first or 'nothing'}")
    server.shutdown()
    for trial, right in marks.items():
        print(f"{trial}: right record first for {sum(right)} of {len(right)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        main(rulebinder.Archive(parser.parse_args().archive), Path(scratch))
