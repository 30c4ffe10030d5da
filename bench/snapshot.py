"""Shows what a change of code does to real books, and so whether a rule earns its place.

python bench/snapshot.py write /tmp/before [SUITE...] [--only TEXT]   # then change the code
python bench/snapshot.py write /tmp/after [SUITE...] [--only TEXT]
python bench/snapshot.py compare /tmp/before /tmp/after [--lines 20]

`write` builds the suites of `../shared`, with their ties. `--only` keeps the games that have a file
whose path holds the text. `compare` exits with 1 if a work in both folders differs.
"""

import argparse
import difflib
import hashlib
import json
import re
import shutil
from pathlib import Path

import tomlkit

from rulebinder import Archive

SHARED = Path(__file__).parents[2] / "shared"
SUITES = ("sources", "wordings", "shelf", "errata", "material", "charts")


def entries_of(suite):
    index = SHARED / suite / "index.json"
    if index.exists():
        return json.loads(index.read_text())
    return [{"path": p.name, "game": p.stem} for p in sorted((SHARED / suite).glob("*.txt"))]


def slug(text):
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:50].strip("-")


def write(folder, suite, only, jobs):
    entries = entries_of(suite)
    games = {entry["game"] for entry in entries if only in entry["path"]}
    entries = [entry for entry in entries if entry["game"] in games]
    ids = {entry.get("id", entry["path"]): slug(entry["path"]) for entry in entries}
    shutil.rmtree(folder / "raw", ignore_errors=True)
    for entry in entries:
        source = SHARED / suite / entry["path"]
        work = folder / "raw" / slug(entry["path"])
        work.mkdir(parents=True)
        name = f"book{source.suffix}"  # a real name would give the title away
        shutil.copyfile(source, work / name)
        manifest = {
            "format": 1,
            "game": slug(entry["game"]),
            "amends": [ids[to] for to in entry.get("applies_to", []) if to in ids],
            **({"language": entry["lang"]} if entry.get("lang") else {}),
            "sources": [{"file": name, "sha256": hashlib.sha256(source.read_bytes()).hexdigest()}],
        }
        (work / "work.toml").write_text(tomlkit.dumps(manifest))
    if entries:
        for failure in Archive(folder).build(site=False, jobs=jobs).failures:
            print(failure)


def lines_of(path):
    """One line for each record, link, erratum, fix and finding."""
    for part, value in json.loads(path.read_text()).items():
        for item in value if isinstance(value, list) else [value]:
            shown = {k: v for k, v in item.items() if v} if isinstance(item, dict) else item
            yield f"{part} {json.dumps(shown, ensure_ascii=False)}"


def compare(before, after, most):
    works = [p.relative_to(after) for p in sorted(after.glob("*/corpus/works/*.json"))]
    works = [work for work in works if (before / work).exists()]
    changed = 0
    for work in works:
        old, new = (list(lines_of(folder / work)) for folder in (before, after))
        lines = list(difflib.unified_diff(old, new, n=0))[2:]
        if lines := [line for line in lines if not line.startswith("@@")]:
            changed += 1
            print(f"{work}: {len(lines)} lines differ")
            for line in lines[:most]:
                print("   ", line[:400])
    print(f"{changed} of {len(works)} works differ")
    return int(changed > 0 or not works)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    writing, comparing = commands.add_parser("write"), commands.add_parser("compare")
    writing.add_argument("folder", type=Path)
    writing.add_argument("suites", nargs="*", default=SUITES)
    writing.add_argument("--only", default="")
    writing.add_argument("--jobs", type=int, default=1)
    comparing.add_argument("before", type=Path)
    comparing.add_argument("after", type=Path)
    comparing.add_argument("--lines", type=int, default=6)
    given = parser.parse_args()
    if given.command == "compare":
        return compare(given.before, given.after, given.lines)
    for suite in given.suites:
        write(given.folder / suite, suite, given.only, given.jobs)
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
