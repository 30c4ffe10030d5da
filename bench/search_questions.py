"""Where the right rule stands for questions in a player's words, in the terminal and on the site.

    python bench/search_questions.py ARCHIVE [--set held-out] [--only terminal|site] [--misses]

ARCHIVE is built from the shared shelf if it is not there. The questions are model-written, from
the books' numbered headings. A result is right if it is a listed rule or stands inside one.
Never tune on the held-out set, and so never list its misses.
"""

import argparse
import csv
import json
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from search_quality import chromium_page, site_results, write_site
from shelf import SHARED

import rulebinder

SHELF = {
    Path(book["path"]).name: book
    for book in json.loads((SHARED / "shelf/index.json").read_text("utf-8"))
}
# These number by adding digits, so that 24.21 is inside 24.2.
BY_DIGITS = ("advanced-civilization", "d-day-at-omaha-beach")


def is_right(records: dict[str, rulebinder.Record], name: str | None, wanted: str) -> bool:
    if name is None:
        return False
    number = records[name].number or ""
    for rule in wanted.split():
        deeper = r"[0-9]*" if name.startswith(BY_DIGITS) and "." in rule else ""
        if re.fullmatch(rf"{re.escape(rule.removesuffix('.0'))}{deeper}(\..*)?", number):
            return True
    return is_right(records, records[name].parent, wanted)


def measure(
    label: str,
    archive: rulebinder.Archive,
    questions: Sequence[Sequence[str]],
    ask: Callable[[str, str], list[str]],
    misses: bool,
) -> list[int]:
    records = {r.id: r for document in archive.documents() for r in document.records}
    places = []
    for book, question, wanted in questions:
        found = ask(SHELF[book]["game"], question)
        right = (nth for nth, name in enumerate(found, 1) if is_right(records, name, wanted))
        places.append(next(right, 99))
        if misses and places[-1] > 3:
            print(f"  {places[-1]:2} {question!r} ({wanted}): {' '.join(found[:3])}")
    counts = {top: sum(place <= top for place in places) for top in (1, 3, 10)}
    shares = (f"top {top}: {n} ({n / len(places):.0%})" for top, n in counts.items())
    print(f"{label}, of {len(places)}. {', '.join(shares)}")
    return places


def in_the_terminal(archive: rulebinder.Archive, questions: Sequence, misses: bool) -> None:
    scores = []

    def ask(game: str, question: str) -> list[str]:
        results = archive.search(question, game=game)
        scores.append(results[0].score if results else 0)
        return [result.record for result in results]

    places = measure("Terminal", archive, questions, ask, misses)
    for name, is_sure in (("0.5 or more", True), ("under 0.5", False)):
        own = [p for p, score in zip(places, scores, strict=True) if (score >= 0.5) == is_sure]
        print(f"  First score {name}: {len(own)}, of which {own.count(1)} are right")


def on_the_site(archive: rulebinder.Archive, questions: Sequence, misses: bool) -> None:
    games = sorted({SHELF[book]["game"] for book, _, _ in questions})
    with tempfile.TemporaryDirectory() as scratch, chromium_page() as page:
        page.goto(write_site(Path(scratch), (list(archive.documents(game)) for game in games)))
        measure("Site", archive, questions, lambda *asked: site_results(page, *asked), misses)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--set", choices=["tuning", "held-out"], default="tuning")
    parser.add_argument("--only", choices=["terminal", "site"])
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    shelf = rulebinder.Archive(arguments.archive)
    if not arguments.archive.exists():
        for listed in SHELF.values():
            shelf.add(SHARED / "shelf" / listed["path"], game=listed["game"], suggest=False)
        shelf.build(site=False)
    path = Path(__file__).with_name(f"search_questions_{arguments.set.replace('-', '_')}.tsv")
    with path.open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
    if arguments.only != "site":
        in_the_terminal(shelf, rows, arguments.misses)
    if arguments.only != "terminal":
        on_the_site(shelf, rows, arguments.misses)
