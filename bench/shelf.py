"""Builds an archive of the shared documents, for the link and search benchmarks.

python bench/shelf.py ARCHIVE [--scans]
"""

import argparse
import json
from pathlib import Path

import rulebinder
from rulebinder.model.ids import slug

CHECKOUT = Path(__file__).resolve().parent.parent
SHARED = CHECKOUT.parent / "shared"
SOURCES = {
    "000": ("block-party", "block-party"),
    "001": ("fallschirmjager", "fallschirmjager"),
    "002": ("ambush-operations", "ambush-operations"),
    "003": ("hitlers-last-gamble-errata", "hitlers-last-gamble"),
    "004": ("kellys-heroes-strafing-run", "kellys-heroes"),
}


def build(folder: Path, scans: bool) -> None:
    archive = rulebinder.Archive(folder)
    for path in sorted((SHARED / "sources").glob("*.txt")):
        work, game = SOURCES[path.name[:3]]
        archive.add(path, work=work, game=game)
    entries = json.loads((SHARED / "material" / "index.json").read_text("utf-8"))
    ids: dict[str, str] = {}
    for entry in sorted(entries, key=lambda entry: "applies_to" in entry):
        if entry["kind"] == "scan" and not scans:
            continue
        path = Path(entry["path"])
        work = slug(f"{path.parent} {path.stem}")
        work += f"-{path.suffix[1:]}" if work in ids.values() else ""
        ids[entry.get("id", entry["path"])] = work
        archive.add(
            SHARED / "material" / path,
            work=work,
            game=str(path.parent),
            amends=[ids[name] for name in entry.get("applies_to", [])],
            companions=[w for w in ids.values() if w.startswith(str(path.parent)) and w != work]
            if entry["kind"] == "paragraph-booklet"
            else [],
            language=entry.get("lang"),
        )
    for failure in archive.build(site=False).failures:
        print(failure)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--scans", action="store_true", help="also the files that need OCR")
    arguments = parser.parse_args()
    build(arguments.archive, arguments.scans)
