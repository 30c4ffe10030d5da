"""Layout on rulebooks in house styles drawn at random, printed to PDF by Chromium.

    .venv/bin/python bench/layout_styles.py [--seeds 1000-1039] [--keep DIR] [--misses]

A paragraph or a chart's row counts only if it comes out whole, alone and exact.
"""

import argparse
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from layout_books import FOOT, HEAD, Book, Writer

from rulebinder.layout import lay_out
from rulebinder.model.block import Block
from rulebinder.model.page import Page
from rulebinder.read import read_file

Check = tuple[str, bool, str]  # measure, held, what was checked


def print_books(books: dict[Path, Book]) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for path, book in books.items():
            page.set_content(book.html)
            page.pdf(path=path, prefer_css_page_size=True, print_background=True)


def found(measure: str, wanted: list[str], have: Counter[str]) -> Iterator[Check]:
    for text in wanted:
        yield measure, have[text] > 0, text
        have[text] -= 1


def checks(book: Book, blocks: list[Block]) -> Iterator[Check]:
    texts = [block.text.text for block in blocks if block.kind != "furniture"]
    yield from found("paragraphs", book.paragraphs, Counter(texts))
    yield from found("sidebars, captions, notes", book.asides, Counter(texts))
    rows = Counter(" | ".join(cell.text for cell in row) for b in blocks for row in b.rows)
    yield from found("chart rows", [" | ".join(row) for row in book.rows], rows)
    prose, position = " ".join(texts), 0
    for before, text in pairwise(book.paragraphs):
        start = prose.find(before[:90], max(position - 1, 0))
        position = prose.find(text[:90], start + 1) if start >= 0 else prose.find(text[:90])
        yield "reading order", 0 <= start < position, text
    for line in (HEAD, FOOT):
        yield "running heads", line not in prose + " ".join(rows), line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", default="1000-1039", help="layout was tuned on seeds below 1000")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the PDFs between runs")
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    first, _, last = args.seeds.partition("-")
    hits, totals = Counter(), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        seeds = range(int(first), int(last or first) + 1)
        books = {folder / f"style-{seed}.pdf": Writer(seed).write() for seed in seeds}
        if missing := {path: book for path, book in books.items() if not path.exists()}:
            print_books(missing)
        for path, book in books.items():
            pages = [p for p in read_file(path, path.name, "").pages if isinstance(p, Page)]
            for measure, held, what in checks(book, lay_out(pages)):
                hits[measure] += held
                totals[measure] += 1
                if args.misses and not held:
                    print(f"{path.stem}: {measure}: {what[:90]}")
    for measure, total in totals.items():
        print(f"{measure:28}{hits[measure]:6}/{total:<6}{hits[measure] / total:7.1%}")


if __name__ == "__main__":
    main()
