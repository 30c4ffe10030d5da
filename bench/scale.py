"""How a build grows: with nothing changed, with more books, with a longer text, with workers.

    .venv/bin/python bench/scale.py [rebuild] [books] [text] [workers]

Each figure is a ratio of two runs of `rulebinder`, made one after the other.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium

from rulebinder import Archive
from rulebinder.archive.folders import Folders

CHECKOUT = Path(__file__).parents[1]
MATERIAL = CHECKOUT.parent / "shared" / "material"


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def measure(*arguments: object) -> Cost:
    environment = {key: value for key, value in os.environ.items() if key != "RULEBINDER_CACHE"}
    command = [sys.executable, "-m", "rulebinder", *map(str, arguments)]
    started = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def rebuild(folder: Path) -> None:
    archive = Archive(folder)
    entries = json.loads((MATERIAL / "index.json").read_text())
    names = {entry["path"]: re.sub(r"\W+", "-", entry["path"]) for entry in entries}
    for entry in entries:
        archive.add(
            MATERIAL / entry["path"],
            work=names[entry["path"]],
            game=entry["game"],
            amends=[names[path] for path in entry.get("applies_to", [])],
            language=entry.get("lang"),
        )
    cold, warm = measure("-C", folder, "build"), measure("-C", folder, "build")
    print(f"cold build of the material: {cold}")
    print(f"nothing changed: {warm}, {warm.seconds / cold.seconds:.1%} of the time")


def books(folder: Path) -> None:
    """Each book is a real one under its own title, so that none is a cached copy of another."""
    text = (MATERIAL / "wooden-ships" / "rules-1.2b.txt").read_text()
    costs = []
    for count in (20, 200):
        shelf = folder / f"shelf-{count}"
        shelf.mkdir()
        for nth in range(count):
            (shelf / f"book-{nth}.txt").write_text(f"Book {nth}\n\n{text}")
        Archive(folder / str(count)).add(shelf)
        # Adding a few books reads them, and adding many does not. Both builds must start cold.
        shutil.rmtree(Folders(folder / str(count)).private, ignore_errors=True)
        costs.append(measure("-C", folder / str(count), "build", "--no-site"))
        print(f"{count} books: {costs[-1]}")
    few, many = costs
    print(f"time x{many.seconds / few.seconds:.1f}, memory x{many.megabytes / few.megabytes:.2f}")


def text(folder: Path) -> None:
    largest = max(MATERIAL.glob("*/*.txt"), key=lambda path: path.stat().st_size).read_text()
    for shape, once in (("as it is", largest), ("as one line", " ".join(largest.split()) + " ")):
        costs = []
        for times in (1, 10):
            archive = folder / f"{shape}-{times}"
            (folder / "book.txt").write_text(once * times)
            Archive(archive).add(folder / "book.txt")
            costs.append(measure("-C", archive, "build"))
        ratio = costs[1].seconds / costs[0].seconds
        print(f"the largest text {shape}: {costs[0]}; ten times it: {costs[1]}; time x{ratio:.1f}")


def workers(folder: Path) -> None:
    """A short scan, where starting, linking and the last page weigh most; and it three times."""
    scan = pdfium.PdfDocument(MATERIAL / "b-17" / "lancaster-variant-scan.pdf")
    for copies in (1, 3):
        book = pdfium.PdfDocument.new()
        for _ in range(copies):
            book.import_pages(scan)
        book.save(path := folder / "scan.pdf")
        one, two = (measure("convert", path, "--jobs", jobs) for jobs in (1, 2))
        print(f"{len(book)} pages, one worker: {one}; two: {two}; x{one.seconds / two.seconds:.2f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rebuild, books, text, workers)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
