"""Charts on invented player aids, and on photocopies of the real ones.

    .venv/bin/python bench/charts.py invented [--seeds 1000-1039] [--photocopy | --scan] [--misses]
    .venv/bin/python bench/charts.py crowded [--seeds 1000-1039] [--photocopy | --scan] [--misses]
    .venv/bin/python bench/charts.py photocopies [--misses]

A row counts only if all its cells are exact, and a chart only if all its rows are and it has no
others. A wrong chart is flagged if every table that holds its words is marked unchecked.
Photocopies are made as `../shared/tools/make_scans.py` makes them, and need its packages.
"""

import argparse
import json
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import typst
from chart_crowds import CrowdWriter
from chart_sheets import Sheet, Writer
from layout_styles import print_books
from ocr_programs import CHECKOUT, SHARED, run
from PIL import Image, ImageFilter

import rulebinder
from rulebinder.model.record import Record

_ONE_STYLE = str.maketrans("–—−’", "---'", " ")
Degrade = Callable[[Path, Path, int], None]


def photocopy(source: Path, target: Path, seed: int = 1) -> None:
    sys.path.insert(0, str(SHARED / "tools"))
    import make_scans

    copies = []
    for index, page in enumerate(pdfium.PdfDocument(source)):
        master = page.render(scale=make_scans.MASTER_DPI / 72, grayscale=True).to_pil().convert("L")
        copies.append(make_scans.photocopy(master, master, np.random.default_rng([seed, index])))
    copies[0].save(target, save_all=True, append_images=copies[1:], resolution=200)


def scan(source: Path, target: Path, seed: int = 1) -> None:
    """As a home scanner gives it: in colour, on cream paper, a little askew, soft and grainy."""
    random = np.random.default_rng(seed)
    dpi, paper = int(random.choice([200, 240, 300])), random.uniform([0.96, 0.93, 0.86], 0.99)
    copies = []
    for page in pdfium.PdfDocument(source):
        image = page.render(scale=dpi / 72).to_pil().convert("RGB")
        image = image.rotate(random.uniform(-1, 1), Image.Resampling.BICUBIC, fillcolor="white")
        pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(dpi / 400)), np.float32) * paper
        pixels += random.normal(0, 4, (*pixels.shape[:2], 1))
        pixels[random.random(pixels.shape[:2]) < 2e-5] = 60
        copies.append(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)))
    copies[0].save(target, save_all=True, append_images=copies[1:], resolution=dpi, quality=70)


def score_photocopies(folder: Path, misses: bool) -> None:
    entries = json.loads((SHARED / "charts/index.json").read_text("utf-8"))
    entries = [entry for entry in entries if entry["kind"] == "chart"]
    for entry in entries:
        photocopy(SHARED / "charts" / entry["path"], folder / entry["path"])
    (folder / "index.json").write_text(json.dumps(entries), "utf-8")
    command = ["charts", "--root", folder, "--command", CHECKOUT / ".venv/bin/rulebinder"]
    print(run(sys.executable, SHARED / "tools/score.py", *command, *["--misses"] * misses).text)


def checks(sheet: Sheet, records: list[Record]) -> Iterator[tuple[str, bool, str]]:
    tables = [(record, _plain(record.table.grid)) for record in records if record.table]
    headings = {record.id: record.title for record in records}
    for title, cells in sheet.charts:
        wanted = _plain(cells)
        yield from (("rows", any(row in grid for _, grid in tables), str(row)) for row in wanted)
        right = next((record for record, grid in tables if grid == wanted), None)
        yield "charts", bool(right), title
        if right:
            yield "titles", title in (right.title, headings.get(right.parent or "")), title
            yield "right charts not flagged", not right.unchecked, title
        else:
            known = [_plain(other) for _, other in sheet.charts]
            wrong = [(record, grid) for record, grid in tables if grid not in known]
            words = _words(wanted)
            parts = [r for r, grid in wrong if _shares(_words(grid), words)]
            yield "wrong charts flagged", bool(parts) and all(r.unchecked for r in parts), title


def _plain(grid: list[list[str]]) -> list[list[str]]:
    return [[cell.translate(_ONE_STYLE) for cell in row] for row in grid]


def _words(grid: list[list[str]]) -> Counter[str]:
    text = "".join(cell for row in grid for cell in row)
    return Counter(text[at : at + 3] for at in range(len(text)))


def _shares(first: Counter[str], second: Counter[str]) -> bool:
    return (first & second).total() > 0.4 * min(first.total(), second.total())


def print_sheets(sheets: dict[Path, Sheet]) -> None:
    print_books({path: sheet for path, sheet in sheets.items() if sheet.html})
    fonts = typst.Fonts()
    for path, sheet in sheets.items():
        if sheet.typst:
            typst.compile(sheet.typst.encode(), output=path, font_paths=fonts)


def score_invented(
    folder: Path, sheets: dict[Path, Sheet], degrade: Degrade | None, misses: bool
) -> None:
    print_sheets(sheets)
    hits, totals = Counter(), Counter()
    for nth, (path, sheet) in enumerate(sheets.items()):
        if degrade:
            degrade(
                shutil.copy(path, folder / "master.pdf"), path, 1 if degrade is photocopy else nth
            )
        for measure, held, what in checks(sheet, rulebinder.convert(path).records):
            hits[measure] += held
            totals[measure] += 1
            if misses and not held:
                print(f"{path.stem}: {measure}: {what[:90]}")
    for measure, total in totals.items():
        print(f"{measure:28}{hits[measure]:6}/{total:<6}{hits[measure] / total:7.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("suite", choices=["invented", "crowded", "photocopies"])
    parser.add_argument(
        "--seeds", default="1000-1039", help="charts were tuned on seeds below 1000"
    )
    parser.add_argument("--photocopy", dest="degrade", action="store_const", const=photocopy)
    parser.add_argument("--scan", dest="degrade", action="store_const", const=scan)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    first, _, last = args.seeds.partition("-")
    with tempfile.TemporaryDirectory() as scratch:
        if args.suite == "photocopies":
            score_photocopies(Path(scratch), args.misses)
        else:
            seeds = range(int(first), int(last or first) + 1)
            writer = CrowdWriter if args.suite == "crowded" else Writer
            sheets = {Path(scratch, f"aid-{seed}.pdf"): writer(seed).write() for seed in seeds}
            score_invented(Path(scratch), sheets, args.degrade, args.misses)


if __name__ == "__main__":
    main()
