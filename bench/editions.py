"""Compares two editions, and shows where each entry of their change list is placed.

bench/editions.py OLD NEW LIST
"""

import argparse
import time
from pathlib import Path

from rulebinder import convert
from rulebinder.editions.compare import compare
from rulebinder.editions.formats import summary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs=3, type=Path)
    old, new, changes = (convert(path, jobs=1) for path in parser.parse_args().files)
    start = time.process_time()
    comparison = compare(old, new, [changes])
    seconds = time.process_time() - start
    for entry in comparison.entries:
        places = [change.label for change in comparison.changes if entry.record in change.entries]
        print(f"{entry.text[:60]!r}: {'; '.join(places) or 'NOT PLACED'}")
    placed = len(comparison.entries) - len(comparison.unplaced)
    print(f"{summary(comparison)}, in {seconds:.1f} CPU seconds")
    print(f"{placed} of {len(comparison.entries)} entries placed")


if __name__ == "__main__":
    main()
