"""Fits the decoder's weights on half of the real books, and tries them on unseen ones.

    python bench/fit_weights.py [--trials N] [--seed S] [--shelf FOLDER]

A book's faults are the numbers that it cites and defines, by the shelf's index, but that are not
found, and the numbers that open a second rule. Each trial moves a few weights at random, and is
kept if it leaves fewer faults. The unseen books are the other half, and invented ones.
"""

import argparse
import json
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import house_styles

from rulebinder.read import read_file
from rulebinder.structure.contents import mark_contents
from rulebinder.structure.elements import Element
from rulebinder.structure.headings.unnumbered import mark_headings
from rulebinder.structure.labels import labels_of
from rulebinder.structure.numbering import weights
from rulebinder.structure.numbering.candidates import NumberCandidate, find_candidates
from rulebinder.structure.numbering.schemes import find_schemes
from rulebinder.structure.numbering.weights import NEVER, WEIGHTS

MOVED, STEP = 8, 0.7  # weights in one trial, and the spread of each move
INVENTED = range(1000, 1100)  # seeds


class Book(NamedTuple):
    elements: Sequence[Element]
    candidates: list[NumberCandidate]
    numbers: set[str]


def load(path: Path, numbers: list[str]) -> Book:
    blocks, entries = mark_contents(read_file(path, path.name, "").blocks)
    elements = mark_headings(blocks, entries)
    return Book(elements, find_candidates(elements, labels_of(elements), entries), set(numbers))


def faults(books: Sequence[Book]) -> tuple[int, int]:
    """Numbers missed, and numbers used again."""
    missed = repeated = 0
    for book in books:
        for candidate in book.candidates:
            candidate.evidence = weights.score(candidate.features)
        schemes = find_schemes(book.candidates, book.elements)
        found = [reading.number for scheme in schemes for reading in scheme.found]
        missed += len(book.numbers.difference(found))
        repeated += len(found) - len(set(found))
    return missed, repeated


def fit(books: Sequence[Book], trials: int, chance: random.Random) -> None:
    """Leaves the best weights in `WEIGHTS`. Those of outlines, which come last, are not tried."""
    names = list(WEIGHTS)
    free = [name for name in names[: names.index("marker_ignored")] if WEIGHTS[name] != NEVER]
    best = sum(faults(books))
    for _ in range(trials):
        before = {name: WEIGHTS[name] for name in chance.sample(free, MOVED)}
        WEIGHTS.update({name: value + chance.gauss(0, STEP) for name, value in before.items()})
        if (count := sum(faults(books))) < best:
            best = count
        else:
            WEIGHTS.update(before)


def report(name: str, seen: Sequence[Book], unseen: Sequence[Book]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scores = [house_styles.score(seed, Path(folder)) for seed in INVENTED]
    missed, false = (sum(len(score[at]) for score in scores) for at in (1, 2))
    print(
        f"{name}: (missed, repeated) is {faults(seen)} in the fitted half and {faults(unseen)} in"
        f" the other; invented books have {missed} missed and {false} false",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--shelf", type=Path, default=Path(__file__).parents[2] / "shared/shelf")
    arguments = parser.parse_args()
    index = json.loads((arguments.shelf / "index.json").read_text("utf-8"))
    books = [
        load(arguments.shelf / item["path"], item["facts"]["numbers"])
        for item in index
        if item["facts"].get("numbers")
    ]
    seen, unseen = books[::2], books[1::2]
    by_hand = dict(WEIGHTS)
    print(f"{len(seen)} books to fit, and {len(unseen)} others")
    report("By hand", seen, unseen)
    fit(seen, arguments.trials, random.Random(arguments.seed))
    report("Fitted", seen, unseen)
    print({name: round(value, 2) for name, value in WEIGHTS.items() if value != by_hand[name]})


if __name__ == "__main__":
    main()
