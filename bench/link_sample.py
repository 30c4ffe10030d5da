"""Prints a seeded sample of links, each with its context and its target, to be judged by reading.

    python bench/shelf.py ARCHIVE && python bench/link_sample.py ARCHIVE --seed 1

The sample is spread evenly over the works, so that one book's thousand links do not fill it.
"""

import argparse
import random
from itertools import chain, islice, zip_longest
from pathlib import Path

import rulebinder
from rulebinder.model.link import Link

CONTEXT = 45


def sample(documents: list[rulebinder.Document], size: int, seed: int, status: str) -> list[Link]:
    chance = random.Random(seed)
    piles = [[link for link in each.links if link.status == status] for each in documents]
    shuffled = [chance.sample(pile, len(pile)) for pile in piles]
    dealt = filter(None, chain.from_iterable(zip_longest(*shuffled)))
    return sorted(islice(dealt, size), key=lambda link: link.record)


def describe(link: Link, records: dict[str, rulebinder.Record]) -> str:
    def quote(start: int, end: int) -> str:
        return link.model_copy(update={"start": start, "end": end}).quote(records[link.record])

    before, after = (
        quote(max(0, link.start - CONTEXT), link.start),
        quote(link.end, link.end + CONTEXT),
    )
    target = records.get(link.target or "")
    meant = f"{target.id} {target.title or target.text[:CONTEXT]}" if target else link.candidates
    return " ".join(f"{link.record} | {before}«{link.number}»{after} | {meant}".split())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--status", default="resolved")
    arguments = parser.parse_args()
    documents = list(rulebinder.Archive(arguments.archive).documents())
    records = {record.id: record for document in documents for record in document.records}
    for nth, link in enumerate(
        sample(documents, arguments.size, arguments.seed, arguments.status), 1
    ):
        print(nth, describe(link, records))
