"""Scores errata on invented games whose answers were written with them.

    bench/errata.py FOLDER... [--misses]

Each folder holds games, and each game its files and a key.json. See tests/errata/games/README.md.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from errata_games import outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    counts: Counter[tuple[str, str]] = Counter()
    for key in (key for folder in args.folders for key in sorted(folder.glob("*/key.json"))):
        for outcome in outcomes(key.parent):
            counts[outcome.kind, outcome.result] += 1
            if args.misses and not outcome.is_best:
                print(key.parent.name, outcome)
    for kind in dict.fromkeys(kind for kind, _ in sorted(counts)):
        results = {result: n for (own, result), n in sorted(counts.items()) if own == kind}
        print(f"{kind}: {sum(results.values())} entries;", results)


if __name__ == "__main__":
    main()
