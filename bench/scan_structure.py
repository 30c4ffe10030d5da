"""Whether scans give structure: paragraphs, references and rule numbers.

    .venv/bin/python bench/scan_structure.py [--seed 201] [--keep DIR]

It needs ../shared, Tesseract and uv, and takes about 3 minutes.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pypdfium2 as pdfium
from ocr_programs import SHARED, rulebinder, run

GUDERIAN = SHARED / "material/panzergruppe-guderian/rules.pdf"


def convert(file: Path, folder: Path) -> dict:
    return json.loads(rulebinder(file, folder / "cache", "--to", "json").text)


def verdict(name: str, wanted: Counter, found: Counter, target: float) -> bool:
    hits, total = (wanted & found).total(), wanted.total()
    met = hits >= target * total
    share = f"{hits}/{total} {hits / total:6.1%}"
    print(f"{name:<34}{share:>16}   at least {target:.0%}   {'met' if met else 'MISSED'}")
    if hits < total:
        print("    missing:", *(wanted - found).elements())
    return met


def paragraph_links(document: dict) -> list[tuple[tuple[str, str], dict]]:
    """Each resolved link from one numbered paragraph to another, with both their numbers."""
    records = {record["id"]: record for record in document["records"]}
    links = []
    for link in document["links"]:
        holder, target = records[link["record"]], records.get(link["target"])
        while holder and holder["kind"] != "paragraph":
            holder = records.get(holder["parent"])
        if not (holder and target and target["kind"] == "paragraph"):
            continue
        pair = holder["number"], target["number"]
        in_body = link["field"] in ("text", "table")
        if link["status"] == "resolved" and in_body and pair[0] != pair[1]:
            links.append((pair, link))
    return links


def is_flagged(link: dict, document: dict) -> bool:
    """Whether a reader is warned about this very number."""
    slot = ("record", "field", "row", "column")
    return any(
        all(doubt[key] == link[key] for key in slot)
        and doubt["start"] <= link["start"] < doubt["start"] + len(doubt["word"])
        for doubt in document["doubts"]
    )


def block_party(folder: Path, seed: int) -> bool:
    [source], [key] = (SHARED / "sources").glob("000_*"), (SHARED / "keys").glob("000*")
    truth, scans = json.loads(key.read_text("utf-8")), folder / f"photocopy-{seed}"
    if not scans.exists():
        options = ["--seed", seed, "--grade", "photocopy", "--out", scans]
        run("uv", "run", "--no-project", SHARED / "tools/make_scans.py", source, *options)
    document = convert(scans / "photocopy.pdf", folder)
    numbers = Counter(r["number"] for r in document["records"] if r["kind"] == "paragraph")
    references = Counter((r["from"], r["to"]) for r in truth["references"] if r["from"] != r["to"])
    links = paragraph_links(document)
    met = [
        verdict("Block Party: paragraphs", Counter(truth["paragraphs"]), numbers, 0.99),
        verdict("Block Party: references", references, Counter(pair for pair, _ in links), 0.97),
    ]
    wrong = [(pair, link) for pair, link in links if pair not in references]
    unflagged = [pair for pair, link in wrong if not is_flagged(link, document)]
    print(f"Block Party: {len(wrong)} wrong links, {len(unflagged)} unflagged", *unflagged)
    return all(met) and not unflagged


def guderian(folder: Path) -> bool:
    raster = folder / "guderian-200-dpi.pdf"
    if not raster.exists():
        pages = pdfium.PdfDocument(GUDERIAN)
        first, *rest = (page.render(scale=200 / 72, grayscale=True).to_pil() for page in pages)
        first.save(raster, save_all=True, append_images=rest, resolution=200, quality=90)
    wanted, found = (
        Counter({r["number"] for r in convert(file, folder)["records"] if r["number"]})
        for file in (GUDERIAN, raster)
    )
    return verdict("Guderian at 200 dpi: rule numbers", wanted, found, 0.97)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=201, help="picks the typeface and the noise")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the scans and their OCR")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        met = [block_party(folder, args.seed), guderian(folder)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
