"""Measures structure and links on invented books, whose right outline is known.

    python bench/numbering.py            accuracy for each house style, clean and damaged
    python bench/numbering.py --scale    CPU time for each word as a book grows

The books are hard-wrapped text with gaps in their numbers, lists, quantities, and references that
fall at the start of a line.
"""

import argparse
import random
import re
import tempfile
import textwrap
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import rulebinder
from rulebinder.errata.split import find_entries
from rulebinder.model.document import Work
from rulebinder.read import read_file
from rulebinder.references import link
from rulebinder.structure import find_structure

Place = tuple[int, ...]

TOPICS = ["Roads", "Fords", "Hills", "Supply", "Weather", "Leaders", "Retreats", "Morale", "Night"]
SENTENCES = [
    "Each company may cross the marsh once a turn, and must stop at the causeway.",
    "A ford costs 1.5 Movement Points, and a hex is 2.5 miles across.",
    "A 4-3-6 regiment attacks at odds of 3-1, and a roll of 1-2 fails.",
    "The ferry in hex 1204 carries 2 companies.",
    "The limits of {} still apply.",
    "Guns never do so (see {}).",
    "This is an exception to {} and to nothing else.",
    "Boats are dealt with in rule {}.",
]
STEPS = ["1. Roll a die.", "2. Add the leader.", "3. Remove the losses."]
MISREADINGS = [("]", "J"), ("]", "1"), ("[", "1"), ("[", "("), ("0", "O"), ("1", "l"), (".", ",")]


def _decimal(place: Place) -> str:
    return ".".join(map(str, place)) + ".0" * (len(place) == 1)


def _cases(place: Place) -> str:
    return f"{place[0]}.{''.join(map(str, place[1:])) or 0}"


def _lettered(place: Place) -> str:
    return _decimal(place[:2]) + "".join(chr(ord("a") + n - 1) for n in place[2:])


def _whole(place: Place) -> str:
    return ".".join(map(str, place))


@dataclass(frozen=True)
class Style:
    number: Callable[[Place], str]
    label: str = "{}"
    widest: int = 9  # children of one rule


STYLES = {
    "decimal": Style(_decimal, widest=13),
    "whole sections": Style(_whole, "{}.", widest=13),
    "cases": Style(_cases),
    "bracketed cases": Style(_cases, "[{}]"),
    "lettered clauses": Style(_lettered, widest=12),
    "prefixed": Style(lambda place: f"C{_cases(place)}", "({})"),
}


def _places(chance: random.Random, style: Style, sections: int) -> Iterator[Place]:
    for section in range(1, sections + 1):
        yield (section,)
        for rule in range(1, chance.randint(0, style.widest) + 1):
            if chance.random() > 0.04:
                yield (section, rule)
                cases = range(1, chance.choice([0, 0, 2, 3, 5, style.widest]) + 1)
                yield from ((section, rule, case) for case in cases if chance.random() > 0.08)


@dataclass
class Book:
    text: str
    parents: dict[str, str | None]
    references: Counter[tuple[str, str]]


def invent(style: Style, seed: int, sections: int, damage: float = 0.0) -> Book:
    chance = random.Random(seed)
    numbers = {place: style.number(place) for place in _places(chance, style, sections)}
    targets = [number for number in numbers.values() if "." in number]
    paragraphs, references = ["MARSH WAR"], Counter[tuple[str, str]]()
    for place, number in numbers.items():
        label = style.label.format(number)
        if chance.random() < damage:
            label = label.replace(*chance.choice([m for m in MISREADINGS if m[0] in label]), 1)
        sentences = chance.sample(SENTENCES, 3)
        cited = chance.choices(targets, k=sum("{}" in sentence for sentence in sentences))
        references.update((number, target) for target in cited)
        body, title = " ".join(sentences).format(*cited), chance.choice(TOPICS)
        if len(place) == 3:
            paragraphs.append(f"{label} {body}")
        else:
            paragraphs += [f"{label} {title.upper() if len(place) == 1 else title}", body]
        paragraphs += STEPS if chance.random() < 0.1 else []
    gap = "\n" * (1 + seed % 2)
    text = gap.join(textwrap.fill(part, 52, break_on_hyphens=False) for part in paragraphs)
    return Book(text, {n: numbers.get(place[:-1]) for place, n in numbers.items()}, references)


def score(book: Book, path: Path) -> Counter[str]:
    path.write_text(book.text, "utf-8")
    document = rulebinder.convert(path)
    numbers = {record.id: record.number for record in document.records}
    found = [(r.number, numbers.get(r.parent or "")) for r in document.records if r.number]
    links = Counter(
        (numbers[each.record], numbers[each.target]) for each in document.links if each.target
    )
    return Counter(
        numbers=len(book.parents),
        given=len(found),
        found=len({number for number, _ in found} & set(book.parents)),
        placed=len(set(found) & set(book.parents.items())),
        references=book.references.total(),
        links=links.total(),
        linked=sum(min(links[pair], times) for pair, times in book.references.items()),
    )


def accuracy(path: Path, books: int) -> None:
    print(f"{'style':18}damage  numbers found  right  parent   links found  right")
    for name, style in STYLES.items():
        for damage in (0.0, 0.15):
            invented = (invent(style, seed, 6, damage) for seed in range(books))
            n = sum((score(book, path) for book in invented), Counter[str]())
            print(
                f"{name:18}{damage:6.0%}{n['found'] / n['numbers']:15.1%}"
                f"{n['found'] / n['given']:7.1%}{n['placed'] / n['found']:8.1%}"
                f"{n['linked'] / n['references']:14.1%}{n['linked'] / n['links']:7.1%}"
            )


def scale(path: Path) -> None:
    """The peer is one regular expression that finds the words."""
    print("   words  structure  links  (CPU time as a multiple of the peer's)")
    for sections in (10, 40, 160):
        path.write_text(text := invent(STYLES["decimal"], 1, sections).text, "utf-8")
        blocks, document = read_file(path, path.name, "").blocks, rulebinder.convert(path)
        peer = _cpu(lambda: [re.findall(r"\w+", text) for _ in range(10)]) / 10
        structure = _cpu(lambda: find_structure(blocks, Work(id="book"), find_entries))  # noqa: B023
        links = _cpu(lambda: link([document]))  # noqa: B023
        print(f"{len(text.split()):8}{structure / peer:11.0f}{links / peer:7.0f}")


def _cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", action="store_true")
    parser.add_argument("--books", type=int, default=4, help="for each style")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        book_path = Path(folder) / "book.txt"
        scale(book_path) if arguments.scale else accuracy(book_path, arguments.books)
