# /// script
# requires-python = ">=3.11"
# dependencies = [
#     "img2pdf>=0.6",
#     "numpy>=2",
#     "ocrmypdf>=17",
#     "pillow>=11",
#     "pypdfium2>=5",
#     "pyphen>=0.17",
#     "rapidfuzz>=3.10",
#     "reportlab>=4",
# ]
# ///
"""Rulebinder against Tesseract and OCRmyPDF on scanned pages, one program at a time.

    uv run bench/ocr.py simulated   errors, flags and CPU time on 18 pages   about 15 minutes
    uv run bench/ocr.py timing      the same on the first 6 of them          about 3 minutes
    uv run bench/ocr.py real        errors on 12 real pages                  about 3 minutes
    uv run bench/ocr.py memory      peak memory at 10 and 100 pages          about 4 minutes

It needs ../shared, and Tesseract.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from ocr_programs import CHECKOUT, SHARED, Result, ocrmypdf, rulebinder, run, tesseract
from ocr_scoring import errors, flags, without_furniture

# Source, seed and pages. No setting was chosen by looking at these seeds.
BOOKLETS = [("000", 101, "3-4"), ("003", 102, "2-3"), ("001", 103, "1-2")]
# The most errors allowed in words and in game tokens, in per cent.
TARGETS = {"clean": (0.2, 0.5), "photocopy": (1.5, 2.0), "poor": (1.0, 2.0)}
KINDS = {"word": ("word_errors", "words"), "game-token": ("game_token_errors", "game_tokens")}


def simulate(source: str, seed: int, pages: str, folder: Path, grade: str = "all") -> dict:
    [text] = (SHARED / "sources").glob(f"{source}_*")
    options = ["--seed", seed, "--pages", pages, "--grade", grade, "--out", folder]
    return json.loads(run(sys.executable, SHARED / "tools/make_scans.py", text, *options).text)


def verdict(name: str, value: float, limit: float, at_least: bool = False) -> None:
    met = value >= limit if at_least else value <= limit
    target = f"{'at least' if at_least else 'at most'} {limit:g}"
    print(f"{name:<58}{value:8.2f}   {target:<14}{'met' if met else 'MISSED'}")


def judge_flags(counts: Counter) -> None:
    caught, wrong = counts["caught"], counts["errors"]
    share = 100 * caught / wrong if wrong else 100
    verdict(f"game-token errors flagged ({caught} of {wrong}), %", share, 85, at_least=True)
    verdict("words flagged, %", 100 * counts["flagged"] / counts["words"], 5)


def per_cent(counts: Counter, kind: str) -> float:
    wrong, total = KINDS[kind]
    return 100 * counts[wrong] / max(1, counts[total])


def table(totals: dict[str, dict[str, Counter]]) -> None:
    groups = list(next(iter(totals.values())))
    print(f"\n{'word / game-token errors, %':<28}", *(f"{g:>15}" for g in groups), "  CPU s a page")
    for method, counts in totals.items():
        cells = (" / ".join(f"{per_cent(counts[g], k):.2f}" for k in KINDS) for g in groups)
        whole = sum(counts.values(), Counter())
        print(
            f"{method:<28}", *(f"{c:>15}" for c in cells), f"{whole['cpu'] / whole['pages']:10.1f}"
        )
    sizes = (f"{counts[g]['words']} / {counts[g]['game_tokens']}" for g in groups)
    print(f"{'words / game tokens':<28}", *(f"{size:>15}" for size in sizes), "\n")


def record(counts: Counter, truth: str, result: Result, pages: int, raw: bool) -> None:
    counts.update(errors(truth, result.text, join_hyphens=raw), pages=pages, cpu=result.cpu)


def warm_up(scratch: Path) -> None:
    """One small page through each Python program, so that no timed run compiles its modules."""
    from PIL import Image, ImageDraw

    image, pdf = Image.new("L", (900, 300), 255), scratch / "warm-up.pdf"
    ImageDraw.Draw(image).text((50, 100), "1.1 Roll one die for each unit.", 0, font_size=40)
    image.save(pdf, resolution=300)
    rulebinder(pdf, scratch / "warm-up", "--to", "json")
    ocrmypdf(pdf)


def simulated(scratch: Path, booklets: list[tuple[str, int, str]] = BOOKLETS) -> None:
    totals: dict[str, dict[str, Counter]] = defaultdict(lambda: defaultdict(Counter))
    flagged: Counter = Counter()
    warm_up(scratch)
    for source, seed, pages in booklets:
        folder = scratch / str(seed)
        head = simulate(source, seed, pages, folder)["running_head"]
        truth = "".join(path.read_text("utf-8") for path in sorted(folder.glob("truth/*")))
        for grade in TARGETS:
            pdf, images = folder / f"{grade}.pdf", sorted((folder / grade).iterdir())
            cache = folder / f"{grade}-cache"
            ours = {
                "Rulebinder": rulebinder(pdf, cache, "--to", "text"),
                "Rulebinder --fast": rulebinder(
                    pdf, folder / f"{grade}-fast", "--to", "text", "--fast"
                ),
            }
            found = flags(truth, json.loads(rulebinder(pdf, cache, "--to", "json").text))
            flagged.update(found)
            wrong = errors(truth, ours["Rulebinder"].text, join_hyphens=False)
            print(
                f"source {source}, seed {seed}, {grade:<10} "
                f"wrong words {wrong['word_errors']:3} of {wrong['words']}, "
                f"game tokens {wrong['game_token_errors']:2} of {wrong['game_tokens']}, "
                f"flagged {found['caught']} of {found['errors']}"
            )
            for method, result in ours.items():
                record(totals[method][grade], truth, result, len(images), raw=False)
            for method, result in {
                "Tesseract": tesseract(images),
                "OCRmyPDF": ocrmypdf(pdf),
            }.items():
                result.text = without_furniture(result.text, head)
                record(totals[method][grade], truth, result, len(images), raw=True)
    table(totals)
    for grade, limits in TARGETS.items():
        for kind, limit in zip(KINDS, limits, strict=True):
            verdict(
                f"{kind} errors, {grade}, %", per_cent(totals["Rulebinder"][grade], kind), limit
            )
    whole = {method: sum(counts.values(), Counter()) for method, counts in totals.items()}
    peer = whole["OCRmyPDF"]
    for kind, (wrong, _) in KINDS.items():
        verdict(f"{kind} errors over OCRmyPDF's", whole["Rulebinder"][wrong] / peer[wrong], 0.2)
    judge_flags(flagged)
    verdict("CPU time over OCRmyPDF's", whole["Rulebinder"]["cpu"] / peer["cpu"], 0.8)
    verdict(
        "CPU time over OCRmyPDF's, --fast", whole["Rulebinder --fast"]["cpu"] / peer["cpu"], 0.6
    )


def timing(scratch: Path) -> None:
    simulated(scratch, BOOKLETS[:1])


def real(scratch: Path) -> None:
    folder = SHARED / "scans/real"
    totals: dict[str, dict[str, Counter]] = defaultdict(lambda: defaultdict(Counter))
    flagged: Counter = Counter()
    for page in json.loads((folder / "index.json").read_text("utf-8"))["pages"]:
        image, truth = folder / page["file"], (folder / page["truth"]).read_text("utf-8")
        group = "one column" if page["description"].startswith("One-column") else "multi-column"
        ours = rulebinder(image, scratch / image.stem, "--to", "text", "--furniture")
        document = json.loads(rulebinder(image, scratch / image.stem, "--to", "json").text)
        flagged.update(flags(truth, document, furniture=True))
        theirs = tesseract([image])
        record(totals["Rulebinder"][group], truth, ours, 1, raw=False)
        record(totals["Tesseract"][group], truth, theirs, 1, raw=True)
        wrong = errors(truth, ours.text, False), errors(truth, theirs.text, True)
        mine, peers = (counts["word_errors"] for counts in wrong)
        print(f"{image.name:<24} word errors {mine:4}, Tesseract {peers:4}")
    table(totals)
    for group, limit in (("one column", 0.5), ("multi-column", 0.99)):
        ours_wrong, theirs_wrong = (counts[group]["word_errors"] for counts in totals.values())
        verdict(f"word errors over Tesseract's, {group}", ours_wrong / theirs_wrong, limit)
    judge_flags(flagged)


def memory(scratch: Path) -> None:
    """One page in ten is full. The rest are full-sized with a few lines, to keep the run short."""
    import img2pdf
    from PIL import Image

    simulate(*BOOKLETS[0][:2], "3", scratch, "clean")
    [full] = (scratch / "clean").iterdir()
    page = Image.open(full)
    paths = []
    for number in range(100):
        sheet = Image.new("L", page.size, 245)
        top = 300 + 25 * number
        sheet.paste(
            page if number % 10 == 0 else page.crop((0, top, page.width, top + 100)), (0, number)
        )
        paths.append(scratch / f"{number}.jpg")
        sheet.save(paths[-1], dpi=(300, 300))
    peaks = {}
    for count in (10, 100):
        pdf = scratch / f"{count}.pdf"
        pdf.write_bytes(img2pdf.convert(paths[:count]))
        peaks[count] = rulebinder(pdf, scratch / f"cache-{count}", "--to", "text").megabytes
        verdict(f"largest process at {count} pages, MB", peaks[count], 1000)
    verdict("at 100 pages over at 10", peaks[100] / peaks[10], 1.15)


def main() -> None:
    parts = {part.__name__: part for part in (simulated, timing, real, memory)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="+", choices=parts)
    chosen = parser.parse_args().parts
    if not SHARED.is_dir() or not (CHECKOUT / ".venv").is_dir():
        parser.error("it needs ../shared, and `./run setup` first")
    for name in chosen:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
