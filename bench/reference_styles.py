"""Measures how many references are linked in the random house styles of `house_styles.py`.

    python bench/reference_styles.py [--books N] [--first SEED] [--misses]

A reference is right if it leads to the record that holds its rule's own words. Any other link,
except from a summary of changes, is false: the books also hold odds, distances and die ranges.
"""

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path

from house_styles import invent

import rulebinder
from rulebinder.model.document import Document

CITED = re.compile(r"The limits of (\S+) still|\(see (\S+)\)\.")
SUMMARY = re.compile(r"\W*This is now simpler")


def tally_of(document: Document, words: dict[str, str]) -> tuple[Counter[str], list[str]]:
    """The counts for one book, and the numbers missed."""
    records = {record.id: record for record in document.records}
    links = {(link.record, link.field, link.start): link for link in document.links}
    tally: Counter[str] = Counter()
    missed = []
    for record in document.records:
        for cited in CITED.finditer(record.text):
            number = cited[cited.lastindex or 0]
            link = links.pop((record.id, "text", cited.start(cited.lastindex or 0)), None)
            target = records.get(link.target or "") if link else None
            if target and words[number] in target.text:
                tally["right"] += 1
            else:
                tally["wrong"] += bool(target)
                missed.append(f"{number} ({link and (link.target or link.status)})")
    tally["false"] = sum(not SUMMARY.match(records[k[0]].text, x.end) for k, x in links.items())
    return tally, missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--books", type=int, default=200)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(arguments.first, arguments.first + arguments.books):
            style, text, words = invent(seed)
            path = Path(folder) / f"book.{style.form.rpartition('.')[2]}"
            path.write_text(text, "utf-8")
            tally, missed = tally_of(rulebinder.convert(path), words)
            total.update(tally, cited=len(CITED.findall(" ".join(text.split()))))
            if arguments.misses and (missed or tally["false"]):
                print(seed, style.form, len(missed), missed[:4], f"{tally['false']} false")
    print(
        f"{total['right']} of {total['cited']} references linked"
        f" ({total['right'] / total['cited']:.1%}), {total['wrong']} to a wrong record;"
        f" {total['false']} false links"
    )


if __name__ == "__main__":
    main()
